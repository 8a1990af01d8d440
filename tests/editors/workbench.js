// A real VS Code (code-server) with the extension installed, driven through Chromium.
// The environment names the programs: CODE_SERVER and IR_LSP_VSIX.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** Long, for a busy machine. A test that passes never waits for it. */
const TIMEOUT_MS = 1000 * Number(process.env.IR_LSP_EDITOR_TIMEOUT ?? 120);
/** For a step that is tried again. */
const BRIEF = { timeout: 10_000 };

/** Only the surroundings are changed. Typing is tested with the defaults. */
const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  // Without a GPU, each frame of an animation costs.
  "editor.cursorBlinking": "solid",
  "workbench.reduceMotion": "on",
  "files.autoSave": "off",
  "files.simpleDialog.enable": true,
  "git.enabled": false,
  "security.workspace.trust.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

/** Keys for what most tests do, since the list of commands is slow to open. */
const KEYS = [
  {
    key: "ctrl+alt+w",
    command: "runCommands",
    args: { commands: ["notifications.clearAll", "workbench.action.closeAllGroups"] },
  },
  { key: "ctrl+alt+h", command: "editor.action.showHover" },
];

/** Retries `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

function listening(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    server.stdout.on("data", (data) => {
      const address = /listening on (http:\S+)/.exec((log += data));
      if (address) resolve(address[1]);
    });
    server.on("exit", () => reject(new Error(`code-server stopped:\n${log}`)));
  });
}

export class Workbench {
  /** Opens a copy of the folder `files`. */
  static async start(files, { settings = {}, view = {}, prepare } = {}) {
    const workbench = new Workbench(settings);
    try {
      fs.cpSync(files, workbench.folder, { recursive: true });
      prepare?.(workbench.folder);
      await workbench.launch(view);
      return workbench;
    } catch (error) {
      await workbench.stop();
      throw error;
    }
  }

  constructor(settings) {
    this.home = fs.mkdtempSync(path.join(tmpdir(), "ir-lsp-vscode-"));
    this.folder = path.join(this.home, "project");
    this.settings = { ...QUIET, ...settings };
    // The window is a remote one, in which only the machine's file holds for the settings that name programs.
    for (const owner of ["User", "Machine"]) {
      fs.mkdirSync(path.join(this.home, "code-server", owner), { recursive: true });
      fs.writeFileSync(path.join(this.home, "code-server", owner, "settings.json"), JSON.stringify(this.settings));
    }
    fs.writeFileSync(path.join(this.home, "code-server/User/keybindings.json"), JSON.stringify(KEYS));
  }

  async launch(view) {
    const { CODE_SERVER, IR_LSP_VSIX } = process.env;
    const env = {
      // code-server needs its own Node.js. The server must come from the extension, not from PATH.
      PATH: `${path.dirname(CODE_SERVER)}:/usr/bin:/bin`,
      HOME: this.home,
      XDG_DATA_HOME: this.home,
      EXTENSIONS_GALLERY: "{}",
    };
    // conda-forge's launcher splits arguments at spaces, and by default shares one folder of extensions.
    fs.copyFileSync(IR_LSP_VSIX, path.join(this.home, "ir-lsp.vsix"));
    const options = { env, cwd: this.home };
    const own = ["--extensions-dir", "extensions"];
    execFileSync(CODE_SERVER, [...own, "--install-extension", "ir-lsp.vsix"], options);
    const flags = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
    this.server = spawn(CODE_SERVER, [...own, ...flags], {
      ...options,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    // Its processes are a group of their own, which an interrupt does not reach.
    process.once("exit", () => this.killServer());
    const address = await listening(this.server);

    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    this.browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 720 }, ...view });
    this.page.setDefaultTimeout(TIMEOUT_MS);
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.folder)}`);
    await this.page.locator(".explorer-item").first().waitFor();
  }

  /** Whether it was running. */
  killServer() {
    return this.server?.exitCode === null && !this.server.signalCode && process.kill(-this.server.pid, "SIGKILL");
  }

  async stop() {
    await this.browser?.close();
    if (this.killServer()) await once(this.server, "exit");
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Replaces the workspace's settings. */
  configure(settings) {
    fs.mkdirSync(path.join(this.folder, ".vscode"), { recursive: true });
    fs.writeFileSync(path.join(this.folder, ".vscode/settings.json"), JSON.stringify(settings));
  }

  /** Types into the quick-open box, which `key` opens, and picks the row with `label`. */
  async pick(text, label, key = "F1") {
    const box = this.page.locator(".quick-input-widget");
    // Whatever takes the focus meanwhile closes the box.
    await eventually(async () => {
      await this.page.keyboard.press(key);
      await box.locator("input").fill(text, BRIEF);
      await box.locator(".monaco-list-row", { hasText: label }).first().click(BRIEF);
    });
  }

  /** Answers the input box with this title. */
  async answer(title, text) {
    const box = this.page.locator(".quick-input-widget", { hasText: title });
    await box.locator(".quick-input-box input").fill(text);
    // A file dialog ignores Enter while it is looking at the path.
    await eventually(async () => {
      if (await box.isVisible()) await this.page.keyboard.press("Enter");
      await box.waitFor({ state: "hidden", ...BRIEF });
    });
  }

  /** Answers the file dialog with this title, which replaces what is typed before it has listed its folder. */
  async chooseFile(title, file) {
    const box = this.page.locator(".quick-input-widget", { hasText: title });
    await box.locator(".monaco-list-row").first().waitFor();
    await box.locator(".monaco-progress-container.active").waitFor({ state: "detached" });
    await this.answer(title, path.join(this.folder, file));
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  /** A new file moves the explorer's rows, which may happen under the click. */
  open(file) {
    return eventually(async () => {
      const hasFiles = await this.page.locator(".explorer-item").first().isVisible();
      if (!hasFiles) await this.page.keyboard.press("Control+Shift+E");
      await this.page.locator(".explorer-item").getByText(file, { exact: true }).dblclick(BRIEF);
      await this.page.locator(`.monaco-editor.focused[data-uri$="/${file}"] .view-line`).first().waitFor(BRIEF);
    });
  }

  async save() {
    await this.page.keyboard.press("Control+S");
    await this.page.locator(".tab.dirty").waitFor({ state: "detached" });
  }

  /** Also clears notifications, and drops what a failed test left unsaved. */
  async closeEditors() {
    // A webview would keep the key.
    await this.page.locator(".sidebar .title-label").click();
    const discard = this.page.getByRole("button", { name: "Don't Save" });
    await eventually(async () => {
      if (await discard.isVisible()) await discard.click(BRIEF);
      else await this.page.keyboard.press("Control+Alt+W");
      if (await this.page.locator(".tabs-container .tab").count()) throw new Error("An editor is still open");
    });
  }

  async goTo(line, column) {
    await this.pick(`:${line}:${column}`, `line ${line}`, "Control+G");
    await this.cursorAt(line);
  }

  cursorAt(line, column = "\\d+") {
    return this.page.locator(".statusbar-item", { hasText: new RegExp(`Ln ${line}, Col ${column}\\b`) }).waitFor();
  }

  /** Opens the hover at the cursor. It is empty until the server has started. */
  hover(text) {
    return eventually(async () => {
      await this.page.keyboard.press("Control+Alt+H");
      await this.page.locator(".monaco-hover", { hasText: text }).waitFor(BRIEF);
    });
  }

  notification(text) {
    return this.page.locator(".notification-list-item-message", { hasText: text }).first().waitFor();
  }

  /** The text of an output channel, from the file that VS Code shows it from. */
  outputOf(channel) {
    const logs = path.join(this.home, "code-server/logs");
    const file = fs.readdirSync(logs, { recursive: true }).find((name) => path.basename(name) === `${channel}.log`);
    return fs.readFileSync(path.join(logs, file), "utf8");
  }

  get graph() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }
}
