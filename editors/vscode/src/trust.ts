// Restricted Mode. Even a program that the user has named may run the workspace's code, so none but the server is
// started there. The server holds to the same rule through its setting `trusted`.
import * as vscode from "vscode";

/** Call this first in a command that starts a program, or has one started. `purpose` reads like "import a dialect". */
export function requireTrust(purpose: string): void {
  if (vscode.workspace.isTrusted) return;
  throw new Error(`ir-lsp runs no other program in an untrusted workspace. Trust it to ${purpose}.`);
}
