// The graph panel's script: shows what ../graphPanel.ts sends, and reports clicks.
import type { ControlFlow, FromGraph, ToGraph, View } from "../protocol";
import { diagramOf } from "./diagram";
import { draw, type Drawing } from "./draw";
import { Viewport } from "./viewport";

function find<T extends Element>(selector: string, type: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page lacks ${selector}`);
  return found;
}

const host = acquireVsCodeApi<View>();
const canvas = find("#canvas", SVGSVGElement);
const scene = find("#scene", SVGGElement);
const status = find("#status", HTMLElement);
const tabs = document.querySelectorAll<HTMLElement>("[data-view]");
const viewport = new Viewport(canvas, scene);

let flow: ControlFlow | undefined;
/** Moving the cursor seldom changes the diagram, and then it is not laid out again. */
let drawn: { subject: string; diagram: string; drawing: Drawing } | undefined;

function send(message: FromGraph): void {
  host.postMessage(message);
}

function summary({ function: name, blocks, blockCount, truncated }: ControlFlow): string {
  const count = `${blockCount.toLocaleString("en")} block${blockCount === 1 ? "" : "s"}`;
  return [name, truncated ? `the ${blocks.length} nearest of ${count}` : count].filter(Boolean).join(" · ");
}

/** The extension answers with the blocks to draw, since each view has its own neighbourhood. */
function choose(view: View): void {
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.view === view);
  send({ type: "view", view: host.setState(view) });
}

function render(view: View): void {
  if (!flow) return;
  const diagram = diagramOf(flow, view);
  const next = { subject: `${view} ${flow.function}`, diagram: JSON.stringify(diagram) };
  const changed = next.diagram !== drawn?.diagram;
  const reframe = next.subject !== drawn?.subject || (changed && !viewport.moved);
  const drawing = drawn && !changed ? drawn.drawing : draw(scene, diagram);
  drawn = { ...next, drawing };

  for (const [id, { element }] of drawing.nodes) element.classList.toggle("current", id === flow.current);
  const focus = drawing.nodes.get(flow.current)?.box;
  if (reframe) viewport.frame(drawing, focus);
  else if (focus) viewport.reveal(focus);

  status.textContent = summary(flow);
  find("#back-key", HTMLElement).hidden = !diagram.edges.some((edge) => edge.back);
  find("#unreachable-key", HTMLElement).hidden = !diagram.nodes.some((node) => node.unreachable);
}

function showNotice(text: string): void {
  flow = drawn = undefined;
  scene.replaceChildren();
  status.textContent = text;
}

function activate({ target }: Event): void {
  const block = (target as Element).closest<SVGElement>(".node")?.dataset.block;
  if (block !== undefined) send({ type: "reveal", block: Number(block) });
}

// The focus stays in the editor. VS Code notices a panel's focus late, at times after the jump to the block.
window.addEventListener(
  "mousedown",
  (event) => {
    if ((event.target as Element).closest(".node, button")) event.preventDefault();
  },
  { capture: true },
);
canvas.addEventListener("click", activate);
canvas.addEventListener("keydown", (event) => {
  if (event.key === "Enter" || event.key === " ") activate(event);
});
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    choose(tab.dataset.view as View);
  });
}
find("#fit", HTMLElement).addEventListener("click", () => {
  if (drawn) viewport.frame(drawn.drawing);
});
window.addEventListener("resize", () => {
  if (drawn && flow && !viewport.moved) viewport.frame(drawn.drawing, drawn.drawing.nodes.get(flow.current)?.box);
});
window.addEventListener("message", ({ data }: MessageEvent<ToGraph>) => {
  document.body.classList.toggle("empty", data.type === "notice");
  if (data.type === "notice") {
    showNotice(data.text);
  } else {
    flow = data.flow;
    render(data.view);
  }
});
choose(host.getState() ?? "cfg");
