// The way from IR to its source and back, and the highlights that follow the cursor while both are visible.
import * as vscode from "vscode";
import { inform, toRange } from "./editor";
import type { Range } from "./protocol";
import type { Server } from "./server";
import { setting } from "./settings";

/** An item of the answer to ir/sourceMap. */
interface Match {
  range: Range;
  path: string;
  uri: string | null;
  line: number;
  column: number;
  depth: number;
}

function isFile(document: vscode.TextDocument, uri: string | null): boolean {
  return uri !== null && document.uri.scheme === "file" && document.uri.fsPath === vscode.Uri.parse(uri).fsPath;
}

/** Shows a place in the editor that has the document already, or else beside the active one. */
function showBeside(uri: vscode.Uri, position: vscode.Position): Thenable<vscode.TextEditor> {
  const visible = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
  const active = vscode.window.activeTextEditor?.viewColumn;
  const other = vscode.window.visibleTextEditors.find(({ viewColumn }) => viewColumn && viewColumn !== active);
  const viewColumn = (visible ?? other)?.viewColumn ?? vscode.ViewColumn.Beside;
  return vscode.window.showTextDocument(uri, { viewColumn, selection: new vscode.Range(position, position) });
}

/** Asks only if there is a choice. */
async function choose<T extends vscode.QuickPickItem>(items: T[], title: string): Promise<T | undefined> {
  return items.length > 1 ? vscode.window.showQuickPick(items, { title, matchOnDescription: true }) : items[0];
}

/** The first of each run of operations that follow each other, but for debug lines between them. */
function runsOf(matches: Match[]): Match[] {
  const GAP = 4;
  return matches.filter(({ range }, i) => range.start.line - (matches[i - 1]?.range.end.line ?? -Infinity) > GAP);
}

export class SourceMap implements vscode.Disposable {
  private readonly decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("irLsp.sourceMatchBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.findMatchForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
  });
  private readonly listeners: vscode.Disposable;
  private busy = false;
  private stale = false;

  constructor(private readonly server: Server) {
    const refresh = (): void => void this.refresh();
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(refresh),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      vscode.window.onDidChangeTextEditorSelection(refresh),
      server.onDidStart(refresh),
      vscode.workspace.onDidOpenTextDocument(() => {
        this.updateMenu();
      }),
      vscode.workspace.onDidCloseTextDocument(() => {
        this.updateMenu();
      }),
    );
    this.updateMenu();
  }

  dispose(): void {
    this.listeners.dispose();
    this.decoration.dispose();
  }

  async goToSource(editor: vscode.TextEditor): Promise<void> {
    const matches = await this.sourcesAt(editor);
    const items = matches.flatMap(({ uri, line, column, depth }) => {
      if (uri === null) return [];
      const file = vscode.Uri.parse(uri);
      const label = `${vscode.workspace.asRelativePath(file)}:${line + 1}`;
      return [{ label, description: depth ? "inlined here" : "", file, position: new vscode.Position(line, column) }];
    });
    if (!matches[0]) inform("The IR names no place in a source file here. Compile with debug information.");
    else if (!items.length) inform(`${matches[0].path} was not found. ir-lsp.sourcePaths says where it is here.`);
    const chosen = await choose(items, "Go to Source");
    if (chosen) await showBeside(chosen.file, chosen.position);
  }

  async goToIr(editor: vscode.TextEditor): Promise<void> {
    const documents = this.openIr();
    const items = [];
    for (const document of documents) {
      for (const { range, depth } of runsOf(
        await this.irFrom(document, editor.document, editor.selection.active.line),
      )) {
        const { start } = toRange(range);
        const description = `${vscode.workspace.asRelativePath(document.uri)}:${start.line + 1}${depth ? ", inlined" : ""}`;
        items.push({ label: document.lineAt(start).text.trim().slice(0, 200), description, document, start });
      }
    }
    if (!documents.length) inform("Open the IR of this file first.");
    else if (!items.length) inform("None of the open IR came from this line.");
    const chosen = await choose(items, "Go to IR");
    if (chosen) await showBeside(chosen.document.uri, chosen.start);
  }

  private openIr(): vscode.TextDocument[] {
    return vscode.workspace.textDocuments.filter((document) => !document.isClosed && this.server.handles(document));
  }

  private updateMenu(): void {
    void vscode.commands.executeCommand("setContext", "ir-lsp.hasOpenIr", this.openIr().length > 0);
  }

  private async sourcesAt({ document, selection }: vscode.TextEditor): Promise<Match[]> {
    const { line, character } = selection.active;
    return (await this.server.ask<Match[]>("ir/sourceMap", document, { position: { line, character } })) ?? [];
  }

  private async irFrom(ir: vscode.TextDocument, source: vscode.TextDocument, line: number): Promise<Match[]> {
    return (await this.server.ask<Match[]>("ir/sourceMap", ir, { source: { uri: source.uri.toString(), line } })) ?? [];
  }

  /** Keeps one round of requests under way at most: what happens meanwhile is covered by one more. */
  private async refresh(): Promise<void> {
    this.stale = true;
    if (this.busy) return;
    this.busy = true;
    while (this.stale) {
      this.stale = false;
      // A server that is not running has been reported already.
      const lines = await this.linesToHighlight().catch(() => new Map<vscode.TextEditor, vscode.Range[]>());
      for (const editor of vscode.window.visibleTextEditors) this.highlight(editor, lines.get(editor) ?? []);
    }
    this.busy = false;
  }

  private highlight(editor: vscode.TextEditor, ranges: vscode.Range[]): void {
    editor.setDecorations(this.decoration, ranges);
    const isInSight = ranges.some((range) => editor.visibleRanges.some((visible) => visible.intersection(range)));
    if (ranges[0] && !isInSight && editor !== vscode.window.activeTextEditor)
      editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenter);
  }

  private async linesToHighlight(): Promise<Map<vscode.TextEditor, vscode.Range[]>> {
    const lines = new Map<vscode.TextEditor, vscode.Range[]>();
    const { activeTextEditor: active, visibleTextEditors: visible } = vscode.window;
    const irEditors = visible.filter(({ document }) => this.server.handles(document));
    const sources = visible.filter((editor) => editor.document.uri.scheme === "file" && !irEditors.includes(editor));
    if (!active || !irEditors.length || !sources.length || !setting<boolean>("highlightSource", true)) return lines;

    // The lines that the cursor stands for, the innermost first.
    const places = irEditors.includes(active)
      ? (await this.sourcesAt(active)).flatMap(({ uri, line }) =>
          sources.filter(({ document }) => isFile(document, uri)).map((editor) => ({ editor, line })),
        )
      : sources.filter((editor) => editor === active).map((editor) => ({ editor, line: editor.selection.active.line }));
    if (!places[0]) return lines;
    for (const editor of irEditors) {
      const matches = await this.irFrom(editor.document, places[0].editor.document, places[0].line);
      if (matches.length)
        lines.set(
          editor,
          matches.map(({ range }) => toRange(range)),
        );
    }
    for (const { editor, line } of lines.size ? places : [])
      lines.set(editor, [...(lines.get(editor) ?? []), new vscode.Range(line, 0, line, 0)]);
    return lines;
  }
}
