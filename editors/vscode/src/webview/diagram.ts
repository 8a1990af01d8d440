// What the panel draws, whichever view it shows.
import type { Line } from "../graphProtocol";
import type { Range } from "../protocol";

export type Action = { type: "reveal"; range: Range } | { type: "expand"; target: number } | { type: "fold" };

export interface DiagramNode {
  id: string;
  /** "more" stands for neighbours that are left out, and "loop" for a loop that is folded. */
  kind: "block" | "value" | "more" | "loop" | "exit";
  title: string;
  lines: Line[];
  omittedLines?: number;
  /** The innermost that holds it. */
  group?: string;
  unreachable?: boolean;
  error?: string | null;
  action?: Action;
}

export interface DiagramEdge {
  from: string;
  to: string;
  label?: string;
  /** It closes a cycle, and so is drawn upwards. */
  back?: boolean;
  style?: "true" | "false" | "unwind" | "faint";
}

export interface DiagramGroup {
  id: string;
  title: string;
  parent?: string;
}

export interface Diagram {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
  /** Outer ones before those inside them. */
  groups: DiagramGroup[];
  tree: boolean;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Adds a node for neighbours that are left out, so that `node` looks like no end of the graph. */
export function addMore(
  diagram: Diagram,
  node: { id: string; target: number },
  side: "before" | "after",
  more: { count: number; label?: string },
): void {
  if (more.count <= 0) return;
  const id = `${side} ${node.id}`;
  const title = `+ ${more.count.toLocaleString("en")} more`;
  diagram.nodes.push({ id, kind: "more", title, lines: [], action: { type: "expand", target: node.target } });
  const [from, to] = side === "before" ? [id, node.id] : [node.id, id];
  diagram.edges.push({ from, to, label: more.label, style: "faint" });
}
