// The graph panel's side in the extension: it follows the cursor and feeds webview/main.ts.
import * as path from "node:path";
import * as vscode from "vscode";
import { moveTo, plain, toRange } from "./editor";
import type { BlockView, ControlFlow, DataFlow, FromGraph, Graph, ToGraph, Wishes } from "./graphProtocol";
import type { Range } from "./protocol";
import { messageOf, type Server } from "./server";
import { setting } from "./settings";

/** Of a function above the block limit. More would push the cursor's own neighbours out of sight. */
const NEIGHBOURHOOD = 20;
const LINES_OF_A_BLOCK = 24;
/** The server takes no more. */
const MOST_EXPANDED = 200;

function page(webview: vscode.Webview, root: vscode.Uri): string {
  const address = (file: string): string => webview.asWebviewUri(vscode.Uri.joinPath(root, file)).toString();
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
  <link rel="stylesheet" href="${address("media/graph.css")}">
</head>
<body>
  <nav>
    <button data-view="cfg" title="Key: 1">Control flow</button>
    <button data-view="dominators" title="Key: 2">Dominators</button>
    <button data-view="post-dominators" title="Key: 3">Post-dominators</button>
    <button data-view="data" title="Where the value at the cursor comes from, and where it goes. Key: 4">Data flow</button>
  </nav>
  <nav id="tools">
    <input id="search" type="search" placeholder="Find (/)" aria-label="Find in the graph" spellcheck="false">
    <span id="matches" role="status"></span>
    <button id="instructions" title="Show what the blocks hold. Key: I">Instructions</button>
    <button id="fit" title="Show the whole graph. Key: 0">Fit</button>
    <button id="save" title="Key: S">Save as SVG</button>
  </nav>
  <svg id="canvas" role="application" aria-label="Graph. The arrow keys move, and Enter goes to the text."><g id="scene"></g></svg>
  <footer><span id="status" role="status"></span><span id="back-key" hidden>back edge</span><span id="unreachable-key" hidden>unreachable</span><span id="error-key" hidden>error</span></footer>
  <script src="${address("dist/graph.js")}"></script>
</body>
</html>`;
}

interface Shown {
  editor: vscode.TextEditor;
  version: number;
  /** Where the graph was asked for. */
  position: vscode.Position;
  graph: Graph;
  /** What the user has asked to see the neighbours of. It holds for this version of the text. */
  expanded: number[];
}

export class GraphPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  /** The last editor with IR in it: the panel itself takes the focus when it is clicked. */
  private editor: vscode.TextEditor | undefined;
  private shown: Shown | undefined;
  private wishes: Wishes = { view: "cfg", instructions: false, search: "" };
  private busy = false;
  private stale = false;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly root: vscode.Uri,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        this.follow(editor);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        this.follow(textEditor);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document === this.editor?.document) void this.refresh();
      }),
      server.onDidStart(() => void this.refresh()),
    );
  }

  show(editor: vscode.TextEditor): void {
    this.panel ??= this.create();
    this.panel.reveal(this.panel.viewColumn, true);
    this.editor = editor;
    void this.refresh();
  }

  dispose(): void {
    this.listeners.dispose();
    this.panel?.dispose();
  }

  private create(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      "ir-lsp.graph",
      "IR Graph",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      {
        enableScripts: true,
        localResourceRoots: ["dist", "media"].map((name) => vscode.Uri.joinPath(this.root, name)),
      },
    );
    panel.webview.onDidReceiveMessage((message: FromGraph) =>
      this.receive(message).catch((error: unknown) => vscode.window.showErrorMessage(plain(messageOf(error)))),
    );
    panel.onDidDispose(() => (this.panel = this.shown = undefined));
    panel.webview.html = page(panel.webview, this.root);
    return panel;
  }

  private async receive(message: FromGraph): Promise<void> {
    if (message.type === "reveal") return this.reveal(message.range, message.keepFocus);
    if (message.type === "save") return this.save(message.svg);
    if (message.type === "wishes") {
      if (this.shown && message.wishes.view !== this.wishes.view) this.shown.expanded = [];
      this.wishes = message.wishes;
    } else if (this.shown) {
      this.shown.expanded = [...this.shown.expanded, message.target].slice(-MOST_EXPANDED);
    }
    return this.refresh();
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !this.server.handles(editor.document)) return;
    this.editor = editor;
    void this.refresh();
  }

  /** Keeps one request under way at most: what happens meanwhile is covered by one more. */
  private async refresh(): Promise<void> {
    this.stale = true;
    if (this.busy) return;
    this.busy = true;
    while (this.stale && this.editor && this.panel?.visible) {
      this.stale = false;
      const message = await this.load(this.editor).catch((error: unknown): ToGraph => ({
        type: "notice",
        text: messageOf(error),
      }));
      this.post(message);
    }
    this.busy = false;
  }

  private blockAt(position: vscode.Position): number | undefined {
    const blocks = this.shown?.graph.type === "blocks" ? this.shown.graph.flow.blocks : [];
    return blocks.find((block) => toRange(block.range).contains(position))?.index;
  }

  /** An expanded graph stays as it is while the cursor moves inside it. */
  private expandedAround(editor: vscode.TextEditor): Shown | undefined {
    const { shown } = this;
    if (!shown?.expanded.length || shown.editor.document !== editor.document) return undefined;
    const cursor = editor.selection.active;
    const inside = cursor.isEqual(shown.position) || this.blockAt(cursor) !== undefined;
    return inside && shown.version === editor.document.version ? shown : undefined;
  }

  private async load(editor: vscode.TextEditor): Promise<ToGraph> {
    const { document } = editor;
    const { version } = document;
    const { view } = this.wishes;
    const kept = this.expandedAround(editor);
    const position = kept?.position ?? editor.selection.active;
    const at = { position: { line: position.line, character: position.character }, expand: kept?.expanded ?? [] };
    let graph: Graph;
    if (view === "data") {
      const flow = await this.server.ask<DataFlow>("ir/dataFlow", document, at);
      if (!flow) return { type: "notice", text: "Put the cursor on a value or an operation to see its data flow." };
      graph = { type: "data", flow };
    } else {
      const flow = await this.loadBlocks(document, view, at);
      if (!flow) return { type: "notice", text: "Put the cursor in a function to see its graph." };
      if (kept) flow.current = this.blockAt(editor.selection.active) ?? flow.current;
      graph = { type: "blocks", view, flow };
    }
    this.shown = { editor, version, position, graph, expanded: kept?.expanded ?? [] };
    return graph;
  }

  private async loadBlocks(document: vscode.TextDocument, graph: BlockView, at: object): Promise<ControlFlow | null> {
    const { instructions, search } = this.wishes;
    const params = { ...at, graph, search, instructions: instructions ? LINES_OF_A_BLOCK : 0 };
    const ask = (limit: number): Promise<ControlFlow | null> =>
      this.server.ask("ir/controlFlow", document, { ...params, limit });
    const limit = setting("graph.blockLimit", 150);
    const flow = await ask(Math.min(limit, NEIGHBOURHOOD));
    return flow?.truncated && flow.blockCount <= limit ? ask(limit) : flow;
  }

  private post(message: ToGraph): void {
    void this.panel?.webview.postMessage(message);
  }

  private async reveal(selectionRange: Range, preserveFocus: boolean): Promise<void> {
    if (!this.shown) return;
    const { document, viewColumn = vscode.ViewColumn.One } = this.shown.editor;
    moveTo(await vscode.window.showTextDocument(document, { viewColumn, preserveFocus }), { selectionRange });
  }

  private async save(svg: string): Promise<void> {
    const source = this.shown?.editor.document;
    const name = source && !source.isUntitled ? path.parse(source.uri.fsPath) : undefined;
    const target = await vscode.window.showSaveDialog({
      title: "Save the graph",
      filters: { SVG: ["svg"] },
      defaultUri: name && vscode.Uri.file(path.join(name.dir, `${name.name}.${this.wishes.view}.svg`)),
    });
    if (target) await vscode.workspace.fs.writeFile(target, Buffer.from(svg));
  }
}
