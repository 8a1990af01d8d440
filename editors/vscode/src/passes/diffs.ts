// The texts before and after a pass, as read-only documents that the server analyses too.
import * as vscode from "vscode";
import { PASS_SCHEME, type Server } from "../server";
import { Log } from "./log";
import { type PassDiff, type Side, sizeOf, titleOf } from "./protocol";

/** The extension of a document gives it its language. */
const EXTENSIONS: Record<string, string | undefined> = {
  mlir: ".mlir",
  llvm: ".ll",
  spirv: ".spvasm",
  "cinderx-hir": ".hir",
  "slang-ir": ".slangir",
};

/** What a document shows. It is the query of its URI, so a tab outlives a reload of the window. */
export interface DiffSide {
  log: string;
  snapshot: number;
  function: string | null;
  revision: string;
  keepNumbers: boolean;
  side: Side;
}

export function sideOf(uri: vscode.Uri): DiffSide | undefined {
  return uri.scheme === PASS_SCHEME ? (JSON.parse(uri.query) as DiffSide) : undefined;
}

/** The path starts with the log's, by which the server finds the dialects of its project. */
function uriOf(log: Log, diff: PassDiff, side: Side, keepNumbers: boolean): vscode.Uri {
  const { snapshot } = diff.pass;
  const shown: DiffSide = {
    log: log.uri.toString(),
    snapshot,
    function: diff.function,
    revision: diff.revision,
    keepNumbers,
    side,
  };
  const path = `${log.uri.path}/${snapshot + 1}-${side}${EXTENSIONS[diff.language] ?? ""}`;
  return log.uri.with({ scheme: PASS_SCHEME, path, query: JSON.stringify(shown), fragment: "" });
}

/** The diff of a pass on a module or a loop may show one function. */
function tabTitle(diff: PassDiff): string {
  return `${titleOf({ ...diff.pass, scope: diff.function ?? diff.pass.scope })} (${sizeOf(diff.pass)})`;
}

function editorOf(uri: vscode.Uri): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
}

export class PassDiffs implements vscode.TextDocumentContentProvider, vscode.Disposable {
  /** The texts of the diff that is being opened, by their URIs. */
  private readonly opening = new Map<string, string>();
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(PASS_SCHEME, this);

  constructor(private readonly server: Server) {}

  dispose(): void {
    this.registration.dispose();
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string | undefined> {
    const shown = sideOf(uri);
    const known = this.opening.get(uri.toString());
    if (known !== undefined || !shown) return known;
    const { log, side, ...params } = shown;
    return (await new Log(this.server, vscode.Uri.parse(log)).request<PassDiff>("ir/passDiff", params))[side];
  }

  async show(log: Log, diff: PassDiff, options: { keepNumbers: boolean; preserveFocus: boolean }): Promise<void> {
    const before = uriOf(log, diff, "before", options.keepNumbers);
    const after = uriOf(log, diff, "after", options.keepNumbers);
    const focus = new vscode.Range(diff.focus.line, 0, diff.focus.line, 0);
    this.opening.set(before.toString(), diff.before).set(after.toString(), diff.after);
    try {
      await vscode.commands.executeCommand("vscode.diff", before, after, tabTitle(diff), {
        preview: true,
        preserveFocus: options.preserveFocus,
        selection: diff.focus.side === "after" ? focus : undefined,
      } satisfies vscode.TextDocumentShowOptions);
    } finally {
      this.opening.delete(before.toString());
      this.opening.delete(after.toString());
    }
    // The command can put the cursor only on the right side.
    const left = diff.focus.side === "before" ? editorOf(before) : undefined;
    if (!left) return;
    left.selection = new vscode.Selection(focus.start, focus.start);
    left.revealRange(focus, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}
