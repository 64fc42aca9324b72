import { type Anchor, anchorOf } from "./anchor.js";
import { SourceText } from "./source-text.js";

/** In a sketch, "|" ends a line and "»" marks the lines of an anchor. */
export function fileOf(sketch: string, path = "a.ts"): SourceText {
  return new SourceText(path, `${sketch.replaceAll("»", "").replaceAll("|", "\n")}\n`);
}

export function anchorIn(sketch: string, path?: string): Anchor {
  const marked = sketch.split("|").flatMap((line, index) => (line.includes("»") ? [index + 1] : []));
  return anchorOf(fileOf(sketch, path), { start: marked[0] ?? 1, end: marked.at(-1) ?? 1 });
}
