// Wires the server, the commands and the graph panel together.
import * as vscode from "vscode";
import { BinaryFiles } from "./binary";
import { goToDominator, goToPostDominator, Shading } from "./dominance";
import { inform, plain } from "./editor";
import { GraphPanel } from "./graphPanel";
import { importDialect } from "./importDialect";
import { importProject, offerRefresh } from "./importProject";
import { generateChecks, runTest, showTestOutput, stopTest } from "./litTests";
import { messageOf, Server } from "./server";
import { disownOtherFormats } from "./sharedExtensions";
import { SnapshotDiff } from "./snapshots";
import { SourceMap } from "./sourceMap";

let running: Server | undefined;

function command(name: string, action: () => Promise<void> | void): vscode.Disposable {
  return vscode.commands.registerCommand(`ir-lsp.${name}`, async () => {
    try {
      await action();
    } catch (error) {
      void vscode.window.showErrorMessage(plain(messageOf(error)));
    }
  });
}

function editorCommand(name: string, action: (editor: vscode.TextEditor) => Promise<void> | void): vscode.Disposable {
  return command(name, async () => {
    const editor = vscode.window.activeTextEditor;
    if (editor) await action(editor);
    else inform("Open a file of IR first.");
  });
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const graph = new GraphPanel(server, context.extensionUri);
  const shading = new Shading(server);
  const snapshots = new SnapshotDiff(server);
  const sources = new SourceMap(server);
  context.subscriptions.push(
    server.log,
    sources,
    new BinaryFiles(server),
    graph,
    shading,
    snapshots,
    vscode.workspace.onDidChangeConfiguration((event) => server.configurationChanged(event)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    editorCommand("showGraph", (editor) => {
      graph.show(editor);
    }),
    editorCommand("goToSource", (editor) => sources.goToSource(editor)),
    editorCommand("goToIr", (editor) => sources.goToIr(editor)),
    editorCommand("goToDominator", (editor) => goToDominator(server, editor)),
    editorCommand("goToPostDominator", (editor) => goToPostDominator(server, editor)),
    editorCommand("shadeDominated", (editor) => shading.shade(editor)),
    editorCommand("diffSnapshot", (editor) => snapshots.show(editor)),
    command("clearShading", () => {
      shading.clear();
    }),
    server.onImportOutdated((outdated) => offerRefresh(server, outdated)),
    disownOtherFormats(),
    command("importProject", () => importProject(server)),
    command("importDialect", () => importDialect(server)),
    editorCommand("runTest", runTest),
    editorCommand("showTestOutput", showTestOutput),
    editorCommand("generateChecks", generateChecks),
    command("stopTest", stopTest),
    command("restart", () => server.restart()),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
