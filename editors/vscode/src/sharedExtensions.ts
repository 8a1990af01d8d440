// FIRRTL also uses `.fir`, and SPICE `.cir`. VS Code goes by the extension alone.
import * as vscode from "vscode";

const STARTS_LIKE_MLIR = /^\s*($|\/\/|[#!"]|module\b|\w+\.\w)/;
const LINES_SEARCHED = 200;

function disown(document: vscode.TextDocument): void {
  if (document.languageId !== "mlir" || !/\.[fc]ir$/i.test(document.uri.path)) return;
  if (!STARTS_LIKE_MLIR.test(document.getText(new vscode.Range(0, 0, LINES_SEARCHED, 0))))
    void vscode.languages.setTextDocumentLanguage(document, "plaintext");
}

export function disownOtherFormats(): vscode.Disposable {
  vscode.workspace.textDocuments.forEach(disown);
  return vscode.workspace.onDidOpenTextDocument(disown);
}
