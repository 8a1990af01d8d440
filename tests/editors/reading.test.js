// Reading what clang emits in a real VS Code: hovers, the source, binary files and the graph.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const FILES = fileURLToPath(new URL("reading", import.meta.url));
const CLANG = ["--target=x86_64-linux-gnu", "-O1", "-g", "-fno-discard-value-names", "-emit-llvm", "tally.cpp"];

function compile(folder) {
  execFileSync("clang-22", [...CLANG, "-S"], { cwd: folder });
  execFileSync("clang-22", [...CLANG, "-c"], { cwd: folder });
  execFileSync("mlir-opt-22", ["layer.mlir", "--emit-bytecode", "-o", "layer.mlirbc"], { cwd: folder });
  fs.writeFileSync(path.join(folder, "damaged.bc"), Buffer.from("4243c0de00", "hex"));
  fs.writeFileSync(path.join(folder, "sum.bc"), "scale = 2\n");
}

/** Runs in the panel: the edges that have a point inside a node. */
function edgesThroughNodes(scene) {
  const boxes = [...scene.querySelectorAll(".frame")].map((frame) => frame.getBoundingClientRect());
  const isInside = ({ x, y }) =>
    boxes.some((b) => x > b.left + 2 && x < b.right - 2 && y > b.top + 2 && y < b.bottom - 2);
  const crosses = (route) => {
    const steps = Array.from({ length: route.getTotalLength() / 4 }, (_, i) => route.getPointAtLength(i * 4));
    return steps.some((point) => isInside(new DOMPoint(point.x, point.y).matrixTransform(route.getScreenCTM())));
  };
  return [...scene.querySelectorAll(".route")].filter(crosses).map((route) => ({ ...route.parentNode.dataset }));
}

/** The mean of the channels of `rgb(…)` or `#rrggbb`, from 0 to 255. */
function brightness(colour) {
  const channels = colour.startsWith("#") ? [...Buffer.from(colour.slice(1, 7), "hex")] : colour.match(/\d+/g);
  return channels.slice(0, 3).reduce((sum, channel) => sum + Number(channel), 0) / 3;
}

describe("reading IR", () => {
  let code;
  let lines;
  const lineOf = (text) => lines.findIndex((line) => line.includes(text)) + 1;
  const goToText = (text) => code.goTo(lineOf(text), lines[lineOf(text) - 1].indexOf(text) + 2);
  const node = (name) => code.graph.locator(".node", { has: code.graph.getByText(name, { exact: true }) });
  const count = (locator, wanted) => eventually(async () => assert.equal(await locator.count(), wanted));
  const button = (name) => code.graph.getByRole("button", { name, exact: true });

  async function showGraph() {
    await code.open("tally.ll");
    await goToText("switch i32");
    await code.command("IR: Show Graph");
    await code.graph.locator(".current").waitFor();
  }

  before(async () => {
    code = await Workbench.start(FILES, { prepare: compile });
    lines = fs.readFileSync(path.join(code.folder, "tally.ll"), "utf8").split("\n");
  });
  afterEach(() => code.closeEditors());
  after(() => code?.stop());

  test("hovers explain, and the source is found both ways", async () => {
    await code.open("tally.ll");
    await goToText("nsw i32");
    await code.hover("poison");
    await goToText("invoke noundef i32");
    await code.hover(/Inlined at: tally.cpp:21:\d+ in tally/);
    await code.page.keyboard.press("Escape");
    await code.command("IR: Go to Source");
    await code.page.locator(".quick-input-widget .monaco-list-row", { hasText: "tally.cpp:21" }).click();
    await code.cursorAt(21);

    const highlighted = (file) => code.page.locator(`[data-uri$="/${file}"] [class*=TextEditorDecorationType]`);
    await code.goTo(24, 1);
    await count(highlighted("tally.cpp"), 1);
    await code.page.locator('[data-uri$="/tally.ll"] .view-line', { hasText: "@_Z4notel(i64" }).first().waitFor();
    await highlighted("tally.ll").first().waitFor();
    await code.goTo(2, 1);
    await count(highlighted("tally.ll"), 0);
    await code.goTo(24, 1);
    await code.command("IR: Go to IR of This Line");
    await code.cursorAt(lineOf("invoke void @_Z4notel"));
  });

  test("binary files open as read-only text", async () => {
    const open = (file) => code.page.locator(".explorer-item", { hasText: file }).dblclick();
    const text = (file) => code.page.locator(`.monaco-editor.focused[data-uri$="/${file}"] .view-line`).first();
    await open("tally.bc");
    await text("tally.bc.ll").waitFor();
    await goToText("switch i32");
    await code.hover("Jumps to the block of the case");
    await code.page.keyboard.press("Escape");
    await code.page.keyboard.type("x");
    await code.page.getByText("Cannot edit in read-only editor").first().waitFor();

    await open("layer.mlirbc");
    await text("layer.mlirbc.mlir").waitFor();
    await code.page.locator(".view-line", { hasText: "linalg.matmul" }).waitFor();
    await open("sum.bc");
    await text("sum.bc").waitFor();
    await open("damaged.bc");
    await code.notification(/llvm-dis\S* cannot read it/);
    await code.command("Notifications: Clear All Notifications");
  });

  test("the graph has labelled edges, loops that fold, instructions and errors", async () => {
    await showGraph();
    const labels = new Set(await code.graph.locator(".edge text").allTextContents());
    assert.deepEqual([...labels].sort(), ["0, 1", "7", "9", "default", "false", "normal", "true", "unwind"]);
    await count(code.graph.locator(".group"), 2);
    assert.deepEqual(await code.graph.locator("#scene").evaluate(edgesThroughNodes), []);

    await button("Fit").click();
    await button("Instructions").click();
    await code.graph.locator(".current .keyword", { hasText: "switch" }).waitFor();
    assert.deepEqual(await code.graph.locator("#scene").evaluate(edgesThroughNodes), []);
    const [scene, canvas] = await Promise.all(["#scene", "#canvas"].map((id) => code.graph.locator(id).boundingBox()));
    assert(scene.x >= canvas.x && scene.x + scene.width <= canvas.x + canvas.width);
    assert(scene.y >= canvas.y && scene.y + scene.height <= canvas.y + canvas.height);

    await code.page.keyboard.type("q");
    await code.graph.locator(".node.error .line.error", { hasText: "sqwitch" }).waitFor();
    await button("Instructions").click();
    await code.command("File: Revert File");
    await count(code.graph.locator(".node.error, .line"), 0);

    const blocks = await code.graph.locator(".node").count();
    await code.graph.locator(".fold").last().click();
    await code.graph.locator(".folded.current").waitFor();
    assert((await code.graph.locator(".node").count()) < blocks);
    await code.graph.locator(".folded").click();
    await count(code.graph.locator(".node"), blocks);
  });

  test("a block is searched for, and the keyboard leads on from it", async () => {
    await showGraph();
    await code.graph.locator("#search").click();
    await code.page.keyboard.type("entry");
    await code.graph.getByText("1 found").waitFor();
    await code.page.keyboard.press("Enter");
    await code.graph.locator(".current.match", { hasText: "%entry" }).waitFor();
    await code.page.keyboard.press("Escape");
    await code.page.keyboard.press("ArrowDown");
    const name = await code.graph.locator(".node:focus:not(.current) .title").textContent();
    await code.page.keyboard.press("Enter");
    await code.cursorAt(lines.findIndex((line) => line.startsWith(`${name.slice(1)}:`)) + 1);
  });

  test("above the block limit, what is left out shows and can be expanded", async () => {
    code.configure({ "ir-lsp.graph.blockLimit": 3 });
    await showGraph();
    await eventually(async () => {
      await button("Dominators").click();
      await code.graph.getByText("the 3 nearest").waitFor({ timeout: 2000 });
    });
    await button("Fit").click();
    await code.graph.locator('.more[data-id^="after"]').first().click();
    await eventually(async () => assert((await code.graph.locator(".node").count()) > 3));
    await button("Control flow").click();
    await code.graph.locator(".edge.faint text").first().waitFor();
    code.configure({});
  });

  for (const [theme, isDark] of [
    ["Default Light Modern", false],
    ["Default Dark Modern", true],
  ]) {
    test(`the data flow is saved as SVG in ${theme}`, async () => {
      code.configure({ "workbench.colorTheme": theme });
      await code.open("layer.mlir");
      await code.goTo(5, 4);
      await code.command("IR: Show Graph");
      await code.graph.locator(isDark ? "body.vscode-dark" : "body.vscode-light").waitFor();
      await button("Data flow").click();
      await code.graph.locator(".current", { hasText: "linalg.matmul" }).waitFor();
      await count(code.graph.locator(".node"), 9);
      await node("arith.mulf").click();
      await code.cursorAt(7);

      await button("Save as SVG").click();
      await code.chooseFile("Save the graph", `${isDark}.svg`);
      const svg = await eventually(() => fs.readFileSync(path.join(code.folder, `${isDark}.svg`), "utf8"));
      const background = brightness(/<rect [^>]*fill="([^"]+)"/.exec(svg)[1]);
      assert.equal(background < 128, isDark);
      assert.match(svg, />linalg\.matmul</);
      for (const [, colour] of svg.matchAll(/<tspan [^>]*fill="([^"]+)"/g))
        assert(Math.abs(brightness(colour) - background) > 70, `${colour} is hard to read`);
    });
  }
});
