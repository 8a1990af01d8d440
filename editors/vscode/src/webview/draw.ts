// Draws a diagram that is laid out, as SVG. The user's text only ever becomes text nodes.
import type { Line } from "../graphProtocol";
import type { Diagram, DiagramGroup, DiagramNode } from "./diagram";
import { type Box, type Layout, omissionOf, PADDING, type Point, TITLE_HEIGHT, titleOf } from "./layout";
import { LINE_HEIGHT, partsToShow, textOf, widthOf } from "./text";

export const SVG = "http://www.w3.org/2000/svg";

const CORNER = 6;
const ARROW = { length: 8, halfWidth: 4 };

export function element(parent: Element, tag: string, attributes: Record<string, string | number> = {}): SVGElement {
  const child = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, String(value));
  return parent.appendChild(child);
}

function drawLine(parent: Element, line: Line, index: number, top: number, width: number): void {
  const row = element(parent, "g", { class: "line", "data-line": index });
  const y = top + index * LINE_HEIGHT;
  row.classList.toggle("error", line.error !== null);
  element(row, "title").textContent = line.error ?? textOf(line.parts);
  element(row, "rect", { x: 1, y, width: width - 2, height: LINE_HEIGHT });
  const text = element(row, "text", { x: PADDING, y: y + LINE_HEIGHT / 2 });
  for (const part of partsToShow(line))
    element(text, "tspan", part.type ? { class: part.type } : {}).textContent = part.text;
}

function drawNode(scene: Element, node: DiagramNode, { x, y, width, height }: Box): SVGElement {
  const kind = { block: "node", value: "node value", loop: "node folded", more: "more", exit: "exit" }[node.kind];
  const group = element(scene, "g", { class: kind, transform: `translate(${x} ${y})`, "data-id": node.id });
  group.classList.toggle("unreachable", node.unreachable === true);
  group.classList.toggle("error", Boolean(node.error));
  if (node.action) {
    group.tabIndex = -1;
    group.role = "button";
  }
  const hints = { reveal: "", expand: "click to show them", fold: "click to unfold" };
  const notes = [node.title, node.unreachable && "unreachable", node.error, node.action && hints[node.action.type]];
  element(group, "title").textContent = notes.filter(Boolean).join(", ");
  element(group, "rect", { class: "frame", width, height, rx: node.kind === "more" ? height / 2 : 5 });
  const top = node.title ? TITLE_HEIGHT : 0;
  if (node.title) {
    element(group, "rect", { class: "heading", width, height: TITLE_HEIGHT, rx: 5 });
    element(group, "text", { class: "title", x: width / 2, y: TITLE_HEIGHT / 2 }).textContent = titleOf(node);
  }
  for (const [index, line] of node.lines.entries()) drawLine(group, line, index, top + PADDING / 2, width);
  if (node.omittedLines) {
    const below = top + PADDING / 2 + (node.lines.length + 0.5) * LINE_HEIGHT;
    element(group, "text", { class: "omission", x: PADDING, y: below }).textContent = omissionOf(node);
  }
  if (node.error) {
    element(group, "circle", { class: "badge", cx: width - 1, cy: 1, r: 7 });
    element(group, "path", { class: "cross", d: `M${width - 4} -2l6 6m0 -6l-6 6` });
  }
  return group;
}

/** Of the places along the top that no edge crosses, the first that has room for the title. */
function freeLeft(box: Box, width: number, routes: Layout["routes"]): number {
  const y = box.y + TITLE_HEIGHT / 2;
  const crossings = routes
    .flatMap(({ points }) => points.filter((point, i) => (point.y - y) * ((points[i + 1] ?? point).y - y) < 0))
    .map(({ x }) => x);
  const starts = [box.x + 2, ...crossings.filter((x) => x > box.x).map((x) => x + 2)].sort((a, b) => a - b);
  const fits = (left: number): boolean =>
    left + width <= box.x + box.width && !crossings.some((x) => x > left && x < left + width);
  return starts.find(fits) ?? box.x + 2;
}

function drawGroupTitle(scene: Element, group: DiagramGroup, box: Box, routes: Layout["routes"]): SVGElement {
  const width = widthOf(titleOf(group), "label") + PADDING;
  const place = `translate(${freeLeft(box, width, routes)} ${box.y + 3})`;
  const title = element(scene, "g", { class: "fold", transform: place, "data-id": group.id, role: "button" });
  element(title, "title").textContent = "Click to fold";
  element(title, "rect", { width, height: LINE_HEIGHT + 2, rx: 4 });
  element(title, "text", { x: PADDING / 2, y: LINE_HEIGHT / 2 + 1 }).textContent = titleOf(group);
  return title;
}

/** The point that lies `distance` from `from`, but no more than half the way to `to`. */
function towards(from: Point, to: Point, distance: number): Point {
  const share = Math.min(distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1), 0.5);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function roundedPath(points: Point[]): string {
  const steps = points.map((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    const [start, end] = [towards(point, before, CORNER), towards(point, after, CORNER)];
    return `L${start.x} ${start.y}Q${point.x} ${point.y} ${end.x} ${end.y}`;
  });
  return steps.join("");
}

function drawEdge(scene: Element, { edge, points, label }: Layout["routes"][number]): void {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return;
  const classes = ["edge", edge.style, edge.back && "back"].filter(Boolean).join(" ");
  const group = element(scene, "g", { class: classes, "data-from": edge.from, "data-to": edge.to });
  element(group, "path", { class: "route", d: roundedPath(points) });
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  element(group, "path", {
    class: "arrow",
    d: `M0 0l${-ARROW.length} ${ARROW.halfWidth}v${-2 * ARROW.halfWidth}z`,
    transform: `translate(${tip.x} ${tip.y}) rotate(${angle})`,
  });
  if (label) element(group, "text", { x: label.x + 1, y: label.y + label.height / 2 }).textContent = edge.label ?? "";
}

/** Returns the element of each node. */
export function draw(scene: Element, diagram: Diagram, layout: Layout): Map<string, SVGElement> {
  scene.replaceChildren();
  const placed = <T extends { id: string }>(items: T[]): [T, Box][] =>
    items.flatMap((item) => {
      const box = layout.boxes.get(item.id);
      return box ? [[item, box]] : [];
    });
  for (const [, box] of placed(diagram.groups)) element(scene, "rect", { class: "group", ...box, rx: 8 });
  for (const route of layout.routes) drawEdge(scene, route);
  for (const [group, box] of placed(diagram.groups)) drawGroupTitle(scene, group, box, layout.routes);
  return new Map(placed(diagram.nodes).map(([node, box]) => [node.id, drawNode(scene, node, box)]));
}
