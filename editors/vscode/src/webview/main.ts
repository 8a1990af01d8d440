// The graph panel's script: shows what ../graphPanel.ts sends, and reports what the user does.
import type { ControlFlow, FromGraph, Graph, ToGraph, View, Wishes } from "../graphProtocol";
import type { Range } from "../protocol";
import { blockDiagram, nodeIds } from "./blockDiagram";
import { dataDiagram, dataNodeId } from "./dataDiagram";
import { counted, type Diagram, type DiagramNode } from "./diagram";
import { Picture } from "./picture";
import { textOf } from "./text";

function find<T extends Element>(selector: string, type: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page lacks ${selector}`);
  return found;
}

const ZOOM_STEP = 1.25;

const host = acquireVsCodeApi<Wishes>();
const canvas = find("#canvas", SVGSVGElement);
const status = find("#status", HTMLElement);
const search = find("#search", HTMLInputElement);
const instructions = find("#instructions", HTMLButtonElement);
const tabs = document.querySelectorAll<HTMLElement>("[data-view]");
const picture = new Picture(canvas, find("#scene", SVGGElement));

let wishes: Wishes = host.getState() ?? { view: "cfg", instructions: false, search: "" };
let graph: Graph | undefined;
/** The ids of the loops that are folded, by function. */
const folded = new Map<string, Set<string>>();
/** What the search has found, and which of them Enter has last gone to. */
let matches: Range[] = [];
let visited = -1;

/** What one answer of the server becomes. */
interface Scene {
  subject: string;
  diagram: Diagram;
  current: string | undefined;
  summary: string;
  matches: { id: string | undefined; range: Range }[];
}

function send(message: FromGraph): void {
  host.postMessage(message);
}

function foldsOf(flow: ControlFlow): Set<string> {
  const folds = folded.get(flow.function) ?? new Set();
  folded.set(flow.function, folds);
  return folds;
}

function sceneOf(shown: Graph): Scene {
  if (shown.type === "data") {
    const { nodes } = shown.flow;
    const wanted = wishes.search.toLowerCase();
    const found = nodes.filter((node) => wanted && textOf(node.line.parts).toLowerCase().includes(wanted));
    return {
      subject: `data ${dataNodeId(nodes[0])}`,
      diagram: dataDiagram(shown.flow),
      current: dataNodeId(nodes[0]),
      summary: "Where the value comes from, and where it goes",
      matches: found.map((node) => ({ id: dataNodeId(node), range: node.selectionRange })),
    };
  }
  const { flow, view } = shown;
  const ids = nodeIds(flow, view, foldsOf(flow));
  const count = counted(flow.blockCount, "block");
  const part = flow.truncated ? `the ${flow.blocks.length} nearest of ${count}` : count;
  return {
    subject: `${view} ${flow.function}`,
    diagram: blockDiagram(flow, view, ids),
    current: ids.get(flow.current),
    summary: [flow.demangled ?? flow.function, part].filter(Boolean).join(" · "),
    matches: (flow.matches ?? []).map((block) => ({ id: ids.get(block.index), range: block.selectionRange })),
  };
}

function showNotice(text: string): void {
  graph = undefined;
  picture.clear();
  document.body.classList.add("empty");
  status.textContent = text;
}

async function render(): Promise<void> {
  if (!graph) return;
  const scene = sceneOf(graph);
  const { nodes, edges } = scene.diagram;
  matches = scene.matches.map(({ range }) => range);
  document.body.classList.remove("empty");
  status.textContent = status.title = scene.summary;
  find("#matches", HTMLElement).textContent = wishes.search ? `${matches.length || "none"} found` : "";
  find("#back-key", HTMLElement).hidden = !edges.some((edge) => edge.back);
  find("#unreachable-key", HTMLElement).hidden = !nodes.some((node) => node.unreachable);
  find("#error-key", HTMLElement).hidden = !nodes.some((node) => node.error);
  try {
    if (await picture.show(scene.subject, scene.diagram, scene.current))
      picture.mark(new Set(scene.matches.map(({ id }) => id ?? "")));
  } catch (error) {
    showNotice(`The graph could not be laid out: ${String(error)}`);
  }
}

/** The extension answers with what to draw, since each view has its own neighbourhood. */
function wish(changes: Partial<Wishes>): void {
  wishes = host.setState({ ...wishes, ...changes });
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.view === wishes.view);
  instructions.ariaPressed = String(wishes.instructions);
  instructions.hidden = wishes.view === "data";
  search.value = wishes.search;
  send({ type: "wishes", wishes });
}

function toggleFold(id: string | undefined): void {
  if (graph?.type !== "blocks" || id === undefined) return;
  const folds = foldsOf(graph.flow);
  if (!folds.delete(id)) folds.add(id);
  picture.anchor = id;
  void render();
}

/** `line` is the one of its lines that was clicked, if any. */
function activate(node: DiagramNode | undefined, keepFocus: boolean, line?: number): void {
  const action = node?.action;
  if (action?.type === "fold") toggleFold(node?.id);
  if (action?.type === "expand") {
    picture.anchor = node?.id.replace(/^(before|after) /, "");
    send(action);
  }
  if (action?.type === "reveal") {
    const clicked = node?.kind === "block" ? node.lines[line ?? -1] : undefined;
    send({ type: "reveal", range: clicked?.range ?? action.range, keepFocus });
  }
}

function fit(): void {
  picture.viewport.mode = "fit";
  picture.reframe();
}

function save(): void {
  const svg = picture.toSvg();
  if (svg) send({ type: "save", svg });
}

function goToMatch(step: number): void {
  visited = (Math.max(visited, step > 0 ? -1 : 0) + step + matches.length) % (matches.length || 1);
  const range = matches[visited];
  if (range) send({ type: "reveal", range, keepFocus: true });
}

const KEYS: Record<string, (() => void) | undefined> = {
  ArrowUp: () => {
    picture.step("up");
  },
  ArrowDown: () => {
    picture.step("down");
  },
  ArrowLeft: () => {
    picture.step("left");
  },
  ArrowRight: () => {
    picture.step("right");
  },
  Enter: () => {
    activate(picture.focused(), false);
  },
  " ": () => {
    activate(picture.focused(), true);
  },
  f: () => {
    toggleFold(picture.focused()?.kind === "loop" ? picture.focused()?.id : picture.focused()?.group);
  },
  i: () => {
    wish({ instructions: !wishes.instructions });
  },
  s: save,
  "/": () => {
    search.select();
  },
  "+": () => {
    picture.viewport.zoomBy(ZOOM_STEP);
  },
  "=": () => {
    picture.viewport.zoomBy(ZOOM_STEP);
  },
  "-": () => {
    picture.viewport.zoomBy(1 / ZOOM_STEP);
  },
  "0": fit,
  ...Object.fromEntries(
    [...tabs].map((tab, index) => [
      String(index + 1),
      () => {
        tab.click();
      },
    ]),
  ),
};

window.addEventListener("keydown", (event) => {
  const isButtonKey = event.target instanceof HTMLButtonElement && (event.key === "Enter" || event.key === " ");
  if (event.target === search || isButtonKey || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (action) event.preventDefault();
  action?.();
});
search.addEventListener("input", () => {
  visited = -1;
  wish({ search: search.value });
});
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") goToMatch(event.shiftKey ? -1 : 1);
  if (event.key === "Escape" || event.key === "ArrowDown") picture.focus();
  if (event.key === "Escape") wish({ search: "" });
});
// The focus stays in the editor. VS Code notices a panel's focus late, at times after the jump to the block.
window.addEventListener(
  "mousedown",
  (event) => {
    if ((event.target as Element).closest("[data-id], button")) event.preventDefault();
  },
  { capture: true },
);
canvas.addEventListener("click", ({ target }) => {
  const clicked = (target as Element).closest<SVGElement>("[data-id]");
  const line = (target as Element).closest<SVGElement>("[data-line]")?.dataset.line;
  if (clicked?.classList.contains("fold")) toggleFold(clicked.dataset.id);
  else activate(picture.node(clicked?.dataset.id), false, Number(line ?? -1));
});
for (const tab of tabs)
  tab.addEventListener("click", () => {
    wish({ view: tab.dataset.view as View });
  });
instructions.addEventListener("click", () => {
  wish({ instructions: !wishes.instructions });
});
find("#fit", HTMLElement).addEventListener("click", fit);
find("#save", HTMLElement).addEventListener("click", save);
new ResizeObserver(() => {
  picture.reframe();
}).observe(canvas);
window.addEventListener("message", ({ data }: MessageEvent<ToGraph>) => {
  if (data.type === "notice") {
    showNotice(data.text);
  } else {
    graph = data;
    void render();
  }
});
wish({});
