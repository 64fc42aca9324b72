import type { Span } from "./form.js";
import type { Whole } from "./scan.js";

/** The text without its comments, and with nothing but white space between the `"` and `"` left of each string. */
export function skeletonOf(text: string, wholes: readonly Whole[]): string {
  return rewrite(text, wholes, (piece, { kind }) => (kind === "comment" ? spaces(piece) : emptyString(piece)));
}

/** Turns the spans to spaces, keeping their line breaks. */
export function blank(text: string, spans: readonly Span[]): string {
  return rewrite(text, spans, spaces);
}

export function rewrite<S extends Span>(
  text: string,
  spans: readonly S[],
  change: (piece: string, span: S) => string,
): string {
  const pieces: string[] = [];
  let joined = "";
  let at = 0;
  for (const span of spans) {
    if (span.start < at) continue;
    pieces.push(text.slice(at, span.start), change(text.slice(span.start, span.end), span));
    at = span.end;
    // Short pieces take many times their length in memory.
    if (pieces.length > 1000) joined += pieces.splice(0).join("");
  }
  pieces.push(text.slice(at));
  return joined + pieces.join("");
}

function spaces(piece: string): string {
  let blanked = "";
  let from = 0;
  for (let at = piece.indexOf("\n"); at >= 0; at = piece.indexOf("\n", from)) {
    blanked += `${" ".repeat(at - from)}\n`;
    from = at + 1;
  }
  return blanked + " ".repeat(piece.length - from);
}

function emptyString(piece: string): string {
  const inside = spaces(piece);
  const first = inside.indexOf(" ");
  const last = inside.lastIndexOf(" ");
  if (first === last) return inside;
  return `${inside.slice(0, first)}"${inside.slice(first + 1, last)}"${inside.slice(last + 1)}`;
}

/** Maps the last line of each comment that has its lines to itself, to the first line of its run of such comments. */
export function commentRuns(text: string, skeleton: string, wholes: readonly Whole[]): Map<number, number> {
  const isBare = skeleton.split("\n").map((line) => line.trim() === "");
  const lineAt = lineCounter(text);
  const firsts = new Map<number, number>();
  for (const { kind, start, end } of wholes) {
    if (kind !== "comment" || text.startsWith("#!", start)) continue;
    const [first, last] = [lineAt(start), lineAt(end)];
    if (isBare[first - 1] && isBare[last - 1]) firsts.set(last, firsts.get(first) ?? firsts.get(first - 1) ?? first);
  }
  return firsts;
}

/** Gives the line of each offset that it is asked for, in rising order. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    return line;
  };
}
