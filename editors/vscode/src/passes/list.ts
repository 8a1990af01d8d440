// The view that lists a log's passes by function.
import * as vscode from "vscode";
import type { Log } from "./log";
import { type LogSummary, type Pass, type PassPage, sizeOf, titleOf } from "./protocol";

const VIEW = "ir-lsp.passes";
const PAGE_SIZE = 2000;

/** The passes of one function, or all passes. */
export interface Group {
  kind: "group";
  label: string;
  function: string | null;
  changes: number;
  /** Those that are listed so far. */
  rows: PassRow[];
  /** The snapshot at which the next page starts, or null after the last page. */
  next: number | null;
}

export interface PassRow {
  kind: "pass";
  group: Group;
  pass: Pass;
}

export type Row = Group | PassRow | { kind: "more"; group: Group };

function groupOf(label: string, name: string | null, changes: number): Group {
  return { kind: "group", label, function: name, changes, rows: [], next: 0 };
}

function groupItem(group: Group): vscode.TreeItem {
  const item = new vscode.TreeItem(group.label, vscode.TreeItemCollapsibleState.Collapsed);
  item.id = JSON.stringify([group.function]);
  item.description = group.changes === 1 ? "1 change" : `${group.changes} changes`;
  item.tooltip = group.label;
  item.iconPath = new vscode.ThemeIcon(group.function === null ? "list-ordered" : "symbol-function");
  return item;
}

function iconOf(pass: Pass): string {
  if (pass.change === null || pass.note) return "question";
  return pass.change === "code" ? "diff-modified" : "dash";
}

function passItem(row: PassRow): vscode.TreeItem {
  const { pass, group } = row;
  const subject = pass.scope ?? pass.function;
  const item = new vscode.TreeItem(pass.pass);
  item.id = JSON.stringify([group.function, pass.snapshot]);
  item.description = subject && subject !== group.function ? `${sizeOf(pass)} · ${subject}` : sizeOf(pass);
  item.tooltip = `${pass.snapshot + 1}. ${titleOf(pass)}${pass.note ? `\n${pass.note}` : ""}`;
  item.iconPath = new vscode.ThemeIcon(iconOf(pass));
  item.command = { command: "ir-lsp.openPassRow", title: "Show the Diff", arguments: [row] };
  return item;
}

export class PassList implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Row | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView<Row>(VIEW, { treeDataProvider: this });
  private groups: Group[] = [];
  private showsUnchanged = false;
  shown: { log: Log; summary: LogSummary } | undefined;

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }

  get selection(): Row | undefined {
    return this.view.selection[0];
  }

  /** Nothing happens if the log is listed already, as it is now. */
  async fill(log: Log, summary: LogSummary): Promise<void> {
    if (this.shown?.log.is(log) && this.shown.summary.revision === summary.revision) return;
    this.shown = { log, summary };
    this.view.description = log.name;
    const isCut = summary.functions.length < summary.functionCount;
    this.view.message = isCut ? `The first ${summary.functions.length} of ${summary.functionCount} functions` : "";
    this.regroup();
    await vscode.commands.executeCommand("setContext", "ir-lsp.hasPassList", true);
  }

  async close(): Promise<void> {
    this.shown = undefined;
    this.regroup();
    await vscode.commands.executeCommand("setContext", "ir-lsp.hasPassList", false);
  }

  async focus(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  async showUnchanged(shows: boolean): Promise<void> {
    this.showsUnchanged = shows;
    this.regroup();
    await vscode.commands.executeCommand("setContext", "ir-lsp.showsUnchangedPasses", shows);
  }

  async showMore(group: Group): Promise<void> {
    await this.addPage(group);
    this.changed.fire(group);
  }

  /** Selects a pass, if it is listed or on the next page. */
  async select(snapshot: number, name: string | null): Promise<void> {
    const group = this.groups.find((each) => each.function === name);
    if (!group || !this.view.visible) return;
    if (group.next !== null && group.next <= snapshot) await this.showMore(group);
    const row = group.rows.find(({ pass }) => pass.snapshot === snapshot);
    if (row && this.groups.includes(group)) await this.view.reveal(row);
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (row?.kind !== "group") return row ? [] : this.groups;
    if (row.next === 0) await this.addPage(row);
    return row.next === null ? row.rows : [...row.rows, { kind: "more", group: row }];
  }

  getParent(row: Row): Row | undefined {
    return row.kind === "group" ? undefined : row.group;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    if (row.kind === "group") return groupItem(row);
    if (row.kind === "pass") return passItem(row);
    const more = new vscode.TreeItem("More…");
    more.command = { command: "ir-lsp.openPassRow", title: "List More", arguments: [row] };
    return more;
  }

  private regroup(): void {
    const summary = this.shown?.summary;
    const functions = (summary?.functions ?? [])
      .filter(({ changes }) => changes > 0 || this.showsUnchanged)
      .map(({ name, readableName, changes }) => groupOf(readableName ?? name, name, changes));
    this.groups = summary ? [groupOf("All passes", null, summary.changes), ...functions] : [];
    this.changed.fire(undefined);
  }

  private async addPage(group: Group): Promise<void> {
    const from = group.next;
    if (!this.shown || from === null) return;
    const page = await this.shown.log.request<PassPage>("ir/passes", {
      revision: this.shown.summary.revision,
      function: group.function,
      changed: !this.showsUnchanged,
      from,
      limit: PAGE_SIZE,
    });
    // Another caller may have added this page meanwhile.
    if (group.next !== from) return;
    group.rows.push(...page.passes.map((pass): PassRow => ({ kind: "pass", group, pass })));
    group.next = page.next;
  }
}
