// Turns the server's data flow into a diagram.
import type { DataFlow, DataNode } from "../graphProtocol";
import { addMore, type Diagram } from "./diagram";

/** The edges that close a cycle, in a walk that starts with what comes first in the text. */
function backEdges({ nodes, edges }: DataFlow): Set<DataFlow["edges"][number]> {
  const back = new Set<DataFlow["edges"][number]>();
  const states = new Map<number, "open" | "done">();
  const visit = (node: number): void => {
    if (states.has(node)) return;
    states.set(node, "open");
    for (const edge of edges.filter(({ from }) => from === node)) {
      if (states.get(edge.to) === "open") back.add(edge);
      visit(edge.to);
    }
    states.set(node, "done");
  };
  for (const [position] of [...nodes.entries()].sort(([, a], [, b]) => a.id - b.id)) visit(position);
  return back;
}

export function dataNodeId(node: DataNode | undefined): string {
  return String(node?.id);
}

export function dataDiagram(flow: DataFlow): Diagram {
  const back = backEdges(flow);
  const diagram: Diagram = {
    nodes: flow.nodes
      .toSorted((a, b) => a.id - b.id)
      .map((node) => ({
        id: dataNodeId(node),
        kind: "value",
        title: "",
        lines: [node.line],
        error: node.line.error,
        action: { type: "reveal", range: node.selectionRange },
      })),
    edges: flow.edges.map((edge) => ({
      from: dataNodeId(flow.nodes[edge.from]),
      to: dataNodeId(flow.nodes[edge.to]),
      back: back.has(edge),
      ...(edge.kind === "operand" ? {} : { label: edge.kind, style: "faint" }),
    })),
    groups: [],
    tree: false,
  };
  for (const node of flow.nodes) {
    const owner = { id: dataNodeId(node), target: node.id };
    addMore(diagram, owner, "before", { count: node.omittedSources });
    addMore(diagram, owner, "after", { count: node.omittedUses });
  }
  return diagram;
}
