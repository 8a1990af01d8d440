// The graph panel's side in the extension: it follows the cursor and feeds webview/main.ts.
import * as vscode from "vscode";
import { moveTo } from "./editor";
import type { ControlFlow, FromGraph, ToGraph, View } from "./protocol";
import { messageOf, type Server } from "./server";
import { setting } from "./settings";

/** Of a function above the block limit. More would push the cursor's own neighbours out of sight. */
const NEIGHBOURHOOD = 20;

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
    <button data-view="cfg">Control flow</button>
    <button data-view="dominators">Dominators</button>
    <button data-view="post-dominators">Post-dominators</button>
    <button id="fit" title="Show the whole graph">Fit</button>
  </nav>
  <svg id="canvas">
    <defs>
      <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="9" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
      <marker id="back-arrow" viewBox="0 0 8 8" refX="7" refY="4" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="9" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
    </defs>
    <g id="scene"></g>
  </svg>
  <footer><span id="status" role="status"></span><span id="back-key" hidden>back edge</span><span id="unreachable-key" hidden>unreachable</span></footer>
  <script src="${address("dist/graph.js")}"></script>
</body>
</html>`;
}

export class GraphPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  /** The last editor with IR in it: the panel itself takes the focus when it is clicked. */
  private editor: vscode.TextEditor | undefined;
  private shown: { editor: vscode.TextEditor; flow: ControlFlow } | undefined;
  private view: View = "cfg";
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
    panel.webview.onDidReceiveMessage((message: FromGraph) => {
      if (message.type === "reveal") return this.reveal(message.block);
      this.view = message.view;
      return this.refresh();
    });
    panel.onDidDispose(() => (this.panel = this.shown = undefined));
    panel.webview.html = page(panel.webview, this.root);
    return panel;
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
      this.post(await this.load(this.editor));
    }
    this.busy = false;
  }

  private async load(editor: vscode.TextEditor): Promise<ToGraph> {
    const { view } = this;
    const limit = setting("graph.blockLimit", 150);
    try {
      let flow = await this.server.controlFlow(editor, view, Math.min(limit, NEIGHBOURHOOD));
      if (flow?.truncated && flow.blockCount <= limit) flow = await this.server.controlFlow(editor, view, limit);
      if (!flow) return { type: "notice", text: "Put the cursor in a function to see its graph." };
      this.shown = { editor, flow };
      return { type: "flow", view, flow };
    } catch (error) {
      return { type: "notice", text: messageOf(error) };
    }
  }

  private post(message: ToGraph): void {
    void this.panel?.webview.postMessage(message);
  }

  private async reveal(index: number): Promise<void> {
    const block = this.shown?.flow.blocks.find((candidate) => candidate.index === index);
    if (!this.shown || !block) return;
    const { document, viewColumn } = this.shown.editor;
    moveTo(await vscode.window.showTextDocument(document, viewColumn ?? vscode.ViewColumn.One), block);
  }
}
