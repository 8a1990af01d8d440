// Photographs VS Code and Neovim at work, in a dark and a light theme: see scripts/take-screenshots.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { fileURLToPath } from "node:url";
import { eventually, Workbench } from "./workbench.js";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const SCENE = path.join(HERE, "scene");
const VIEWPORT = { width: 1360, height: 680 };
const [output, only] = process.argv.slice(2);
const STEADY_CAPTURES = 3;

/** Writes the picture once it has stopped changing. */
function photograph(name, capture) {
  let last;
  let steady = 0;
  return eventually(async () => {
    const picture = await capture();
    steady = last?.equals(picture) ? steady + 1 : 1;
    last = picture;
    if (steady < STEADY_CAPTURES) throw new Error(`${name} keeps changing`);
    fs.writeFileSync(path.join(output, `${name}.png`), picture);
  });
}

/** The graph and the explorer are shown on what clang makes of the tests' sources. */
function compile(folder) {
  const flags = ["-O1", "-fno-discard-value-names", "-S", "-emit-llvm"];
  execFileSync("clang-22", [...flags, path.join(HERE, "reading/tally.cpp")], { cwd: folder });
  const { stderr } = spawnSync("clang-22", [...flags, "-mllvm", "-print-after-all", "-o", "-", "sum.c"], {
    cwd: path.join(HERE, "logs"),
  });
  fs.writeFileSync(path.join(folder, "sum.log"), stderr);
}

/** VS Code follows the browser's colour scheme. */
async function shoot(code, name) {
  await code.page.mouse.move(0, 0);
  for (const [shade, theme] of Object.entries({ light: "vs", dark: "vs-dark" })) {
    await code.page.emulateMedia({ colorScheme: shade });
    await code.page.locator(`.monaco-workbench.${theme}`).waitFor();
    await photograph(`${name}-${shade}`, () => code.page.screenshot());
  }
}

async function errorAndDominators(code) {
  await code.open("collatz.mlir");
  await code.page.locator(".squiggly-error").waitFor();
  await code.page.keyboard.press("Control+B");
  await code.goTo(9, 3);
  await code.command("IR: Show Graph");
  await code.graph.locator(".current").waitFor();
  for (let step = 0; step < 3; step++) await code.command("Increase Editor Width");
  await code.goTo(21, 15);
  await code.hover("does not dominate");
  await shoot(code, "vscode");

  await code.page.keyboard.press("Escape");
  await code.goTo(9, 3);
  await code.command("IR: Shade What This Block Dominates");
  await code.graph.getByText("Dominators", { exact: true }).click();
  await code.graph.getByRole("button", { name: "^step", exact: true }).click();
  await code.cursorAt(9);
  await code.goTo(19, 3);
  await code.hover("Immediate dominator");
  await shoot(code, "vscode-dominators");
  await code.page.keyboard.press("Control+B");
}

async function graph(code) {
  const lines = fs.readFileSync(path.join(code.folder, "tally.ll"), "utf8").split("\n");
  await code.open("tally.ll");
  await code.page.keyboard.press("Control+B");
  await code.page.setViewportSize({ width: VIEWPORT.width, height: 1000 });
  await code.goTo(lines.findIndex((line) => line.includes("switch i32")) + 1, 3);
  await code.command("IR: Show Graph");
  await code.graph.locator(".current").waitFor();
  await code.graph.getByText("Fit", { exact: true }).click();
  await shoot(code, "vscode-graph");
  await code.page.setViewportSize(VIEWPORT);
  await code.page.keyboard.press("Control+B");
}

async function passes(code) {
  const row = (text) => code.page.locator(".sidebar .monaco-list-row", { hasText: text });
  await code.open("sum.log");
  await code.command("IR: Explore Passes");
  await row(/^sum\d/).click();
  await row("InstCombinePass").first().click();
  await code.page.locator(".monaco-diff-editor .char-insert").first().waitFor();
  await shoot(code, "vscode-passes");
}

async function vscode() {
  const settings = {
    "window.autoDetectColorScheme": true,
    "workbench.preferredDarkColorTheme": "Default Dark Modern",
    "workbench.preferredLightColorTheme": "Default Light Modern",
    "workbench.activityBar.location": "hidden",
    "editor.fontFamily": "DejaVu Sans Mono",
    "editor.fontSize": 13,
    "editor.lightbulb.enabled": "off",
    "editor.hover.above": false,
    "editor.scrollBeyondLastLine": false,
    "editor.stickyScroll.enabled": false,
    "breadcrumbs.enabled": false,
  };
  const view = { viewport: VIEWPORT, deviceScaleFactor: 1.5 };
  const code = await Workbench.start(SCENE, { settings, view, prepare: compile });
  try {
    for (const scene of [errorAndDominators, graph, passes]) {
      await code.closeEditors();
      await scene(code);
    }
  } finally {
    await code.stop();
  }
}

async function neovim(shade, background) {
  const home = fs.mkdtempSync(path.join(tmpdir(), "ir-lsp-nvim-"));
  const { NVIM_NEWEST, IR_LSP_PREFIX, DISPLAY, XAUTHORITY } = process.env;
  const env = {
    DISPLAY,
    XAUTHORITY,
    HOME: home,
    LANG: "C.UTF-8",
    PATH: `${IR_LSP_PREFIX}/bin:/usr/bin:/bin`,
    XDG_DATA_DIRS: `${IR_LSP_PREFIX}/share`,
  };
  const socket = path.join(home, "socket");
  const options = `set number termguicolors signcolumn=yes winborder=rounded background=${shade}`;
  const nvim = [NVIM_NEWEST, "-n", "--listen", socket, "--cmd", options, "collatz.mlir"];
  const look = [
    "-fa",
    "DejaVu Sans Mono",
    "-fs",
    "14",
    "-geometry",
    "120x31+0+0",
    "-b",
    "8",
    "-bw",
    "0",
    "-bg",
    background,
  ];
  const terminal = spawn("xterm", [...look, "-e", ...nvim], { env, cwd: SCENE });
  const remote = (...args) =>
    execFileSync(NVIM_NEWEST, ["--headless", "--server", socket, ...args], { env, encoding: "utf8", stdio: "pipe" });
  const until = (condition) =>
    eventually(() => {
      if (remote("--remote-expr", `luaeval('${condition}')`).trim() !== "true") throw new Error(`Not so: ${condition}`);
    });
  try {
    await until("#vim.diagnostic.get(0) > 0");
    remote("--remote-send", ":lua vim.lsp.inlay_hint.enable()<CR>9G:IrShade<CR>:IrDominatorTree<CR>");
    await until("#vim.api.nvim_list_wins() == 2");
    remote(
      "--remote-send",
      "21G15|:lua vim.diagnostic.open_float({ anchor_bias = 'below', max_width = 70 })<CR>:echo<CR>",
    );
    await until("#vim.api.nvim_list_wins() == 3");
    const window = remote("--remote-expr", "$WINDOWID").trim();
    await photograph(`neovim-${shade}`, () => execFileSync("import", ["-window", window, "-strip", "png:-"]));
  } finally {
    terminal.kill();
    await once(terminal, "exit");
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

if (only !== "neovim") await vscode();
if (only !== "vscode") {
  await neovim("dark", "#14161b");
  await neovim("light", "#e0e2ea");
}
