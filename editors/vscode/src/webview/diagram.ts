// Turns the server's control flow into the nodes and edges of one of the three views.
import type { ControlFlow, FlowBlock, View } from "../protocol";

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
  tree: boolean;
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
  const inTextOrder = flow.blocks.toSorted((a, b) => a.index - b.index);
  return inTextOrder.flatMap((block) => {
    const from = parentOf(block);
    return from === null ? [] : [{ from, to: block.index, back: false, unreachable: !block.reachable }];
  });
}

/** The blocks that only the exit post-dominates. Those in an endless loop have no post-dominator either. */
function belowExit(flow: ControlFlow): Set<number> {
  const blocks = new Map(flow.blocks.map((block) => [block.index, block]));
  const leaves = ({ successors }: FlowBlock): boolean =>
    successors.length === 0 || successors.some((index) => !blocks.has(index));
  const leaving = new Set(flow.blocks.filter(leaves).map((block) => block.index));
  for (const index of leaving) for (const from of blocks.get(index)?.predecessors ?? []) leaving.add(from);
  return new Set([...leaving].filter((index) => blocks.get(index)?.immediatePostDominator === null));
}

function edgesOf(flow: ControlFlow, view: View): DiagramEdge[] {
  if (view === "cfg") return flowEdges(flow);
  if (view === "dominators") return treeEdges(flow, (block) => block.immediateDominator);
  const roots = belowExit(flow);
  return treeEdges(flow, (block) => (roots.size > 1 && roots.has(block.index) ? EXIT : block.immediatePostDominator));
}

export function diagramOf(flow: ControlFlow, view: View): Diagram {
  const edges = edgesOf(flow, view);
  const present = new Set([EXIT, ...flow.blocks.map((block) => block.index)]);
  const neighbours = (block: FlowBlock): (number | null)[] =>
    view === "cfg"
      ? [...block.successors, ...block.predecessors]
      : [view === "dominators" ? block.immediateDominator : block.immediatePostDominator];
  const nodes = flow.blocks.map((block) => ({
    id: block.index,
    label: block.name,
    unreachable: !block.reachable,
    cut: neighbours(block).some((index) => index !== null && !present.has(index)),
  }));
  if (edges.some(({ from }) => from === EXIT))
    nodes.unshift({ id: EXIT, label: "(exit)", unreachable: false, cut: false });
  return { nodes, edges: edges.filter(({ from, to }) => present.has(from) && present.has(to)), tree: view !== "cfg" };
}
