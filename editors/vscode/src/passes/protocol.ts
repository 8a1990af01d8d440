// The answers to the requests about a pass log, and how a pass is worded. docs/passes.md describes them.

export type Side = "before" | "after";

export interface Pass {
  snapshot: number;
  pass: string;
  scope: string | null;
  function: string | null;
  change: "none" | "numbers" | "code" | null;
  added: number;
  removed: number;
  note: string | null;
}

export interface LogSummary {
  revision: string;
  changes: number;
  functionCount: number;
  functions: { name: string; readableName: string | null; changes: number }[];
}

export interface PassPage {
  passes: Pass[];
  next: number | null;
}

export interface PassDiff {
  pass: Pass;
  revision: string;
  function: string | null;
  language: string;
  before: string;
  after: string;
  focus: { side: Side; line: number };
}

export interface HistoryEvent {
  kind: "first-seen" | "introduced" | "changed" | "moved" | "replaced" | "kept" | "removed" | "last-seen";
  sure: boolean;
  origin: boolean;
  pass: Pass;
  function: string | null;
  logLine: number;
  text: string | null;
}

export interface FirstError {
  pass: Pass;
  line: number;
  message: string;
}

/** The parameters that choose a diff. */
export interface Place {
  snapshot?: number;
  logLine?: number;
  function?: string | null;
  revision?: string;
}

export function titleOf(pass: Pass): string {
  const subject = pass.scope ?? pass.function;
  return subject ? `${pass.pass} on ${subject}` : pass.pass;
}

export function sizeOf(pass: Pass): string {
  if (pass.added > 0 || pass.removed > 0) return `+${pass.added} −${pass.removed}`;
  return pass.change ? { none: "unchanged", numbers: "renumbered", code: "changed" }[pass.change] : "no verdict";
}

const VERBS: Record<HistoryEvent["kind"], string> = {
  "first-seen": "First seen at",
  introduced: "Introduced by",
  changed: "Changed by",
  moved: "Moved by",
  replaced: "Replaced by",
  kept: "Kept by",
  removed: "Removed by",
  "last-seen": "Last seen at",
};

export function describe(event: HistoryEvent): string {
  return `${VERBS[event.kind]} ${titleOf(event.pass)}${event.sure ? "" : " (unsure)"}`;
}
