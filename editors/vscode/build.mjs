// Bundles the extension and the graph's script, and collects the licences of what they contain.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const common = { bundle: true, minify: true, metafile: true, target: "es2022" };
const results = await Promise.all([
  build({
    ...common,
    entryPoints: ["src/extension.ts"],
    outfile: "dist/extension.js",
    platform: "node",
    external: ["vscode"],
  }),
  build({ ...common, entryPoints: ["src/webview/main.ts"], outfile: "dist/graph.js" }),
]);

const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = [...packages].sort().map((directory) => {
  const licence = readdirSync(directory).find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${directory} has no licence file`);
  // The Eclipse Public License asks that recipients are told where the source is.
  const { name, version, repository } = JSON.parse(readFileSync(`${directory}/package.json`, "utf8"));
  return `==== ${name} ${version}\nSource: ${repository?.url ?? repository}\n\n${readFileSync(`${directory}/${licence}`, "utf8")}`;
});
writeFileSync("THIRD-PARTY-NOTICES.txt", notices.join("\n"));
