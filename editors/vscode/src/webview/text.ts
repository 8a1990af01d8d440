// The text in a node: its colours and its size.
import type { Line } from "../graphProtocol";

export interface Part {
  text: string;
  type?: string;
}

// These go with the font sizes in graph.css.
export const LINE_HEIGHT = 17;
export const FONT_SIZES = { title: 13, line: 12, label: 11 };

const LONGEST_LINE = 72;
const MOST_INDENT = 8;

/** Attachments and locations would double the width of a block. */
const TRAILER = /(?:, ![\w.]+ !\d+)+$| loc\([^]*\)$/;
const LITERALS =
  /(?<string>"[^"]*"?)|(?<![\w.%@#!])(?:(?<type>[su]?i\d+|b?f\d+|ptr|void|half|float|double|index)|(?<number>-?\d[\w.+]*|true|false|null|poison|undef))\b/g;

/** The server knows the names. What it leaves plain may be a literal or a simple type. */
function withLiterals(part: Part): Part[] {
  if (part.type) return [part];
  const parts: Part[] = [];
  let at = 0;
  for (const match of part.text.matchAll(LITERALS)) {
    const type = ["string", "type", "number"].find((name) => match.groups?.[name]);
    parts.push({ text: part.text.slice(at, match.index) }, { text: match[0], type });
    at = match.index + match[0].length;
  }
  return [...parts, { text: part.text.slice(at) }].filter(({ text }) => text);
}

export function textOf(parts: Part[]): string {
  return parts.map(({ text }) => text).join("");
}

export function shortened(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1).replace(/\p{Surrogate}$/u, "")}…` : text;
}

export function partsToShow(line: Line): Part[] {
  const whole = textOf(line.parts).replace(TRAILER, "");
  let left = shortened(whole, LONGEST_LINE);
  const parts: Part[] = [{ text: " ".repeat(Math.min(line.indent, MOST_INDENT)) }];
  for (const { text, type } of line.parts.flatMap(withLiterals)) {
    if (left) parts.push({ text: left.slice(0, text.length), type });
    left = left.slice(text.length);
  }
  return parts;
}

const ruler = document.createElement("canvas").getContext("2d");

export function widthOf(text: string, kind: keyof typeof FONT_SIZES): number {
  if (!ruler) return text.length * FONT_SIZES[kind];
  const family = getComputedStyle(document.body).getPropertyValue("--vscode-editor-font-family");
  ruler.font = `${FONT_SIZES[kind]}px ${family || "monospace"}`;
  return Math.ceil(ruler.measureText(text).width);
}
