// Places a diagram's nodes, groups and edges, with ELK's layered algorithm. It leads edges around nodes.
import ELK, { type ElkExtendedEdge, type ElkNode, type ElkShape, type LayoutOptions } from "elkjs/lib/elk.bundled.js";
import type { Diagram, DiagramEdge, DiagramNode } from "./diagram";
import { LINE_HEIGHT, partsToShow, shortened, textOf, widthOf } from "./text";

export interface Point {
  x: number;
  y: number;
}

/** The point is the top left corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Of nodes and groups. */
  boxes: Map<string, Box>;
  routes: { edge: DiagramEdge; points: Point[]; label?: Box }[];
}

export const PADDING = 10;
export const TITLE_HEIGHT = 26;
const LONGEST_TITLE = 48;
const MOST_CHILDREN_IN_A_ROW = 6;

const SPACING: LayoutOptions = {
  "elk.spacing.nodeNode": "24",
  "elk.spacing.edgeNode": "14",
  "elk.spacing.edgeEdge": "12",
  "elk.spacing.edgeLabel": "3",
  "elk.spacing.nodeSelfLoop": "16",
  "elk.layered.spacing.nodeNodeBetweenLayers": "16",
  "elk.layered.spacing.edgeNodeBetweenLayers": "12",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "8",
  "elk.layered.edgeLabels.sideSelection": "ALWAYS_DOWN",
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
};

const elk = new ELK();

export function titleOf(node: { title: string }): string {
  return shortened(node.title, LONGEST_TITLE);
}

export function omissionOf(node: DiagramNode): string {
  return node.omittedLines ? `… ${node.omittedLines.toLocaleString("en")} more` : "";
}

function sizeOf(node: DiagramNode): { width: number; height: number } {
  const lines = [...node.lines.map((line) => textOf(partsToShow(line))), omissionOf(node)].filter(Boolean);
  const widest = Math.max(widthOf(titleOf(node), "title"), ...lines.map((line) => widthOf(line, "line")));
  const body = lines.length ? lines.length * LINE_HEIGHT + PADDING : 0;
  return { width: Math.max(widest + 2 * PADDING, 56), height: (node.title ? TITLE_HEIGHT : 0) + body };
}

/** Names are wide, so a row of many children would push their parent out of sight. Such a tree grows to the right. */
function directionOf({ tree, edges }: Diagram): string {
  const children = new Map<string, number>();
  for (const { from } of edges) children.set(from, (children.get(from) ?? 0) + 1);
  return tree && Math.max(0, ...children.values()) > MOST_CHILDREN_IN_A_ROW ? "RIGHT" : "DOWN";
}

/** A back edge is laid out reversed, so that a loop's header stays above its body. */
function elkEdge(edge: DiagramEdge, position: number): ElkExtendedEdge {
  const [upper, lower] = edge.back ? [edge.to, edge.from] : [edge.from, edge.to];
  // Only a label in the centre gets room of its own. At an end, the neighbouring edges would cross it.
  const layoutOptions = {
    "elk.edgeLabels.placement": "CENTER",
    "elk.layered.edgeLabels.centerLabelPlacementStrategy": edge.back ? "HEAD_LAYER" : "TAIL_LAYER",
  };
  const labels = edge.label
    ? [{ text: edge.label, width: widthOf(edge.label, "label") + 2, height: 13, layoutOptions }]
    : [];
  return { id: `edge ${position}`, sources: [upper], targets: [lower], labels };
}

function elkGraph(diagram: Diagram): ElkNode {
  const root: ElkNode = {
    id: "root",
    children: [],
    edges: diagram.edges.map(elkEdge),
    layoutOptions: {
      ...SPACING,
      "elk.algorithm": "layered",
      "elk.direction": directionOf(diagram),
      "elk.hierarchyHandling": "INCLUDE_CHILDREN",
      "elk.padding": "[top=16,left=16,bottom=16,right=16]",
      "elk.json.shapeCoords": "ROOT",
      "elk.json.edgeCoords": "ROOT",
      ...(diagram.groups.length ? {} : { "elk.layered.considerModelOrder.strategy": "NODES_AND_EDGES" }),
    },
  };
  const holders = new Map<string | undefined, ElkNode>([[undefined, root]]);
  for (const group of diagram.groups) {
    const layoutOptions = {
      ...SPACING,
      "elk.padding": `[top=${TITLE_HEIGHT},left=12,bottom=12,right=12]`,
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
      "elk.nodeSize.minimum": `(${widthOf(titleOf(group), "label") + 2 * PADDING},0)`,
    };
    const holder = { id: group.id, children: [], layoutOptions };
    holders.get(group.parent)?.children?.push(holder);
    holders.set(group.id, holder);
  }
  for (const node of diagram.nodes) holders.get(node.group)?.children?.push({ id: node.id, ...sizeOf(node) });
  return root;
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: ElkShape): Box {
  return { x, y, width, height };
}

export async function layOut(diagram: Diagram): Promise<Layout> {
  const root = await elk.layout(elkGraph(diagram));
  const boxes = new Map<string, Box>();
  const pending = [...(root.children ?? [])];
  for (const node of pending) {
    boxes.set(node.id, boxOf(node));
    pending.push(...(node.children ?? []));
  }
  const routes = diagram.edges.map((edge, position) => {
    const { sections = [], labels = [] } = root.edges?.[position] ?? {};
    const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]);
    return { edge, points: edge.back ? points.toReversed() : points, label: labels[0] && boxOf(labels[0]) };
  });
  return { ...boxOf(root), boxes, routes };
}
