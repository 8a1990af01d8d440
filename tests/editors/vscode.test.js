// The packaged extension in a real VS Code.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

/** Two ways lead from the first block to the last: a chain of blocks, and a short cut of one. */
function writeChain(folder, blocks) {
  const chain = Array.from({ length: blocks - 1 }, (_, i) => `b${i + 1}:\n  br label %b${i + 2}\n`).join("");
  const first = "b0:\n  br i1 %c, label %b1, label %cut\n";
  const rest = `b${blocks}:\n  ret void\ncut:\n  br label %b${blocks}\n`;
  fs.writeFileSync(path.join(folder, "chain.ll"), `define void @chain(i1 %c) {\n${first}${chain}${rest}}\n`);
}

/** Programs that leave NAME.ran behind, with their process id: a broken server, a working one and a verifier. */
function writePrograms(folder) {
  const programs = {
    crasher: '[ "$1" = --version ]',
    wrapper: 'exec "$HOME"/extensions/ir-lsp.*/server/bin/ir-lsp "$@"',
    verifier: 'echo "$1:2:3: error: the verifier objects" >&2',
  };
  for (const [name, line] of Object.entries(programs)) {
    const script = `#!/bin/sh\n[ "$1" = --version ] || echo $$ >"$0.ran"\n${line}\n`;
    fs.writeFileSync(path.join(folder, name), script, { mode: 0o755 });
  }
}

const hasRun = (code, program) => fs.existsSync(path.join(code.folder, `${program}.ran`));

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
  await code.page.locator("[id='status.problems']", { hasText: /^\s*0\s+0\s*$/ }).waitFor();
  await squiggle.first().waitFor({ state: "detached" });
  await code.save();
}

describe("in a trusted workspace", () => {
  let code;
  const labels = async () => (await code.graph.locator(".node text").allTextContents()).sort();
  const node = (name) => code.graph.locator(".node", { hasText: name });
  const count = (locator, wanted) => eventually(async () => assert.equal(await locator.count(), wanted));

  before(async () => {
    const prepare = (folder) => {
      writeChain(folder, 5000);
      writePrograms(folder);
      writeDialect(folder);
    };
    code = await Workbench.start(FIXTURES, { prepare, settings: { "ir-lsp.import.tblgen": "llvm-tblgen-22" } });
  });
  afterEach(() => code.closeEditors());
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
    await code.page.locator(".view-line", { hasText: "idom" }).first().waitFor();
    await code.goTo(12, 11);
    await code.page.keyboard.press("F12");
    await code.cursorAt(5, 7);
    await code.goTo(11, 3);
    await code.hover("Immediate dominator: ^head");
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
    await code.save();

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
    await code.graph.getByText("the 20 nearest of 5,002 blocks").waitFor();
    await node("%b2501").click();
    await code.cursorAt(5004);
    await code.goTo(10002, 1);
    await code.graph.locator(".current", { hasText: "%b5000" }).waitFor();
    await code.graph.getByText("Dominators", { exact: true }).click();
    await node(/^%b0/).click();
    await code.cursorAt(2);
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
      .locator(".monaco-diff-editor .view-line", { hasText: /addi\s%0,\s%old_1/ })
      .first()
      .waitFor();
    const lines = code.page.locator(".monaco-diff-editor .lines-content > .view-lines > .view-line");
    await count(lines.filter({ hasText: /^func.func\s@twice/ }), 2);
  });

  test("settings reach the server without a restart", async () => {
    await code.open("loop.mlir");
    code.configure({ "ir-lsp.inlayHints.predecessors": true, "ir-lsp.verifier.mlir": ["./verifier"] });
    await code.page.locator(".view-line", { hasText: /preds:\sentry,\s\^body/ }).waitFor();
    await code.save();
    await code.page.locator(".squiggly-error").waitFor();
    await code.goTo(2, 3);
    await code.hover("the verifier objects");
    code.configure({});
    await count(code.page.locator(".view-line", { hasText: "preds" }), 0);
  });

  test("trace.server logs the protocol once it is on", async () => {
    const answer = /Received response 'textDocument\/hover[^]*Immediate dominator/;
    await code.open("loop.mlir");
    await code.goTo(11, 3);
    await code.hover("Immediate dominator");
    assert.doesNotMatch(code.outputOf("ir-lsp"), /textDocument\//);
    code.configure({ "ir-lsp.trace.server": "verbose" });
    await eventually(async () => {
      await code.page.keyboard.press("Escape");
      await code.hover("Immediate dominator");
      assert.match(code.outputOf("ir-lsp"), answer);
    });
  });

  test("an imported dialect is checked at once", async () => {
    await code.open("toy.mlir");
    await seeErrorComeAndGo(code, 2, 14);
    await code.command("IR: Import MLIR Dialect");
    await code.chooseFile("The dialect's operations", "Toy.td");
    await code.answer("Include directories", "/usr/lib/llvm-22/include");
    await code.chooseFile("The dialect file to write", "toy.json");
    await code.notification("Added toy.json to ir-lsp.dialects");
    await code.page.locator(".squiggly-error").first().waitFor();
  });

  test("a missing or broken server is explained", async () => {
    await code.open("loop.mlir");
    code.configure({ "ir-lsp.server.path": "no-such-ir-lsp" });
    await code.notification(/“no-such-ir-lsp” was not found. Set ir-lsp.server.path/);
    code.configure({ "ir-lsp.server.path": "./crasher" });
    await code.notification(/crasher” could not be started/);
    assert(hasRun(code, "crasher"));
  });

  test("a server that dies is restarted twice, and then by the command", async () => {
    const record = path.join(code.folder, "wrapper.ran");
    await code.open("loop.mlir");
    code.configure({ "ir-lsp.server.path": "./wrapper" });
    for (let crashes = 0; crashes < 3; crashes++) {
      await eventually(() => assert(hasRun(code, "wrapper")));
      await code.command("Notifications: Clear All Notifications");
      await seeErrorComeAndGo(code, 12, 12);
      const server = Number(fs.readFileSync(record, "utf8"));
      assert(server > 0);
      fs.rmSync(record);
      process.kill(server, "SIGKILL");
    }
    await code.notification("crashed 3 times");
    await code.command("IR: Restart Server");
    await seeErrorComeAndGo(code, 12, 12);
  });
});

test("no program of a workspace runs until it is trusted", async (t) => {
  const code = await Workbench.start(FIXTURES, {
    settings: {
      "security.workspace.trust.enabled": true,
      "ir-lsp.server.path": "${workspaceFolder}/crasher",
      "ir-lsp.verifier.mlir": ["sh", "verifier"],
    },
    prepare(folder) {
      writePrograms(folder);
      const settings = { "ir-lsp.server.path": `${folder}/wrapper`, "ir-lsp.verifier.mlir": [`${folder}/verifier`] };
      fs.mkdirSync(path.join(folder, ".vscode"));
      fs.writeFileSync(path.join(folder, ".vscode/settings.json"), JSON.stringify(settings));
    },
  });
  t.after(() => code.stop());
  const restricted = code.page.locator(".statusbar-item", { hasText: "Restricted Mode" });
  await restricted.waitFor();
  await code.open("loop.mlir");
  await seeErrorComeAndGo(code, 12, 12);
  // The save brings this once, and VS Code hides it again after some seconds.
  await code.notification("Trust it to use the external verifier");
  // A second round shows that the server has dealt with the first one's save.
  await seeErrorComeAndGo(code, 12, 12);
  await code.command("IR: Import MLIR Dialect");
  await code.notification("Trust it to import a dialect");
  for (const program of ["crasher", "wrapper", "verifier"]) assert(!hasRun(code, program), program);

  await restricted.click();
  await code.page
    .locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust/ })
    .first()
    .click();
  await eventually(() => assert(hasRun(code, "wrapper")));
});
