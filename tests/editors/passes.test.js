// The pass explorer in a real VS Code, on logs of the real compilers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const LOGS = fileURLToPath(new URL("logs", import.meta.url));
/** Above what VS Code hands to extensions. */
const HUGE_BYTES = 60 * 2 ** 20;

function writeLogs(folder) {
  execFileSync(path.join(LOGS, "write"), [folder]);
  const log = fs.readFileSync(path.join(folder, "clang.log"), "utf8");
  fs.writeFileSync(path.join(folder, "huge.log"), log.repeat(Math.ceil(HUGE_BYTES / log.length)));
}

describe("the pass explorer", () => {
  let code;
  before(async () => {
    code = await Workbench.start(LOGS, { prepare: writeLogs, view: { viewport: { width: 1500, height: 1300 } } });
  });
  after(() => code?.stop());
  afterEach(() => code.closeEditors());

  const row = (text) => code.page.locator(".sidebar .monaco-list-row", { hasText: text });
  const tab = (text) => code.page.locator(".tab.active", { hasText: text }).waitFor();
  const line = (side, text) => code.page.locator(`.monaco-diff-editor .editor.${side} .view-line`, { hasText: text });
  const language = (name) => code.page.locator('[id="status.editor.mode"]', { hasText: name }).waitFor();

  test("logs are known by their content, and other text is left alone", async () => {
    await code.open("mlir-output");
    await language("MLIR");
    await code.open("notes.txt");
    await language("Plain Text");
    await code.open("clang.log");
    await language("LLVM IR");
  });

  test("the list leads to diffs, and a key steps through the changes", async () => {
    await code.open("clang.log");
    await code.command("IR: Explore Passes");
    await row(/^sum\d/).click();
    await row("SROAPass").first().click();
    await tab(/SROAPass on sum \(\+\d+ −\d+\)/);
    assert.equal(await row("CoroEarlyPass").count(), 0);
    await line("original", /%old\.3\s=\salloca/).waitFor();
    await code.command("IR: Show Renumbering in Pass Diffs");
    await line("original", /%3\s=\salloca/).waitFor();
    await code.command("IR: Ignore Renumbering in Pass Diffs");
    await line("original", /%old\.3\s=\salloca/).waitFor();

    await line("modified", /ret\si32/).click();
    await code.page.keyboard.press("]");
    await tab("GlobalOptPass on sum");
    await row("GlobalOptPass").and(code.page.locator(".selected")).waitFor();
    await code.page.keyboard.press("[");
    await tab("SROAPass on sum");

    await code.command("IR: Show Unchanged Passes");
    await eventually(async () => {
      if (!(await row("CoroEarlyPass").count())) await row(/^sum\d/).click();
      await row("CoroEarlyPass").waitFor({ timeout: 5000 });
    });
    await code.command("IR: Hide Unchanged Passes");
  });

  test("the first broken snapshot, with hover and definition in its diff", async () => {
    await code.open("broken.txt");
    await code.command("IR: Go to First Broken Snapshot");
    await code.notification("First broken by CSE (cse): use of undefined value '%gone'");
    await code.page.locator(".monaco-diff-editor .editor.modified .squiggly-error").waitFor();
    await code.goTo(6, 13);
    await eventually(async () => {
      await code.page.keyboard.press("F12");
      await code.page.locator(".statusbar-item", { hasText: "Ln 5," }).waitFor({ timeout: 5000 });
    });
    await code.hover("i32");
  });

  test("the pass that introduced an instruction, and its history", async () => {
    const lines = fs.readFileSync(path.join(code.folder, "clang.log"), "utf8").split("\n");
    await code.open("clang.log");
    await language("LLVM IR");
    await code.goTo(lines.findLastIndex((text) => text.includes("= shl ")) + 1, 3);
    await code.command("IR: Which Pass Introduced This?");
    await code.notification("Introduced by InstCombinePass on sum");
    await tab("InstCombinePass on sum");
    await code.command("IR: Show History of Instruction");
    await code.page.locator(".quick-input-widget .monaco-list-row", { hasText: "Last seen at" }).click();
    await tab("(unchanged)");
  });

  test("a log that is too large for an editor is opened by its path", async () => {
    await code.command("IR: Explore Passes of Another File");
    await code.chooseFile("Pass log", "huge.log");
    await code.page.locator(".sidebar .title-label", { hasText: "IR Passes" }).waitFor();
    await code.command("IR: Go to Next Pass That Changed Code");
    await line("modified", /define\s.*@sum/).waitFor();
  });
});
