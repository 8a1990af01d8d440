// Importing a project's dialects in a real VS Code, with no setting.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const EXAMPLE = fileURLToPath(new URL("../../examples/signal", import.meta.url));

let code;
const imported = () => path.join(code.folder, ".ir-lsp/imported.json");

before(async () => {
  const prepare = (folder) => {
    for (const name of [".ir-lsp.json", ".ir-lsp"])
      fs.rmSync(path.join(folder, name), { recursive: true, force: true });
    fs.writeFileSync(path.join(folder, "top.fir"), "FIRRTL version 4.0.0\ncircuit Top :\n");
    fs.writeFileSync(path.join(folder, "flang.fir"), "func.func @f() {\n  return\n}\n");
  };
  code = await Workbench.start(EXAMPLE, { prepare });
});
after(() => code?.stop());

test("one command imports, and a changed source is imported again on request", async () => {
  await code.open("chime.mlir");
  await code.command("IR: Import the Project's Dialects");
  await code.notification("Imported 1 dialect.");
  await code.page.locator(".squiggly-error").first().waitFor();

  const source = path.join(code.folder, "SignalOps.td");
  fs.writeFileSync(source, fs.readFileSync(source, "utf8").replace("AnyFloat:$factor", "AnyType:$factor"));
  const before = fs.readFileSync(imported(), "utf8");
  await code.notification("SignalOps.td has changed");
  assert.equal(fs.readFileSync(imported(), "utf8"), before);
  await code.page.getByRole("button", { name: "Import Again" }).click();
  await eventually(async () => assert.equal(await code.page.locator(".squiggly-error").count(), 0));
});

test("a .fir file is MLIR only if it looks like it", async () => {
  await code.open("flang.fir");
  await code.page.locator(".statusbar-item", { hasText: "MLIR" }).waitFor();
  await code.open("top.fir");
  await code.page.locator(".statusbar-item", { hasText: "Plain Text" }).waitFor();
});
