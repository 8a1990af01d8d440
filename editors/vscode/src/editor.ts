// Small operations on a text editor.
import * as vscode from "vscode";
import type { Block, Range } from "./protocol";

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function moveTo(editor: vscode.TextEditor, block: Pick<Block, "selectionRange">): void {
  const range = toRange(block.selectionRange);
  editor.selection = new vscode.Selection(range.start, range.start);
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Notifications turn `[text](target)` into a link, and names come from the document. */
export function plain(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

export function inform(text: string): void {
  void vscode.window.showInformationMessage(plain(text));
}
