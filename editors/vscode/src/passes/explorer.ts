// The commands of the pass explorer: which log and which pass each is about.
import * as vscode from "vscode";
import { inform } from "../editor";
import type { Server } from "../server";
import { type DiffSide, PassDiffs, sideOf } from "./diffs";
import { PassList, type Row } from "./list";
import { Log } from "./log";
import { describe, titleOf } from "./protocol";
import type { FirstError, HistoryEvent, PassDiff, PassPage, Place } from "./protocol";

/** By the tab, since extensions get no editor for a very large file. */
function activeUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputTextDiff) return input.modified;
  return input instanceof vscode.TabInputText ? input.uri : undefined;
}

function activeDiff(): DiffSide | undefined {
  const uri = activeUri();
  return uri && sideOf(uri);
}

function placeOf({ snapshot, function: name, revision }: DiffSide): Place {
  return { snapshot, function: name, revision };
}

export class PassExplorer implements vscode.Disposable {
  private readonly list = new PassList();
  private readonly diffs: PassDiffs;
  private keepNumbers = false;
  /** Steps run one after another, so that each press of a key moves on by one. */
  private lastStep: Promise<unknown> = Promise.resolve();

  constructor(private readonly server: Server) {
    this.diffs = new PassDiffs(server);
  }

  dispose(): void {
    this.list.dispose();
    this.diffs.dispose();
  }

  /** Lists the passes of a file, by default of the active one. */
  async explore(file = activeUri()): Promise<void> {
    if (!file) return this.exploreAnother();
    await this.fillList(this.logOf(file));
    await this.list.focus();
  }

  async exploreAnother(): Promise<void> {
    const [file] = (await vscode.window.showOpenDialog({ title: "Pass log", openLabel: "Explore" })) ?? [];
    if (file) await this.explore(file);
  }

  async reload(): Promise<void> {
    if (this.list.shown) await this.fillList(this.list.shown.log);
  }

  close(): Promise<void> {
    return this.list.close();
  }

  showUnchanged(shows: boolean): Promise<void> {
    return this.list.showUnchanged(shows);
  }

  async showRenumbering(shows: boolean): Promise<void> {
    this.keepNumbers = shows;
    await vscode.commands.executeCommand("setContext", "ir-lsp.showsRenumbering", shows);
    const diff = activeDiff();
    if (diff) await this.show(this.logOfDiff(diff), placeOf(diff));
  }

  async openRow(row: Row): Promise<void> {
    const { shown } = this.list;
    if (row.kind === "more") await this.list.showMore(row.group);
    if (row.kind !== "pass" || !shown) return;
    const place = { snapshot: row.pass.snapshot, function: row.group.function, revision: shown.summary.revision };
    await this.show(shown.log, place, true);
  }

  step(backward: boolean, isInList: boolean): Promise<void> {
    const step = this.lastStep.then(() => this.takeStep(backward, isInList));
    this.lastStep = step.catch(() => undefined);
    return step;
  }

  async diffAtCursor(editor: vscode.TextEditor): Promise<void> {
    const [log, place] = await this.placeAtCursor(editor);
    const { pass } = await this.show(log, place);
    if (pass.note) inform(`${pass.pass}: ${pass.note}`);
  }

  /** Of the active file, or else of the list. */
  async goToFirstBroken(isInList: boolean): Promise<void> {
    const log = this.currentLog(isInList);
    await this.fillList(log);
    const error = await log.request<FirstError | null>("ir/firstError", {});
    if (error) await this.show(log, { snapshot: error.pass.snapshot, logLine: error.line });
    inform(error ? `First broken by ${titleOf(error.pass)}: ${error.message}` : "No snapshot has an error.");
  }

  async showOrigin(editor: vscode.TextEditor): Promise<void> {
    const [log, events] = await this.historyAtCursor(editor);
    const origin = events.find((event) => event.origin) ?? events[0];
    if (!origin) return;
    await this.showEvent(log, origin);
    // The pass that replaced another instruction by this one introduced it.
    inform(describe(origin.kind === "replaced" ? { ...origin, kind: "introduced" } : origin));
  }

  async showHistory(editor: vscode.TextEditor): Promise<void> {
    const [log, events] = await this.historyAtCursor(editor);
    if (events.length === 0) return;
    const items = events.map((event) => ({ label: describe(event), detail: event.text ?? undefined, event }));
    const chosen = await vscode.window.showQuickPick(items, { title: "History of the instruction" });
    if (chosen) await this.showEvent(log, chosen.event);
  }

  private logOfDiff(diff: DiffSide): Log {
    return new Log(this.server, vscode.Uri.parse(diff.log));
  }

  /** The file itself, or the log that it is a snapshot of. */
  private logOf(uri: vscode.Uri): Log {
    const diff = sideOf(uri);
    return diff ? this.logOfDiff(diff) : new Log(this.server, uri);
  }

  private currentLog(prefersList: boolean): Log {
    const uri = activeUri();
    if (this.list.shown && (prefersList || !uri)) return this.list.shown.log;
    if (!uri) throw new Error("Open a pass log first.");
    return this.logOf(uri);
  }

  private async fillList(log: Log): Promise<void> {
    await this.list.fill(log, await log.read());
  }

  private async show(log: Log, place: Place, preserveFocus = false): Promise<PassDiff> {
    const { keepNumbers } = this;
    const diff = await log.request<PassDiff>("ir/passDiff", { ...place, keepNumbers });
    await this.diffs.show(log, diff, { keepNumbers, preserveFocus });
    if (this.list.shown?.log.is(log)) await this.list.select(diff.pass.snapshot, diff.function);
    return diff;
  }

  private showEvent(log: Log, event: HistoryEvent): Promise<PassDiff> {
    return this.show(log, { snapshot: event.pass.snapshot, function: event.function, logLine: event.logLine });
  }

  /** A step starts from the active diff, or else from the selection in the list. */
  private async startOfStep(isInList: boolean): Promise<[Log, Place]> {
    const diff = isInList ? undefined : activeDiff();
    if (diff) return [this.logOfDiff(diff), placeOf(diff)];
    const log = this.currentLog(true);
    await this.fillList(log);
    const row = this.list.selection;
    const group = row?.kind === "group" ? row : row?.group;
    const pass = row?.kind === "more" ? group?.rows.at(-1)?.pass : row?.kind === "pass" ? row.pass : undefined;
    return [log, { snapshot: pass?.snapshot, function: group?.function }];
  }

  private async takeStep(backward: boolean, isInList: boolean): Promise<void> {
    const [log, { snapshot, ...scope }] = await this.startOfStep(isInList);
    const from = snapshot === undefined ? undefined : snapshot + (backward ? -1 : 1);
    const params = { ...scope, changed: true, from, backward, limit: 1 };
    const [next] = from === -1 ? [] : (await log.request<PassPage>("ir/passes", params)).passes;
    if (next) await this.show(log, { ...scope, snapshot: next.snapshot }, isInList);
    else vscode.window.setStatusBarMessage(backward ? "No earlier change" : "No later change", 3000);
  }

  private async placeAtCursor(editor: vscode.TextEditor): Promise<[Log, Place]> {
    const log = this.logOf(editor.document.uri);
    const diff = sideOf(editor.document.uri);
    if (diff) return [log, placeOf(diff)];
    const logLine = editor.selection.active.line;
    await this.fillList(log);
    return [log, { logLine }];
  }

  private async historyAtCursor(editor: vscode.TextEditor): Promise<[Log, HistoryEvent[]]> {
    const side = sideOf(editor.document.uri)?.side;
    const lineOfDiff = side && { side, line: editor.selection.active.line };
    const [log, place] = await this.placeAtCursor(editor);
    const events = await log.request<HistoryEvent[]>("ir/history", { ...place, ...lineOfDiff });
    if (events.length === 0) inform("There is no instruction on this line.");
    return [log, events];
  }
}
