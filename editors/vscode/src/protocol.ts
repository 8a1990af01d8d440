// The answers to the server's own requests. Shared with the graph's script, so it imports nothing.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Block {
  index: number;
  name: string;
  range: Range;
  selectionRange: Range;
}

export interface DominanceSide {
  immediate: Block | null;
  dominated: Block[];
}

export interface Dominance {
  block: Block;
  reachable: boolean;
  dominance: DominanceSide;
  postDominance: DominanceSide;
}

export interface FlowBlock extends Block {
  reachable: boolean;
  successors: number[];
  predecessors: number[];
  immediateDominator: number | null;
  immediatePostDominator: number | null;
}

export type View = "cfg" | "dominators" | "post-dominators";

export interface ControlFlow {
  function: string;
  current: number;
  blockCount: number;
  truncated: boolean;
  /** In reverse postorder, then the unreachable ones. */
  blocks: FlowBlock[];
  loops: { header: number; backEdges: [number, number][] }[];
}

export interface Snapshot {
  title: string;
  range: Range;
  unchanged: boolean;
  previous: number | null;
  previousRange: Range | null;
}

/** From the extension to the graph's script. */
export type ToGraph = { type: "flow"; view: View; flow: ControlFlow } | { type: "notice"; text: string };

/** From the graph's script to the extension. */
export type FromGraph = { type: "view"; view: View } | { type: "reveal"; block: number };

/** The parameters of the notification `ir/importOutdated`. */
export interface ImportOutdated {
  folder: string;
  source: string;
}
