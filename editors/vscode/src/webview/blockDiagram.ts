// Turns the server's control flow into the diagram of the blocks, or of one of their trees.
import type { BlockView, ControlFlow, FlowBlock, Loop } from "../graphProtocol";
import { addMore, counted, type Diagram, type DiagramEdge, type DiagramNode } from "./diagram";

const MOST_LABELS = 4;

function blockNode(block: FlowBlock): DiagramNode {
  return {
    id: String(block.index),
    kind: "block",
    title: block.name,
    lines: block.lines ?? [],
    omittedLines: block.omittedLines,
    unreachable: !block.reachable,
    error: block.error,
    action: { type: "reveal", range: block.selectionRange },
  };
}

/** By name, which outlasts an edit above the loop. */
function loopId(flow: ControlFlow, loop: Loop): string {
  return `loop ${flow.blocks.find((block) => block.index === loop.header)?.name ?? loop.header}`;
}

/** The loops around a block, the outermost first. */
function loopsAround(flow: ControlFlow, block: FlowBlock): Loop[] {
  const loops: Loop[] = [];
  for (let loop = flow.loops[block.loop ?? -1]; loop; loop = flow.loops[loop.parent ?? -1]) loops.unshift(loop);
  return loops;
}

/** For each block, the id of its own node or of the folded loop that stands for it. */
export function nodeIds(flow: ControlFlow, view: BlockView, folded: ReadonlySet<string>): Map<number, string> {
  const idOf = (block: FlowBlock): string => {
    const loops = view === "cfg" && folded.size ? loopsAround(flow, block) : [];
    return loops.map((loop) => loopId(flow, loop)).find((id) => folded.has(id)) ?? String(block.index);
  };
  return new Map(flow.blocks.map((block) => [block.index, idOf(block)]));
}

function joinLabels(labels: (string | null)[]): string {
  const distinct = [...new Set(labels.filter((label) => label !== null))];
  const rest = distinct.length - MOST_LABELS;
  return rest > 1 ? `${distinct.slice(0, MOST_LABELS).join(", ")} and ${rest} more` : distinct.join(", ");
}

function addLoopsAndBlocks(diagram: Diagram, flow: ControlFlow, ids: Map<number, string>): void {
  const added = new Set<string>();
  for (const block of flow.blocks) {
    const id = ids.get(block.index);
    let group: string | undefined;
    for (const loop of loopsAround(flow, block)) {
      const own = loopId(flow, loop);
      const isNamed = flow.blocks.some(({ index }) => index === loop.header);
      const title = `${isNamed ? own : "loop"} · ${counted(loop.blockCount, "block")}`;
      if (own === id) {
        const error = flow.blocks.find((other) => other.error && ids.get(other.index) === id)?.error;
        if (!added.has(id))
          diagram.nodes.push({
            id,
            kind: "loop",
            title: `▸ ${title}`,
            lines: [],
            group,
            error,
            action: { type: "fold" },
          });
        added.add(id);
        break;
      }
      if (!added.has(own)) diagram.groups.push({ id: own, title: `▾ ${title}`, parent: group });
      added.add(own);
      group = own;
    }
    if (id === String(block.index)) diagram.nodes.push({ ...blockNode(block), group });
  }
}

function styleOf(label: string, block: FlowBlock): DiagramEdge["style"] {
  if (!block.reachable) return "faint";
  return label === "true" || label === "false" || label === "unwind" ? label : undefined;
}

function addBranches(diagram: Diagram, flow: ControlFlow, ids: Map<number, string>): void {
  // In reverse postorder, an edge that does not lead onwards closes a cycle, reducible or not.
  const order = new Map(flow.blocks.map((block, position) => [block.index, position]));
  const drawn = new Set<string>();
  for (const [position, block] of flow.blocks.entries()) {
    const from = ids.get(block.index) ?? "";
    const isFolded = from !== String(block.index);
    const labelTo = (wanted: (to: number) => boolean): string =>
      isFolded ? "" : joinLabels(block.edges.filter(({ to }) => wanted(to)).map(({ label }) => label));
    for (const successor of block.successors) {
      const to = ids.get(successor);
      if (to === undefined || (isFolded && to === from) || drawn.has(`${from} ${to}`)) continue;
      drawn.add(`${from} ${to}`);
      const label = labelTo((index) => ids.get(index) === to);
      const back = block.reachable && (order.get(successor) ?? Infinity) <= position;
      diagram.edges.push({ from, to, label, back, style: styleOf(label, block) });
    }
    const isOmitted = (index: number): boolean => !ids.has(index);
    for (const [side, neighbours] of [
      ["before", block.predecessors],
      ["after", block.successors],
    ] as const) {
      const count = drawn.has(`${side} ${from}`) ? 0 : neighbours.filter(isOmitted).length;
      if (count) drawn.add(`${side} ${from}`);
      addMore(diagram, { id: from, target: block.index }, side, {
        count,
        label: side === "after" ? labelTo(isOmitted) : "",
      });
    }
  }
}

function treeDiagram(flow: ControlFlow, post: boolean): Diagram {
  const blocks = flow.blocks.toSorted((a, b) => a.index - b.index);
  const diagram: Diagram = { nodes: blocks.map(blockNode), edges: [], groups: [], tree: true };
  const parentOf = (block: FlowBlock): number | null =>
    post ? block.immediatePostDominator : block.immediateDominator;
  const shown = new Set(blocks.map((block) => block.index));
  for (const block of blocks) {
    const node = { id: String(block.index), target: block.index };
    const parent = parentOf(block);
    if (parent !== null && shown.has(parent))
      diagram.edges.push({ from: String(parent), to: node.id, style: block.reachable ? undefined : "faint" });
    else if (parent !== null) addMore(diagram, node, "before", { count: 1 });
    const children = post ? block.postDominatorChildren : block.dominatorChildren;
    addMore(diagram, node, "after", {
      count: children - blocks.filter((other) => parentOf(other) === block.index).length,
    });
  }
  // Exits and endless loops hang from one root, which is no block.
  const roots = post ? blocks.filter((block) => parentOf(block) === null) : [];
  if (roots.length > 1 || roots[0]?.successors.length) {
    diagram.nodes.unshift({ id: "exit", kind: "exit", title: "(exit)", lines: [] });
    diagram.edges.unshift(...roots.map((block) => ({ from: "exit", to: String(block.index) })));
  }
  return diagram;
}

export function blockDiagram(flow: ControlFlow, view: BlockView, ids: Map<number, string>): Diagram {
  if (view !== "cfg") return treeDiagram(flow, view === "post-dominators");
  const diagram: Diagram = { nodes: [], edges: [], groups: [], tree: false };
  addLoopsAndBlocks(diagram, flow, ids);
  addBranches(diagram, flow, ids);
  return diagram;
}
