// Format Document in a real VS Code.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));
const PRINTED = fs.readFileSync(path.join(FIXTURES, "loop.ll"), "utf8");

let code;

before(async () => {
  const prepare = (folder) => fs.writeFileSync(path.join(folder, "flat.ll"), PRINTED.replace(/^ +/gm, ""));
  code = await Workbench.start(FIXTURES, { prepare });
});
after(() => code?.stop());

test("Format Document gives the indentation back", async () => {
  await code.open("flat.ll");
  await code.page.locator(".view-line", { hasText: "idom" }).first().waitFor();
  await code.page.keyboard.press("Control+Shift+I");
  await code.page.locator(".tab.dirty").waitFor();
  await code.save();
  await eventually(() => assert.equal(fs.readFileSync(path.join(code.folder, "flat.ll"), "utf8"), PRINTED));
});
