// Requests about a pass log. The server reads the file itself, so it need not be open.
import * as path from "node:path";
import * as vscode from "vscode";
import { plain } from "../editor";
import { messageOf, type Progress, type ProgressWatcher, type Server } from "../server";
import type { LogSummary } from "./protocol";

/** A notification with a Cancel button. It shows only once the server reports progress, so quick answers have none. */
class ProgressNotice implements ProgressWatcher {
  private readonly cancellation = new vscode.CancellationTokenSource();
  readonly token = this.cancellation.token;
  private bar: vscode.Progress<{ increment: number }> | undefined;
  private percentage = 0;
  private close: (() => void) | undefined;

  constructor(private readonly subject: string) {}

  update(value: Progress): void {
    if (value.kind === "end") return;
    if (value.kind === "begin") this.open(`${this.subject}: ${value.title}`);
    const percentage = Math.max(value.percentage ?? 0, this.percentage);
    this.bar?.report({ increment: percentage - this.percentage });
    this.percentage = percentage;
  }

  dispose(): void {
    this.close?.();
    this.cancellation.dispose();
  }

  private open(title: string): void {
    const closed = new Promise<void>((resolve) => (this.close = resolve));
    const options = { location: vscode.ProgressLocation.Notification, title: plain(title), cancellable: true };
    void vscode.window.withProgress(options, (bar, button) => {
      this.bar = bar;
      button.onCancellationRequested(() => {
        this.cancellation.cancel();
      });
      return closed;
    });
  }
}

export class Log {
  readonly name: string;

  constructor(
    private readonly server: Server,
    readonly uri: vscode.Uri,
  ) {
    this.name = path.posix.basename(uri.path);
  }

  is(other: Log): boolean {
    return this.uri.toString() === other.uri.toString();
  }

  /** Reads the log if it has changed. A text that is not saved is read instead of the file. */
  read(): Promise<LogSummary> {
    const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === this.uri.toString());
    const isUnsaved = document && (document.isDirty || this.uri.scheme !== "file");
    return this.request("ir/log", isUnsaved ? { text: document.getText() } : {});
  }

  /** Throws a CancellationError if the user cancels it. */
  async request<T>(method: string, params: object): Promise<T> {
    const notice = new ProgressNotice(this.name);
    try {
      return await this.server.askWithProgress<T>(method, { uri: this.uri.toString(), ...params }, notice);
    } catch (error) {
      if (notice.token.isCancellationRequested) throw new vscode.CancellationError();
      throw new Error(`${this.name}: ${messageOf(error)}`, { cause: error });
    } finally {
      notice.dispose();
    }
  }
}
