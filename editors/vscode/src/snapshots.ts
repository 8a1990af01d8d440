// Diffs two snapshots of a pass log, as read-only documents.
import * as vscode from "vscode";
import { inform, toRange } from "./editor";
import type { Range } from "./protocol";
import type { Server } from "./server";

const SCHEME = "ir-lsp-snapshot";

/** A function is indented inside a module, and not in a snapshot of its own. */
function dedent(text: string): string {
  return text.replace(new RegExp(`^ {0,${text.search(/[^ ]|$/)}}`, "gm"), "");
}

export class SnapshotDiff implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private opened = 0;
  private readonly registrations = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: (uri) => this.texts.get(uri.path),
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      if (uri.scheme === SCHEME) this.texts.delete(uri.path);
    }),
  );

  constructor(private readonly server: Server) {}

  async show(editor: vscode.TextEditor): Promise<void> {
    const snapshots = await this.server.snapshots(editor);
    // A snapshot's range leaves out its header, which counts as part of it here.
    const cursor = editor.selection.active;
    const current = snapshots.find(({ range }) => toRange(range).end.isAfter(cursor)) ?? snapshots.at(-1);
    if (!current) {
      inform("This document is not a pass log.");
      return;
    }
    const previous = current.previous === null ? undefined : snapshots[current.previous];
    if (!previous || !current.previousRange) {
      inform(`No earlier snapshot shows the same IR as “${current.title}”.`);
      return;
    }
    const left = await this.open(editor.document, current.previousRange);
    const right = await this.open(editor.document, current.range);
    const title = `${previous.title} ↔ ${current.title}${current.unchanged ? " (unchanged)" : ""}`;
    await vscode.commands.executeCommand("vscode.diff", left, right, title);
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private async open(log: vscode.TextDocument, range: Range): Promise<vscode.Uri> {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/snapshot ${++this.opened}` });
    const text = dedent(log.getText(toRange(range)).trimEnd()) + "\n";
    this.texts.set(uri.path, text);
    await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(uri), log.languageId);
    // A change of language is reported as a close.
    this.texts.set(uri.path, text);
    return uri;
  }
}
