// Reads the settings. VS Code itself withholds an untrusted workspace's values for those that
// package.json lists under restrictedConfigurations.
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export const SECTION = "ir-lsp";

export function setting<T>(key: string, fallback: T): T {
  return vscode.workspace.getConfiguration(SECTION).get(key, fallback);
}

export function workspaceRoot(): string | undefined {
  return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
}

function expandHome(text: string): string {
  return text.replace(/^~(?=$|[/\\])/, () => os.homedir());
}

/** Makes a path absolute; it may start with `~` or `${workspaceFolder}`. */
export function resolvePath(text: string): string {
  const root = workspaceRoot() ?? os.homedir();
  const expanded = expandHome(text).replace("${workspaceFolder}", () => root);
  return path.resolve(root, expanded);
}

/**
 * As resolvePath, but a bare name is left to be found on PATH. A path that starts at an untrusted workspace
 * gives "", even from the user's own settings: the workspace would supply the program.
 */
export function resolveProgram(text: string): string {
  if (!/[/\\]/.test(text)) return text;
  return vscode.workspace.isTrusted || path.isAbsolute(expandHome(text)) ? resolvePath(text) : "";
}

function verifier(language: string): string[] {
  const [name = "", ...args] = setting<string[]>(`verifier.${language}`, []);
  // An untrusted workspace leaves the name as it is, so that the server can say why it does not run.
  return name ? [resolveProgram(name) || name, ...args] : [];
}

/** The folder of the user's tools, or "". */
export function toolchain(): string {
  const folder = setting<string>("toolchain", "");
  return folder && resolvePath(folder);
}

/** The settings that the server reads. */
export function serverSettings(): object {
  return {
    trusted: vscode.workspace.isTrusted,
    toolchain: toolchain(),
    sourcePaths: Object.fromEntries(
      Object.entries(setting<Record<string, string>>("sourcePaths", {})).map(([from, to]) => [from, resolvePath(to)]),
    ),
    dialects: setting<string[]>("dialects", []).map(resolvePath),
    inlayHints: setting("inlayHints", {}),
    lit: setting("lit", {}),
    verifier: {
      mlir: verifier("mlir"),
      llvm: verifier("llvm"),
      spirv: verifier("spirv"),
      timeoutSeconds: setting("verifier.timeoutSeconds", 10),
    },
  };
}
