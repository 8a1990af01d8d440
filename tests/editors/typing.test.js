// Typing in a real VS Code with its default settings.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

const FUNCTIONS = {
  "typed.ll": `define i32 @pick(i32 %a, i32 %a2) {
entry:
  %v = alloca <4 x i32>, align 16
  br label %exit2
exit2:
  br label %exit
exit:
  ret i32 %a
}`,
  "typed.mlir": `func.func @pick(%c: i1, %n: i32) -> i32 {
  scf.if %c {
    %n2 = arith.addi %n, %n : i32
  }
  cf.br ^exit(%n : i32)
^exit(%x: i32):
  return %x : i32
}`,
};
const OTHER_FILES = {
  "snippet.ll": "define i32 @f(i32 %a, i32 %ab) {\n  \n  ret i32 %a\n}\n",
  "words.mlir": "#map = affine_map<(d0) -> (d0)>\n%c-1_i32 = arith.constant -1 : i32\n",
};

let code;
const suggestions = () => code.page.locator(".suggest-widget.visible");
const contentOf = (file) => fs.readFileSync(path.join(code.folder, file), "utf8");

before(async () => {
  const prepare = (folder) => {
    for (const file of Object.keys(FUNCTIONS)) fs.writeFileSync(path.join(folder, file), "");
    for (const [file, text] of Object.entries(OTHER_FILES)) fs.writeFileSync(path.join(folder, file), text);
  };
  code = await Workbench.start(FIXTURES, { prepare });
  await code.open("loop.ll");
  await code.page.locator(".view-line", { hasText: "idom" }).first().waitFor();
});
afterEach(() => code.closeEditors());
after(() => code?.stop());

/** Types no indentation, and steps over the closing braces that the editor has added. */
async function typeLines(text, pause) {
  const { keyboard } = code.page;
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "}") {
      await keyboard.press("Escape");
      await keyboard.press("ArrowDown");
      await keyboard.press("End");
      continue;
    }
    if (index > 0) await keyboard.press("Enter");
    await keyboard.type(line.trim().slice(0, -1));
    await sleep(pause);
    await keyboard.type(line.at(-1));
    await sleep(pause);
    // `%exit2` is defined and `%exit` not yet, so a list is open when Enter comes.
    if (line.endsWith("%exit")) await suggestions().getByText("%exit2").waitFor();
  }
}

for (const [file, text] of Object.entries(FUNCTIONS)) {
  test(`${file}: what was typed stands there, indented`, async () => {
    await code.open(file);
    // VS Code indents and closes nothing while its tokeniser lags, and does not show when that is.
    let pause = 40;
    await eventually(async () => {
      await code.page.keyboard.press("Control+A");
      await code.page.keyboard.press("Delete");
      await typeLines(text, (pause *= 2));
      await code.save();
      assert.equal(contentOf(file), text);
    });
  });
}

test("Tab takes a snippet and goes through it to its end", async () => {
  const { keyboard } = code.page;
  await code.open("snippet.ll");
  await code.goTo(2, 3);
  await keyboard.type("%b = mu");
  await suggestions().locator(".focused", { hasText: "mul" }).waitFor();
  await keyboard.press("Tab");
  await code.page.locator(".snippet-placeholder").first().waitFor();
  await keyboard.press("Tab");
  await keyboard.type("%");
  await suggestions().waitFor();
  await keyboard.type("a");
  await suggestions().waitFor({ state: "detached" });
  await keyboard.press("Tab");
  await keyboard.type("2");
  await keyboard.press("Tab");
  await keyboard.type(" ;");
  await code.save();
  await eventually(() => assert.equal(contentOf("snippet.ll").split("\n")[1], "  %b = mul i32 %a, 2 ;"));
});

test("a name is one word, and angle brackets pair up past an arrow", async () => {
  await code.open("words.mlir");
  await code.goTo(2, 1);
  await code.page.keyboard.press("Control+ArrowRight");
  await code.cursorAt(2, 9);
  await code.page.locator(".view-line", { hasText: "arith.constant" }).dblclick({ position: { x: 20, y: 8 } });
  await code.page.locator(".statusbar-item", { hasText: "(8 selected)" }).waitFor();
  await eventually(async () => {
    await code.goTo(1, 18);
    await code.page.keyboard.press("Control+Shift+Backslash");
    await code.page.locator(".statusbar-item", { hasText: "Ln 1, Col 31" }).waitFor({ timeout: 2000 });
  });
  assert.equal(await code.page.locator(".unexpected-closing-bracket").count(), 0);
});
