// Runs lit tests. The server does the work, as commands that its lenses and code actions also name.
import * as vscode from "vscode";
import { inform, plain } from "./editor";
import { requireTrust } from "./trust";

const RUN = "ir-lsp.lit.run";
const SHOW_OUTPUT = "ir-lsp.lit.showOutput";
const GENERATE_CHECKS = "ir-lsp.lit.generateChecks";
const STOP = "ir-lsp.lit.stop";

interface Target {
  textDocument: { uri: string };
  position?: { line: number; character: number };
}

interface Outcome {
  succeeded: boolean;
  message?: string;
  output?: string;
  log?: string;
}

type Send = (command: string, args: unknown[]) => unknown;

async function openBeside(uri: string): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn: vscode.ViewColumn.Beside });
}

async function reportFailure({ message = "", output, log }: Outcome): Promise<void> {
  const files = new Map<string, string>();
  if (output) files.set("Show Output", output);
  if (log) files.set("Show Log", log);
  const choice = await vscode.window.showErrorMessage(plain(message), ...files.keys());
  const file = choice && files.get(choice);
  if (file) await openBeside(file);
}

/** lit reads the test from the disk. */
async function save(target: Target): Promise<void> {
  const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === target.textDocument.uri);
  if (document?.isDirty && !document.isUntitled) await document.save();
}

/** The client's middleware for the server's commands. */
export async function executeTestCommand(command: string, args: unknown[], send: Send): Promise<unknown> {
  if (![RUN, SHOW_OUTPUT, GENERATE_CHECKS].includes(command)) return send(command, args);
  requireTrust("run a lit test");
  const target = args[0] as Target;
  if (command === RUN) await save(target);
  const options = { location: vscode.ProgressLocation.Notification, title: "Running the test", cancellable: true };
  const outcome = await vscode.window.withProgress(options, async (_, cancellation) => {
    cancellation.onCancellationRequested(() => send(STOP, []));
    return (await send(command, [{ ...target, quiet: true }])) as Outcome | undefined;
  });
  if (!outcome) throw new Error("The server could not run the test. Its log says why.");
  if (!outcome.succeeded) void reportFailure(outcome);
  else if (outcome.message) inform(outcome.message);
  if (command === SHOW_OUTPUT && outcome.output) await openBeside(outcome.output);
  return outcome;
}

async function execute(command: string, editor: vscode.TextEditor, position?: vscode.Position): Promise<void> {
  const target: Target = { textDocument: { uri: editor.document.uri.toString() } };
  if (position) target.position = { line: position.line, character: position.character };
  await vscode.commands.executeCommand(command, target);
}

export function runTest(editor: vscode.TextEditor): Promise<void> {
  return execute(RUN, editor);
}

export function showTestOutput(editor: vscode.TextEditor): Promise<void> {
  return execute(SHOW_OUTPUT, editor, editor.selection.active);
}

export function generateChecks(editor: vscode.TextEditor): Promise<void> {
  return execute(GENERATE_CHECKS, editor, editor.selection.active);
}

export async function stopTest(): Promise<void> {
  await vscode.commands.executeCommand(STOP);
}
