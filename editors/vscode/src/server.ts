// Finds, starts and restarts the server, and sends it the ir/ requests.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  CloseAction,
  type CloseHandlerResult,
  DidChangeConfigurationNotification,
  ErrorAction,
  type InitializeParams,
  LanguageClient,
  type LanguageClientOptions,
  RevealOutputChannelOn,
  State,
  WorkDoneProgress,
  type WorkDoneProgressBegin,
  type WorkDoneProgressEnd,
  type WorkDoneProgressReport,
} from "vscode-languageclient/node";
import { executeTestCommand } from "./litTests";
import type { Dominance, ImportOutdated } from "./protocol";
import { resolveProgram, SECTION, serverSettings, setting } from "./settings";
import { traceChannel } from "./trace";

/** Of the text of a binary file. The server knows it too. */
export const BINARY_SCHEME = "ir-binary";
/** Of the text before or after a pass. */
export const PASS_SCHEME = "ir-lsp-pass";
const SCHEMES = ["file", "untitled", BINARY_SCHEME, PASS_SCHEME];
const CRASH_LIMIT = 3;
const CRASH_WINDOW_MS = 3 * 60 * 1000;
const PROBE_TIMEOUT_MS = 20 * 1000;

export type Progress = WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd;

/** Hears how far a long request has got, and can cancel it. */
export interface ProgressWatcher {
  token: vscode.CancellationToken;
  update(progress: Progress): void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** That text is spliced together and its numbers may be out of order, so its errors mean nothing. */
function isBeforePass(uri: vscode.Uri): boolean {
  return uri.scheme === PASS_SCHEME && /-before\.\w+$/.test(uri.path);
}

/** Only logs its errors. As notifications they would push away ours, which say what to do. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { importOutdated: true };
  }
}

export class Server {
  readonly log = vscode.window.createOutputChannel("ir-lsp", { log: true });
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private readonly importOutdated = new vscode.EventEmitter<ImportOutdated>();
  readonly onImportOutdated = this.importOutdated.event;
  private client: LanguageClient | undefined;
  private crashTimes: number[] = [];
  private phase: "idle" | "starting" | "running" | "failed" = "idle";
  /** Starts and stops run one after another, and requests wait for them. */
  private settled = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {}

  /** The setting's server, else the bundled one, else the one on PATH. */
  program(): string {
    const configured = resolveProgram(setting("server.path", ""));
    if (configured) return configured;
    const bundled = this.context.asAbsolutePath(`server/bin/ir-lsp${process.platform === "win32" ? ".exe" : ""}`);
    return existsSync(bundled) ? bundled : "ir-lsp";
  }

  handles(document: vscode.TextDocument): boolean {
    return SCHEMES.includes(document.uri.scheme) && setting<string[]>("languages", []).includes(document.languageId);
  }

  /** The extension also wakes for plain text, which may be a log. That alone starts no server. */
  startWhenNeeded(): vscode.Disposable {
    const notice = (document: vscode.TextDocument): void => {
      if (this.handles(document)) this.wake();
    };
    vscode.workspace.textDocuments.forEach(notice);
    return vscode.workspace.onDidOpenTextDocument(notice);
  }

  restart(): Promise<void> {
    if (this.phase === "idle") this.phase = "starting";
    return (this.settled = this.stop().then(() => this.start()));
  }

  stop(): Promise<void> {
    return (this.settled = this.settled.then(async () => {
      const client = this.client;
      this.client = undefined;
      if (!client?.isRunning()) return;
      await client.dispose().catch((error: unknown) => {
        this.log.warn(`The server did not stop cleanly: ${messageOf(error)}`);
      });
    }));
  }

  async configurationChanged(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (["server.path", "languages"].some((key) => event.affectsConfiguration(`${SECTION}.${key}`))) {
      await this.restart();
    } else if (event.affectsConfiguration(SECTION)) {
      await this.settled;
      if (!this.client?.isRunning()) return;
      const settings = { [SECTION]: serverSettings() };
      await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings });
    }
  }

  dominance(editor: vscode.TextEditor): Promise<Dominance | null> {
    return this.request("ir/dominance", editor, {});
  }

  /** Sends a request about a document. */
  async ask<T>(method: string, document: vscode.TextDocument, params: object): Promise<T | null> {
    const client = await this.runningClient();
    if (!this.handles(document)) throw new Error("ir-lsp does not handle this document.");
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    return client.sendRequest<T | null>(method, { textDocument, ...params });
  }

  async askWithProgress<T>(method: string, params: object, watcher: ProgressWatcher): Promise<T> {
    const client = await this.runningClient();
    const workDoneToken = randomUUID();
    const subscription = client.onProgress(WorkDoneProgress.type, workDoneToken, (progress) => {
      watcher.update(progress);
    });
    try {
      return await client.sendRequest<T>(method, { ...params, workDoneToken }, watcher.token);
    } finally {
      subscription.dispose();
    }
  }

  private wake(): void {
    if (this.phase === "idle") void this.restart();
  }

  private async runningClient(): Promise<LanguageClient> {
    this.wake();
    await this.settled;
    if (!this.client?.isRunning()) throw new Error("The ir-lsp server is not running. Run “IR: Restart Server”.");
    return this.client;
  }

  private request<T>(method: string, editor: vscode.TextEditor, more: object): Promise<T | null> {
    const { line, character } = editor.selection.active;
    return this.ask(method, editor.document, { position: { line, character }, ...more });
  }

  private async start(): Promise<void> {
    const command = this.program();
    this.crashTimes = [];
    this.phase = "starting";
    try {
      // The client's own report of a program that cannot run names neither it nor the cause.
      const { stdout } = await promisify(execFile)(command, ["--version"], { timeout: PROBE_TIMEOUT_MS });
      this.log.info(`Starting ${command}: ${stdout.trim()}`);
      this.client = new QuietClient(SECTION, "ir-lsp", { command, args: ["--stdio"] }, this.clientOptions());
      this.client.onNotification("ir/importOutdated", (outdated: ImportOutdated) => {
        this.importOutdated.fire(outdated);
      });
      this.client.onDidChangeState(({ newState }) => {
        if (newState !== State.Running) return;
        this.phase = "running";
        this.started.fire();
      });
      await this.client.start();
    } catch (error) {
      const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
      this.failToStart(missing ? "was not found" : `could not be started (${messageOf(error).trim()})`);
    }
  }

  /** An early exit may show as a failed start, as a closed connection, or as both. */
  private failToStart(cause: string): void {
    if (this.phase === "failed") return;
    this.phase = "failed";
    void this.report(
      `The server “${this.program()}” ${cause}. Set ir-lsp.server.path to a working ir-lsp, or clear it to use the bundled one.`,
    );
  }

  private clientOptions(): LanguageClientOptions {
    return {
      documentSelector: setting<string[]>("languages", []).flatMap((language) =>
        SCHEMES.map((scheme) => ({ language, scheme })),
      ),
      outputChannel: this.log,
      traceOutputChannel: traceChannel(this.log),
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: serverSettings,
      middleware: {
        executeCommand: executeTestCommand,
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, isBeforePass(uri) ? [] : diagnostics);
        },
        workspace: { configuration: ({ items }) => items.map(serverSettings) },
      },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => this.crashed(),
      },
    };
  }

  private crashed(): CloseHandlerResult {
    if (this.phase !== "running") {
      this.failToStart("could not be started (it exited at once)");
      return { action: CloseAction.DoNotRestart, handled: true };
    }
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < CRASH_WINDOW_MS), now];
    if (this.crashTimes.length < CRASH_LIMIT) return { action: CloseAction.Restart, handled: true };
    void this.report(
      `The ir-lsp server crashed ${CRASH_LIMIT} times. Close the file that you last opened or edited, then restart it.`,
    );
    return { action: CloseAction.DoNotRestart, handled: true };
  }

  private async report(message: string): Promise<void> {
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(message, "Open Settings", "Show Log", "Restart");
    if (choice === "Open Settings")
      await vscode.commands.executeCommand("workbench.action.openSettings", `${SECTION}.server.path`);
    if (choice === "Show Log") this.log.show();
    if (choice === "Restart") await this.restart();
  }
}
