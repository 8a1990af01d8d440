// What graphs are drawn from, and what the panel's two sides tell each other.
import type { Block, Range } from "./protocol";

export interface Line {
  range: Range;
  indent: number;
  /** `type` is that of a semantic token. */
  parts: { text: string; type?: string }[];
  error: string | null;
}

export interface FlowBlock extends Block {
  reachable: boolean;
  successors: number[];
  predecessors: number[];
  edges: { to: number; label: string | null }[];
  immediateDominator: number | null;
  immediatePostDominator: number | null;
  dominatorChildren: number;
  postDominatorChildren: number;
  loop: number | null;
  error: string | null;
  lines?: Line[];
  omittedLines?: number;
}

export interface Loop {
  header: number;
  depth: number;
  parent: number | null;
  blockCount: number;
}

export interface ControlFlow {
  function: string;
  demangled?: string;
  range: Range;
  current: number;
  blockCount: number;
  truncated: boolean;
  /** In reverse postorder, then the unreachable ones. */
  blocks: FlowBlock[];
  loops: Loop[];
  matches?: Block[];
}

export interface DataNode {
  id: number;
  argument: boolean;
  selectionRange: Range;
  line: Line;
  omittedSources: number;
  omittedUses: number;
}

export interface DataFlow {
  /** The one at the cursor first. */
  nodes: DataNode[];
  edges: { from: number; to: number; kind: "operand" | "memory" | "region" }[];
}

export type BlockView = "cfg" | "dominators" | "post-dominators";
export type View = BlockView | "data";

/** What the user has chosen in the panel. */
export interface Wishes {
  view: View;
  instructions: boolean;
  search: string;
}

export type Graph = { type: "blocks"; view: BlockView; flow: ControlFlow } | { type: "data"; flow: DataFlow };

/** From the extension to the graph's script. */
export type ToGraph = Graph | { type: "notice"; text: string };

/** From the graph's script to the extension. A `target` is a block's index, or the id of a node of the data flow. */
export type FromGraph =
  | { type: "wishes"; wishes: Wishes }
  | { type: "reveal"; range: Range; keepFocus: boolean }
  | { type: "expand"; target: number }
  | { type: "save"; svg: string };
