// Lays a diagram out with dagre and draws it as SVG. Names only ever become text nodes.
import { graphlib, layout } from "@dagrejs/dagre";
import { curveBasis, line } from "d3-shape";
import { type Diagram, type DiagramEdge, type DiagramNode, EXIT } from "./diagram";

export interface Box {
  /** The centre. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Drawing {
  width: number;
  height: number;
  nodes: Map<number, { box: Box; element: SVGElement }>;
}

interface Point {
  x: number;
  y: number;
}

// The character's width goes with the font size in graph.css.
const CHARACTER_WIDTH = 8;
const NODE_HEIGHT = 30;
const NODE_PADDING = 28;
const LABEL_LIMIT = 32;
const LOOP_REACH = 30;
const MOST_CHILDREN_IN_A_ROW = 6;

const curve = line<Point>(
  (point) => point.x,
  (point) => point.y,
).curve(curveBasis);

function element(parent: Element, tag: string, attributes: Record<string, string | number> = {}): SVGElement {
  const child = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, String(value));
  return parent.appendChild(child);
}

function caption(node: DiagramNode): string {
  const label = node.label.length > LABEL_LIMIT ? `${node.label.slice(0, LABEL_LIMIT - 1)}…` : node.label;
  return node.cut ? `${label} ⋯` : label;
}

function drawNode(scene: Element, node: DiagramNode, { x, y, width, height }: Box): SVGElement {
  const group = element(scene, "g", { class: node.id === EXIT ? "exit" : "node", transform: `translate(${x} ${y})` });
  group.classList.toggle("unreachable", node.unreachable);
  if (node.id !== EXIT) {
    group.dataset.block = String(node.id);
    group.tabIndex = 0;
    group.role = "button";
  }
  const notes = [node.unreachable && "unreachable", node.cut && "has neighbours that are not shown"];
  element(group, "title").textContent = [node.label, ...notes].filter(Boolean).join(", ");
  element(group, "rect", { x: -width / 2, y: -height / 2, width, height, rx: 5 });
  element(group, "text").textContent = caption(node);
  return group;
}

function drawEdge(scene: Element, edge: DiagramEdge, points: Point[]): void {
  const path = element(scene, "path", { class: "edge", d: curve(points) ?? "" });
  path.classList.toggle("back", edge.back);
  path.classList.toggle("unreachable", edge.unreachable);
}

function selfLoop({ x, y, width, height }: Box): Point[] {
  const side = x + width / 2;
  return [
    { x: side, y: y + height / 4 },
    { x: side + LOOP_REACH * 0.8, y: y + height * 0.6 },
    { x: side + LOOP_REACH * 0.8, y: y - height * 0.6 },
    { x: side, y: y - height / 4 },
  ];
}

/** Names are wide, so a row of many children would push their parent out of sight. Such a tree grows to the right. */
function spacing({ tree, edges }: Diagram): { rankdir: "LR" | "TB"; nodesep: number } {
  const children = new Map<number, number>();
  for (const { from } of edges) children.set(from, (children.get(from) ?? 0) + 1);
  const bushy = tree && Math.max(0, ...children.values()) > MOST_CHILDREN_IN_A_ROW;
  return bushy ? { rankdir: "LR", nodesep: 8 } : { rankdir: "TB", nodesep: 36 };
}

export function draw(scene: Element, diagram: Diagram): Drawing {
  const size = { ...spacing(diagram), ranksep: 40, edgesep: 24, marginx: LOOP_REACH, marginy: 16, width: 0, height: 0 };
  const graph = new graphlib.Graph({ multigraph: true }).setGraph(size);
  const boxes = new Map<number, Box>();
  for (const node of diagram.nodes) {
    const box = { x: 0, y: 0, width: caption(node).length * CHARACTER_WIDTH + NODE_PADDING, height: NODE_HEIGHT };
    boxes.set(node.id, box);
    graph.setNode(String(node.id), box);
  }
  // A back edge is laid out reversed, so that a loop's header stays above its body.
  const routes = diagram.edges.map((edge, position) => {
    const route = { points: [] as Point[], weight: edge.back ? 1 : 2 };
    const [upper, lower] = edge.back ? [edge.to, edge.from] : [edge.from, edge.to];
    if (upper !== lower) graph.setEdge(String(upper), String(lower), route, String(position));
    return { edge, route };
  });
  // A tree has no crossings to remove, so its children keep their order.
  layout(graph, { disableOptimalOrderHeuristic: diagram.tree });

  scene.replaceChildren();
  for (const { edge, route } of routes) {
    const looped = edge.from === edge.to ? boxes.get(edge.from) : undefined;
    drawEdge(scene, edge, looped ? selfLoop(looped) : edge.back ? route.points.toReversed() : route.points);
  }
  const nodes: Drawing["nodes"] = new Map();
  for (const node of diagram.nodes) {
    const box = boxes.get(node.id);
    if (box) nodes.set(node.id, { box, element: drawNode(scene, node, box) });
  }
  return { width: size.width, height: size.height, nodes };
}
