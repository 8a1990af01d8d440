// Turns the server's control flow into the nodes and edges of one of the three views.
import type { ControlFlow, FlowBlock } from "../protocol";

export type View = "flow" | "dominators" | "postDominators";

export interface DiagramNode {
  /** A block's index, or EXIT. */
  id: number;
  label: string;
  unreachable: boolean;
  /** Some of its neighbours are left out. */
  cut: boolean;
}

export interface DiagramEdge {
  from: number;
  to: number;
  back: boolean;
  unreachable: boolean;
}

export interface Diagram {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}

/** The root that joins a post-dominator forest. It is no block. */
export const EXIT = -1;

function flowEdges(flow: ControlFlow): DiagramEdge[] {
  // In reverse postorder, an edge that does not lead onwards closes a cycle, reducible or not.
  const order = new Map(flow.blocks.map((block, position) => [block.index, position]));
  return flow.blocks.flatMap((block, position) =>
    [...new Set(block.successors)].map((to) => ({
      from: block.index,
      to,
      back: block.reachable && (order.get(to) ?? Infinity) <= position,
      unreachable: !block.reachable,
    })),
  );
}

function treeEdges(flow: ControlFlow, parentOf: (block: FlowBlock) => number | null): DiagramEdge[] {
  return flow.blocks.flatMap((block) => {
    const from = parentOf(block);
    return from === null ? [] : [{ from, to: block.index, back: false, unreachable: !block.reachable }];
  });
}

export function diagramOf(flow: ControlFlow, view: View): Diagram {
  const isRoot = (block: FlowBlock): boolean => block.reachable && block.immediatePostDominator === null;
  const joined = view === "postDominators" && flow.blocks.filter(isRoot).length > 1;
  const edges =
    view === "flow"
      ? flowEdges(flow)
      : treeEdges(flow, (block) =>
          view === "dominators"
            ? block.immediateDominator
            : joined && isRoot(block)
              ? EXIT
              : block.immediatePostDominator,
        );
  const present = new Set([EXIT, ...flow.blocks.map((block) => block.index)]);
  const nodes = flow.blocks.map((block) => ({
    id: block.index,
    label: block.name,
    unreachable: !block.reachable,
    cut: [...block.successors, ...block.predecessors].some((index) => !present.has(index)),
  }));
  if (joined) nodes.unshift({ id: EXIT, label: "(exit)", unreachable: false, cut: false });
  return { nodes, edges: edges.filter(({ from, to }) => present.has(from) && present.has(to)) };
}
