// Writing, running, breaking and mending lit tests in VS Code, with the real opt, mlir-opt and FileCheck.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

const FILES = {
  "twice.ll": "define i32 @twice(i32 %a) {\n  %b = add i32 %a, %a\n  ret i32 %b\n}\n",
  "four.mlir":
    "func.func @four() -> i32 {\n  %a = arith.constant 2 : i32\n  %b = arith.addi %a, %a : i32\n  return %b : i32\n}\n",
  "endless.ll": "; RUN: sleep 1000\n",
};

let code;
const lens = (title) => code.page.locator(".codelens-decoration a", { hasText: new RegExp(`^${title}$`) }).first();
const line = (text) => code.page.locator(".view-line", { hasText: text }).first();
const colourOf = (text) =>
  code.page
    .locator(".view-line > span > span", { hasText: text })
    .first()
    .evaluate((span) => span.ownerDocument.defaultView.getComputedStyle(span).color);

before(async () => {
  const prepare = (folder) => {
    for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(path.join(folder, name), text);
  };
  code = await Workbench.start(FIXTURES, { prepare, settings: { "ir-lsp.toolchain": "/usr/lib/llvm-22" } });
});
afterEach(async () => {
  await code.command("Notifications: Clear All Notifications");
  await code.closeEditors();
});
after(() => code?.stop());

async function writeTest(file, run) {
  await code.open(file);
  await code.page.keyboard.insertText(`${run}\n`);
  await lens("Run").waitFor();
  await code.page.keyboard.press("ArrowDown");
  await code.command("IR: Generate Checks for This Function");
  await line("CHECK-LABEL").waitFor();
}

/** Adds to the end of a check line, runs the test, and looks at the failure. */
async function breakCheck(number, printed) {
  await code.goTo(number, 200);
  await code.page.keyboard.insertText("0");
  await lens("Run").click();
  await code.notification(`failed on line ${number}`);
  await code.page.locator(".squiggly-error").first().waitFor();
  await code.goTo(number, 30);
  await code.hover(printed);
  await code.page.keyboard.press("Escape");
}

test("an LLVM test is written, broken and mended by hand", async () => {
  await writeTest("twice.ll", "; RUN: opt -S -passes=instcombine %s | FileCheck %s");
  await eventually(async () => {
    const colours = await Promise.all([/^;\s$/, "CHECK-NEXT:", "shl", ":%.*]]"].map(colourOf));
    assert.equal(new Set(colours).size, colours.length);
  });
  await breakCheck(5, "%b = shl i32 %a, 1");
  await code.goTo(5, 200);
  await code.page.keyboard.press("Backspace");
  await lens("Run").click();
  await code.notification("twice.ll passed");
  assert.equal(await code.page.locator(".squiggly-error").count(), 0);
});

test("an MLIR test is written, broken, and mended from its output", async () => {
  await writeTest("four.mlir", "// RUN: mlir-opt --canonicalize %s | FileCheck %s");
  await breakCheck(4, "arith.constant 4 : i32");
  await code.command("IR: Generate Checks for This Function");
  await code.page.locator(".squiggly-error").first().waitFor({ state: "detached" });
  await code.command("IR: Run Lit Test");
  await code.notification("four.mlir passed");
  await lens("Show output").click();
  await code.page
    .locator('.monaco-editor[data-uri$="/four.output-1.mlir"] .view-line', { hasText: "%c4_i32" })
    .first()
    .waitFor();
  await code.page.locator(".statusbar-item", { hasText: "MLIR" }).waitFor();
});

test("a test is stopped", async () => {
  await code.open("endless.ll");
  await lens("Run").click();
  await code.page.locator(".notification-list-item").getByRole("button", { name: "Cancel" }).click();
  await code.notification("was stopped");
});
