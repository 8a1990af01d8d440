// The diagram on the screen: what is drawn, which node is current, and which has the keyboard.
import type { Diagram, DiagramNode } from "./diagram";
import { draw } from "./draw";
import { exportSvg } from "./export";
import { type Box, type Layout, layOut } from "./layout";
import { Viewport } from "./viewport";

export type Direction = "up" | "down" | "left" | "right";

interface Drawn {
  subject: string;
  /** Moving the cursor seldom changes the diagram, and then it is not laid out again. */
  key: string;
  diagram: Diagram;
  layout: Layout;
  elements: Map<string, SVGElement>;
}

function centre({ x, y, width, height }: Box): [number, number] {
  return [x + width / 2, y + height / 2];
}

export class Picture {
  readonly viewport: Viewport;
  private drawn: Drawn | undefined;
  private current: string | undefined;
  /** Counts the diagrams, so that a slow layout does not replace a later one. */
  private turn = 0;
  /** The node that the user has folded or expanded, which must not jump away. */
  anchor: string | undefined;

  constructor(
    canvas: SVGSVGElement,
    private readonly scene: SVGGElement,
  ) {
    this.viewport = new Viewport(canvas, scene);
  }

  /** Another `subject` is framed anew. Returns false if a later call has taken over. */
  async show(subject: string, diagram: Diagram, current: string | undefined): Promise<boolean> {
    const turn = ++this.turn;
    const before = this.drawn;
    const key = JSON.stringify(diagram, (name, value: unknown) => (name === "range" ? undefined : value));
    const isSame = key === before?.key;
    const layout = isSame ? before.layout : await layOut(diagram);
    if (turn !== this.turn) return false;
    const focused = this.focused()?.id;
    this.drawn = {
      subject,
      key,
      diagram,
      layout,
      elements: isSame ? before.elements : draw(this.scene, diagram, layout),
    };
    const hasMoved = current !== this.current;
    this.current = current;
    for (const [id, element] of this.drawn.elements) {
      element.classList.toggle("current", id === current);
      if (element.role) element.tabIndex = id === current ? 0 : -1;
    }
    if (subject !== before?.subject) this.viewport.mode = "follow";
    if (!isSame || subject !== before.subject) this.reframe(before?.layout);
    if (hasMoved) this.reveal(current);
    if (!isSame && focused !== undefined) this.focus(this.drawn.elements.has(focused) ? focused : this.anchor);
    if (!isSame) this.anchor = undefined;
    return true;
  }

  clear(): void {
    this.turn++;
    this.drawn = undefined;
    this.scene.replaceChildren();
  }

  reframe(before?: Layout): void {
    if (!this.drawn) return;
    const { layout } = this.drawn;
    const [old, now] = [before, layout].map((each) => each?.boxes.get(this.anchor ?? this.current ?? ""));
    this.viewport.frame(layout, now);
    if (this.viewport.mode === "free" && old && now) this.viewport.hold(old, now);
  }

  node(id: string | undefined): DiagramNode | undefined {
    return this.drawn?.diagram.nodes.find((node) => node.id === id);
  }

  focused(): DiagramNode | undefined {
    return document.activeElement instanceof SVGElement ? this.node(document.activeElement.dataset.id) : undefined;
  }

  /** Gives the keyboard to a node, or else to the current one. */
  focus(id?: string): void {
    const target = this.node(id) ? id : this.current;
    this.drawn?.elements.get(target ?? "")?.focus({ preventScroll: true });
    this.reveal(target);
  }

  mark(matches: ReadonlySet<string>): void {
    for (const [id, element] of this.drawn?.elements ?? []) element.classList.toggle("match", matches.has(id));
  }

  /** Goes to the nearest node on that side, and to one that an edge leads to before any other. */
  step(direction: Direction): void {
    const from = this.focused();
    const start = from && this.drawn?.layout.boxes.get(from.id);
    if (!this.drawn || !from || !start) {
      this.focus();
      return;
    }
    const { diagram, layout } = this.drawn;
    const isVertical = direction === "up" || direction === "down";
    const sign = direction === "up" || direction === "left" ? -1 : 1;
    const linked = new Set(
      diagram.edges.flatMap((edge) => (edge.from === from.id || edge.to === from.id ? [edge.from, edge.to] : [])),
    );
    const candidates = diagram.nodes.flatMap(({ id, action }) => {
      const [x, y] = centre(layout.boxes.get(id) ?? start);
      const [dx, dy] = [x - centre(start)[0], y - centre(start)[1]];
      const [along, across] = isVertical ? [dy * sign, dx] : [dx * sign, dy];
      const distance = isVertical ? along + Math.abs(across) / 4 : along + Math.abs(across) * 4;
      return action && along > 1 ? [{ id, distance, isLinked: isVertical && linked.has(id) }] : [];
    });
    candidates.sort((a, b) => Number(b.isLinked) - Number(a.isLinked) || a.distance - b.distance);
    if (candidates[0]) this.focus(candidates[0].id);
  }

  toSvg(): string | undefined {
    return this.drawn && exportSvg(this.scene, this.drawn.layout);
  }

  private reveal(id: string | undefined): void {
    const box = this.drawn?.layout.boxes.get(id ?? "");
    if (box) this.viewport.reveal(box);
  }
}
