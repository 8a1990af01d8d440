// Runs `ir-lsp dialect import` on a whole project, and offers to run it again when its sources have changed.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import * as path from "node:path";
import { createInterface } from "node:readline";
import * as vscode from "vscode";
import { plain } from "./editor";
import type { ImportOutdated } from "./protocol";
import { messageOf, type Server } from "./server";
import { resolvePath, resolveProgram, setting, toolchain } from "./settings";
import { requireTrust } from "./trust";

const PROGRESS = /^\[(\d+)\/(\d+)\] (.*)$/;
const DIALECT = /^\w+: /;
const REFUSED = /^TableGen refused /;

/** The folder that the active document's dialects were imported from, else its workspace folder. */
async function chooseFolder(): Promise<string | undefined> {
  const uri = vscode.window.activeTextEditor?.document.uri;
  const own = uri && vscode.workspace.getWorkspaceFolder(uri);
  if (own) {
    for (let folder = path.dirname(uri.fsPath); folder.length > own.uri.fsPath.length; folder = path.dirname(folder))
      if (existsSync(path.join(folder, ".ir-lsp", "imported.json"))) return folder;
    return own.uri.fsPath;
  }
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error("Open the project's folder first.");
  return (folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick())?.uri.fsPath;
}

function commandLine(folder: string): string[] {
  const args = ["dialect", "import", folder];
  const tblgen = resolveProgram(setting("import.tblgen", ""));
  if (tblgen) args.push("--tblgen", tblgen);
  if (toolchain()) args.push("--toolchain", toolchain());
  for (const directory of setting<string[]>("import.includeDirectories", [])) args.push("-I", resolvePath(directory));
  return args;
}

/** Resolves to the lines of the report, or to nothing if the user cancels. */
function run(
  server: Server,
  folder: string,
  progress: vscode.Progress<{ message: string; increment: number }>,
  cancellation: vscode.CancellationToken,
): Promise<string[] | undefined> {
  const child = spawn(server.program(), commandLine(folder));
  cancellation.onCancellationRequested(() => child.kill());
  const report: string[] = [];
  const problems: string[] = [];
  createInterface(child.stdout).on("line", (line) => {
    server.log.info(line);
    report.push(line);
  });
  createInterface(child.stderr).on("line", (line) => {
    const step = PROGRESS.exec(line);
    if (step) {
      progress.report({ message: plain(step[3] ?? ""), increment: 100 / Number(step[2]) });
    } else {
      server.log.error(line);
      problems.push(line.replace(/^ir-lsp: /, ""));
    }
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) => {
      if (code === 0) resolve(report);
      else if (cancellation.isCancellationRequested) resolve(undefined);
      else reject(new Error(`The import failed: ${problems.join("; ")}`));
    });
  });
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

async function showSummary(server: Server, report: string[]): Promise<void> {
  // The report starts with what was chosen, in lines whose labels are capitalised.
  const dialects = report.filter((line) => DIALECT.test(line) && /^[a-z_]/.test(line)).length;
  const refused = report.filter((line) => REFUSED.test(line)).length;
  const refusals = refused ? ` TableGen refused ${counted(refused, "file")}.` : "";
  const text = `Imported ${counted(dialects, "dialect")}.${refusals}`;
  if (await vscode.window.showInformationMessage(text, "Show Report")) server.log.show();
}

export async function importProject(server: Server, chosen?: string): Promise<void> {
  requireTrust("import the project's dialects");
  const folder = chosen ?? (await chooseFolder());
  if (!folder) return;
  const options = { location: vscode.ProgressLocation.Notification, title: "Importing dialects", cancellable: true };
  const report = await vscode.window.withProgress(options, (progress, cancellation) =>
    run(server, folder, progress, cancellation),
  );
  if (report) void showSummary(server, report);
}

export async function offerRefresh(server: Server, { folder, source }: ImportOutdated): Promise<void> {
  const text = plain(`${path.basename(source)} has changed since the project's dialects were imported.`);
  if (!(await vscode.window.showInformationMessage(text, "Import Again"))) return;
  await importProject(server, folder).catch((error: unknown) => {
    void vscode.window.showErrorMessage(plain(messageOf(error)));
  });
}
