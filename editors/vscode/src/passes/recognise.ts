// Knows a compiler's log by its content, whatever its name.
import * as vscode from "vscode";
import { PASS_SCHEME } from "../server";
import { setting } from "../settings";

const CHARACTERS_SEARCHED = 1024 * 1024;
const PLAIN_LANGUAGES = ["plaintext", "log"];
// eslint-disable-next-line no-control-regex -- a colour code starts with the escape character
const COLOUR = /\x1b\[[\d;]*m/g;

/** The lines that start a snapshot, as in the server's logs/header.c. */
const HEADERS: Record<string, RegExp> = {
  mlir: /^\/\/ (-----\/\/|\*\*\*) IR Dump /,
  llvm: /^([;#] )?\*\*\* IR Dump /,
  spirv: /^; IR (before pass |after last pass)/,
  "cinderx-hir": /^JIT:.* -- (Initial |Optimized )?HIR for /,
  "slang-ir": /^### (LOWER-TO-IR|AFTER .*|BEFORE .*):$/,
};

function firstLines(document: vscode.TextDocument): string[] {
  const text = document.getText(new vscode.Range(new vscode.Position(0, 0), document.positionAt(CHARACTERS_SEARCHED)));
  return text.replace(COLOUR, "").split(/\r?\n/);
}

function languageOfHeader(line: string): string | undefined {
  return Object.entries(HEADERS).find(([, header]) => header.test(line))?.[0];
}

function languageOfOutput(document: vscode.TextDocument): string | undefined {
  for (const line of firstLines(document)) {
    const language = line.startsWith("; ModuleID = '") ? "llvm" : languageOfHeader(line);
    if (language) return language;
  }
  return undefined;
}

/** A change of language opens the same document again, and the user's choice must stand. */
const seen = new WeakSet<vscode.TextDocument>();

function claim(document: vscode.TextDocument): void {
  if (seen.has(document)) return;
  seen.add(document);
  if (document.uri.scheme !== "file" || !PLAIN_LANGUAGES.includes(document.languageId)) return;
  const language = languageOfOutput(document);
  if (language && setting<string[]>("languages", []).includes(language))
    void vscode.languages.setTextDocumentLanguage(document, language);
}

/** For the menus. */
function noteActiveEditor(): void {
  const document = vscode.window.activeTextEditor?.document;
  const isLog =
    document !== undefined &&
    document.languageId in HEADERS &&
    document.uri.scheme !== PASS_SCHEME &&
    firstLines(document).some(languageOfHeader);
  void vscode.commands.executeCommand("setContext", "ir-lsp.isPassLog", isLog);
}

export function recogniseLogs(): vscode.Disposable {
  vscode.workspace.textDocuments.forEach(claim);
  noteActiveEditor();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => {
      claim(document);
      if (document === vscode.window.activeTextEditor?.document) noteActiveEditor();
    }),
    vscode.window.onDidChangeActiveTextEditor(noteActiveEditor),
  );
}
