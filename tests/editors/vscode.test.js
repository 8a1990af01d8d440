// The packaged extension in a real VS Code.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

function writeChain(folder, blocks) {
  const chain = Array.from({ length: blocks }, (_, i) => `b${i}:\n  br label %b${i + 1}\n`).join("");
  fs.writeFileSync(path.join(folder, "chain.ll"), `define void @chain() {\n${chain}b${blocks}:\n  ret void\n}\n`);
}

/** A stand-in for the server that leaves a file behind when it is run, and then exits. */
function writeCrasher(folder) {
  const script = '#!/bin/sh\ntouch "$0.ran"\n[ "$1" = --version ] || { sleep 1; exit 1; }\n';
  fs.writeFileSync(path.join(folder, "crasher"), script, { mode: 0o755 });
}

function writeDialect(folder) {
  const definition = `include "mlir/IR/OpBase.td"
def Toy_Dialect : Dialect { let name = "toy"; }
def Toy_ShowOp : Op<Toy_Dialect, "show"> {
  let arguments = (ins F32:$input);
  let assemblyFormat = "$input attr-dict";
}
`;
  fs.writeFileSync(path.join(folder, "Toy.td"), definition);
  fs.writeFileSync(path.join(folder, "toy.mlir"), "func.func @f(%x: i32) {\n  toy.show %x\n  return\n}\n");
}

async function seeErrorComeAndGo(code, line, column) {
  const squiggle = code.page.locator(".squiggly-error");
  await code.goTo(line, column);
  await code.page.keyboard.type("9");
  await squiggle.first().waitFor();
  await code.page.keyboard.press("Backspace");
  await squiggle.first().waitFor({ state: "detached" });
  await code.page.keyboard.press("Control+S");
}

describe("in a trusted workspace", () => {
  let code;
  const labels = async () => (await code.graph.locator(".node text").allTextContents()).sort();
  const node = (name) => code.graph.locator(".node", { hasText: name });
  const count = (locator, wanted) => eventually(async () => assert.equal(await locator.count(), wanted));

  before(async () => {
    const prepare = (folder) => {
      writeChain(folder, 5000);
      writeCrasher(folder);
      writeDialect(folder);
    };
    code = await Workbench.start(FIXTURES, { prepare, settings: { "ir-lsp.import.tblgen": "llvm-tblgen-22" } });
  });
  afterEach(async () => {
    await code.page.locator(".explorer-folders-view").click({ position: { x: 100, y: 400 } });
    await code.command("View: Close All Editor Groups");
  });
  after(() => code?.stop());

  for (const [file, language, line, column] of [
    ["loop.mlir", "MLIR", 12, 12],
    ["loop.ll", "LLVM IR", 12, 13],
    ["loop.spvasm", "SPIR-V Assembly", 22, 19],
    ["loop.hir", "CinderX HIR", 21, 22],
    ["loop.slangir", "Slang IR", 18, 15],
  ]) {
    test(`${language}: a squiggle appears and clears while typing`, async () => {
      await code.open(file);
      await code.page.locator(".statusbar-item", { hasText: language }).waitFor();
      await seeErrorComeAndGo(code, line, column);
    });
  }

  test("definition, and a dominator in a hover", async () => {
    await code.open("loop.mlir");
    await code.goTo(12, 11);
    await code.page.keyboard.press("F12");
    await code.cursorAt(5, 7);
    await code.goTo(11, 3);
    await code.command("Show or Focus Hover");
    await code.page.locator(".monaco-hover", { hasText: "Immediate dominator: ^head" }).waitFor();
  });

  test("jumps along the dominator trees, and shading", async () => {
    await code.open("loop.mlir");
    await code.goTo(9, 3);
    await code.command("IR: Go to Immediate Dominator");
    await code.cursorAt(5);
    await code.command("IR: Shade What This Block Dominates");
    const shaded = code.page.locator(".view-overlays [class*=TextEditorDecorationType]");
    await count(shaded, 8);
    await code.page.keyboard.press("Escape");
    await count(shaded, 0);
    await code.command("IR: Go to Immediate Post-Dominator");
    await code.cursorAt(11);
  });

  test("the graph: clicks, the cursor, edits and the three views", async () => {
    await code.open("loop.mlir");
    await code.goTo(6, 3);
    await code.command("IR: Show Graph");
    await code.graph.locator(".current", { hasText: "^head" }).waitFor();
    assert.deepEqual(await labels(), ["^body", "^dead", "^done", "^head", "entry"]);
    assert.equal(await code.graph.locator(".edge").count(), 5);
    assert.equal(await code.graph.locator(".edge.back").count(), 1);
    assert.deepEqual(await code.graph.locator(".node.unreachable text").allTextContents(), ["^dead"]);

    await node("^done").click();
    await code.cursorAt(11);
    await code.graph.locator(".current", { hasText: "^done" }).waitFor();

    await code.goTo(13, 6);
    await code.page.keyboard.type("2");
    await node("^dead2").waitFor();
    await code.page.keyboard.press("Backspace");
    await code.page.keyboard.press("Control+S");

    const isAbove = async (upper, lower) =>
      assert((await node(upper).boundingBox()).y < (await node(lower).boundingBox()).y);
    await code.graph.getByText("Dominators", { exact: true }).click();
    await count(code.graph.locator(".edge"), 3);
    await isAbove("^head", "^done");
    await code.graph.getByText("Post-dominators").click();
    await eventually(() => isAbove("^done", "^head"));

    const { width } = await node("^head").boundingBox();
    await node("^head").hover();
    await code.page.mouse.wheel(0, 300);
    await eventually(async () => assert((await node("^head").boundingBox()).width < width));
  });

  test("the graph of a huge function is the cursor's neighbourhood", async () => {
    await code.open("chain.ll");
    await code.goTo(5002, 1);
    await code.command("IR: Show Graph");
    await code.graph.getByText("the 80 nearest of 5,001 blocks").waitFor();
    await node("%b2501").click();
    await code.cursorAt(5004);
  });

  test("a snapshot is diffed against the one before", async () => {
    await code.open("passes.mlir");
    await code.goTo(13, 1);
    await code.command("IR: Diff Snapshot Against the One Before");
    await code.page
      .locator(".monaco-diff-editor .modified .view-line", { hasText: /addi\s%0,\s%0/ })
      .first()
      .waitFor();
    await code.page
      .locator(".monaco-diff-editor .view-line", { hasText: /addi\s%0,\s%1/ })
      .first()
      .waitFor();
  });

  test("an imported dialect is checked at once", async () => {
    await code.open("toy.mlir");
    await seeErrorComeAndGo(code, 2, 14);
    await code.command("IR: Import MLIR Dialect");
    await code.answer("The dialect's operations", path.join(code.folder, "Toy.td"));
    await code.answer("Include directories", "/usr/lib/llvm-22/include");
    await code.answer("The dialect file to write", path.join(code.folder, "toy.json"));
    await code.notification("Added toy.json to ir-lsp.dialects");
    await code.page.locator(".squiggly-error").first().waitFor();
  });

  test("a missing or crashing server is explained, and a restart recovers", async () => {
    await code.open("loop.mlir");
    code.configure({ "ir-lsp.server.path": "no-such-ir-lsp" });
    await code.notification(/“no-such-ir-lsp” was not found. Set ir-lsp.server.path/);
    code.configure({ "ir-lsp.server.path": "./crasher" });
    await code.notification(/crasher” could not be started/);
    assert(fs.existsSync(path.join(code.folder, "crasher.ran")));
    code.configure({});
    await code.command("Notifications: Clear All Notifications");
    await code.command("IR: Restart Server");
    await seeErrorComeAndGo(code, 12, 12);
  });
});

test("an untrusted workspace cannot name the server", async (t) => {
  const code = await Workbench.start(FIXTURES, {
    settings: { "security.workspace.trust.enabled": true },
    prepare(folder) {
      writeCrasher(folder);
      fs.mkdirSync(path.join(folder, ".vscode"));
      fs.writeFileSync(path.join(folder, ".vscode/settings.json"), '{ "ir-lsp.server.path": "./crasher" }');
    },
  });
  t.after(() => code.stop());
  await code.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  await code.open("loop.mlir");
  await seeErrorComeAndGo(code, 12, 12);
  assert(!fs.existsSync(path.join(code.folder, "crasher.ran")));
});
