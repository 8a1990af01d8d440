// The commands that jump along the dominator trees and shade a subtree.
import * as vscode from "vscode";
import { inform, moveTo, toRange } from "./editor";
import type { Dominance } from "./protocol";
import type { Server } from "./server";

async function dominanceAtCursor(server: Server, editor: vscode.TextEditor): Promise<Dominance | null> {
  const answer = await server.dominance(editor);
  if (!answer) inform("The cursor is not in a block.");
  return answer;
}

export async function goToDominator(server: Server, editor: vscode.TextEditor): Promise<void> {
  const answer = await dominanceAtCursor(server, editor);
  if (!answer) return;
  if (answer.dominance.immediate) moveTo(editor, answer.dominance.immediate);
  else inform(`${answer.block.name} has no dominator: it is ${answer.reachable ? "the entry block" : "unreachable"}.`);
}

export async function goToPostDominator(server: Server, editor: vscode.TextEditor): Promise<void> {
  const answer = await dominanceAtCursor(server, editor);
  if (!answer) return;
  if (answer.postDominance.immediate) moveTo(editor, answer.postDominance.immediate);
  else inform(`No block post-dominates ${answer.block.name}.`);
}

/** The shaded blocks of one editor. An edit may change what is dominated, so it clears them. */
export class Shading implements vscode.Disposable {
  private readonly decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("irLsp.dominatedBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
  });
  private readonly listener = vscode.workspace.onDidChangeTextDocument((event) => {
    if (event.document === this.editor?.document && event.contentChanges.length > 0) this.clear();
  });
  private editor: vscode.TextEditor | undefined;

  constructor(private readonly server: Server) {}

  async shade(editor: vscode.TextEditor): Promise<void> {
    const answer = await dominanceAtCursor(this.server, editor);
    this.clear();
    if (!answer) return;
    const others = answer.dominance.dominated.filter((block) => block.index !== answer.block.index);
    const ranges = [answer.block, ...others].map((block) => toRange(block.range));
    editor.setDecorations(this.decoration, ranges);
    this.track(editor);
  }

  clear(): void {
    this.editor?.setDecorations(this.decoration, []);
    this.track(undefined);
  }

  dispose(): void {
    this.listener.dispose();
    this.decoration.dispose();
  }

  private track(editor: vscode.TextEditor | undefined): void {
    this.editor = editor;
    void vscode.commands.executeCommand("setContext", "ir-lsp.shading", editor !== undefined);
  }
}
