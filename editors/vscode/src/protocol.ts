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

/** The parameters of the notification `ir/importOutdated`. */
export interface ImportOutdated {
  folder: string;
  source: string;
}
