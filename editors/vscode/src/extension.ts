// Wires the server, the commands and the graph panel together.
import * as vscode from "vscode";
import { BinaryFiles } from "./binary";
import { goToDominator, goToPostDominator, Shading } from "./dominance";
import { inform, plain } from "./editor";
import { GraphPanel } from "./graphPanel";
import { importDialect } from "./importDialect";
import { importProject, offerRefresh } from "./importProject";
import { generateChecks, runTest, showTestOutput, stopTest } from "./litTests";
import { PassExplorer } from "./passes/explorer";
import type { Row } from "./passes/list";
import { recogniseLogs } from "./passes/recognise";
import { messageOf, Server } from "./server";
import { disownOtherFormats } from "./sharedExtensions";
import { SourceMap } from "./sourceMap";

let running: Server | undefined;

function command(name: string, action: (argument: unknown) => Promise<void> | void): vscode.Disposable {
  return vscode.commands.registerCommand(`ir-lsp.${name}`, async (argument: unknown) => {
    try {
      await action(argument);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) void vscode.window.showErrorMessage(plain(messageOf(error)));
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

function passCommands(passes: PassExplorer): vscode.Disposable[] {
  return [
    command("explorePasses", (file) => passes.explore(file instanceof vscode.Uri ? file : undefined)),
    command("exploreOtherPasses", () => passes.exploreAnother()),
    command("reloadPasses", () => passes.reload()),
    command("closePasses", () => passes.close()),
    command("openPassRow", (row) => passes.openRow(row as Row)),
    command("nextPass", (origin) => passes.step(false, origin === "list")),
    command("previousPass", (origin) => passes.step(true, origin === "list")),
    command("showUnchangedPasses", () => passes.showUnchanged(true)),
    command("hideUnchangedPasses", () => passes.showUnchanged(false)),
    command("showRenumbering", () => passes.showRenumbering(true)),
    command("ignoreRenumbering", () => passes.showRenumbering(false)),
    command("firstBroken", () => passes.goToFirstBroken(false)),
    command("firstBrokenInList", () => passes.goToFirstBroken(true)),
    editorCommand("diffSnapshot", (editor) => passes.diffAtCursor(editor)),
    editorCommand("passOrigin", (editor) => passes.showOrigin(editor)),
    editorCommand("passHistory", (editor) => passes.showHistory(editor)),
  ];
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const graph = new GraphPanel(server, context.extensionUri);
  const shading = new Shading(server);
  const passes = new PassExplorer(server);
  const sources = new SourceMap(server);
  context.subscriptions.push(
    server.log,
    sources,
    new BinaryFiles(server),
    graph,
    shading,
    passes,
    ...passCommands(passes),
    recogniseLogs(),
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
    server.startWhenNeeded(),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
