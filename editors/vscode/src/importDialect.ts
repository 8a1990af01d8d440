// Runs `ir-lsp dialect import` on a TableGen file and adds the result to the settings.
import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { inform } from "./editor";
import { messageOf, type Server } from "./server";
import { resolvePath, resolveProgram, SECTION, setting, workspaceRoot } from "./settings";
import { requireTrust } from "./trust";

interface Import {
  source: string;
  includes: string[];
  output: string;
}

async function ask(): Promise<Import | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: "The dialect's operations",
    filters: { "TableGen, or its JSON dump": ["td", "json"] },
  });
  const source = picked?.[0]?.fsPath;
  if (!source) return undefined;
  const includes = await vscode.window.showInputBox({
    title: "Include directories",
    prompt: `Where mlir/IR/OpBase.td and the file's other includes are, separated by “${path.delimiter}”`,
    value: setting<string[]>("import.includeDirectories", []).join(path.delimiter),
    ignoreFocusOut: true,
  });
  if (includes === undefined) return undefined;
  const { dir, name } = path.parse(source);
  const output = await vscode.window.showSaveDialog({
    title: "The dialect file to write",
    defaultUri: vscode.Uri.file(path.join(workspaceRoot() ?? dir, `${name}.dialect.json`)),
  });
  const directories = includes.split(path.delimiter).filter(Boolean).map(resolvePath);
  return output && { source, includes: [dir, ...directories], output: output.fsPath };
}

/** Returns the importer's report. */
async function run(server: Server, { source, includes, output }: Import): Promise<string> {
  const args = ["dialect", "import", source, ...includes.flatMap((directory) => ["-I", directory]), "-o", output];
  const tblgen = resolveProgram(setting("import.tblgen", ""));
  if (tblgen) args.push("--tblgen", tblgen);
  try {
    const { stdout, stderr } = await promisify(execFile)(server.program(), args);
    return (stdout + stderr).trim();
  } catch (error) {
    server.log.error(messageOf(error));
    const cause = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    throw new Error(`The import failed: ${cause}`, { cause: error });
  }
}

async function register(file: string): Promise<void> {
  const dialects = setting<string[]>("dialects", []);
  if (dialects.map(resolvePath).includes(file)) return;
  const root = workspaceRoot();
  const entry = root && file.startsWith(root + path.sep) ? path.relative(root, file) : file;
  const target = root ? vscode.ConfigurationTarget.Workspace : vscode.ConfigurationTarget.Global;
  await vscode.workspace.getConfiguration(SECTION).update("dialects", [...dialects, entry], target);
}

export async function importDialect(server: Server): Promise<void> {
  requireTrust("import a dialect");
  const request = await ask();
  if (!request) return;
  const progress = { location: vscode.ProgressLocation.Notification, title: "Importing the dialect" };
  const report = await vscode.window.withProgress(progress, () => run(server, request));
  await register(request.output);
  inform(`Added ${path.basename(request.output)} to ir-lsp.dialects. ${report}`);
}
