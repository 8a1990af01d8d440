// The drawing as a file that needs neither the page's style sheet nor VS Code.
import { element, SVG } from "./draw";

const SHAPE = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"];
const TEXT = ["fill", "font-family", "font-size", "font-style", "font-weight", "text-anchor", "dominant-baseline"];
const PROPERTIES: Record<string, string[] | undefined> = {
  g: ["opacity"],
  rect: SHAPE,
  path: SHAPE,
  circle: SHAPE,
  text: TEXT,
  tspan: ["fill", "font-weight"],
};

export function exportSvg(scene: SVGGElement, size: { width: number; height: number }): string {
  const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  const background = getComputedStyle(document.body).getPropertyValue("--vscode-editor-background");
  element(svg, "rect", { width, height, fill: background });
  svg.append(...(scene.cloneNode(true) as Element).children);
  const copies = [...svg.querySelectorAll("*")].slice(1);
  for (const [index, original] of scene.querySelectorAll("*").entries()) {
    const copy = copies[index];
    const style = getComputedStyle(original);
    for (const name of PROPERTIES[original.tagName] ?? []) copy?.setAttribute(name, style.getPropertyValue(name));
    if (original.tagName === "text")
      copy?.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  }
  // XML has no place for most control characters, even escaped.
  return `${new XMLSerializer().serializeToString(svg).replace(/\p{Control}/gu, " ")}\n`;
}
