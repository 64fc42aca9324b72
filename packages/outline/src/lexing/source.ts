import type { Span } from "./form.js";
import type { Whole } from "./scan.js";

/** A file as the structure finders see it. */
interface Source {
  /** The text without its comments, and with nothing but white space between the `"` and `"` left of each string. */
  skeleton: string;
  /** The first of the comment lines directly above a line, or else that line. */
  withComments(line: number): number;
}

export function sourceOf(text: string, wholes: readonly Whole[]): Source {
  const skeleton = rewrite(text, wholes, (piece, { kind }) =>
    kind === "comment" ? spaces(piece) : emptyString(piece),
  );
  let firstComments: Map<number, number> | undefined;
  return {
    skeleton,
    withComments(line) {
      firstComments ??= indexComments(text, skeleton, wholes);
      return firstComments.get(line - 1) ?? line;
    },
  };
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
  let at = 0;
  for (const span of spans) {
    if (span.start < at) continue;
    pieces.push(text.slice(at, span.start), change(text.slice(span.start, span.end), span));
    at = span.end;
  }
  pieces.push(text.slice(at));
  return pieces.join("");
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
function indexComments(text: string, skeleton: string, wholes: readonly Whole[]): Map<number, number> {
  const firsts = new Map<number, number>();
  let line = 1;
  let lineStart = 0;
  let lineEnd = -1;
  let bare = false;
  const moveTo = (offset: number): void => {
    if (offset <= lineEnd) return;
    for (;;) {
      lineEnd = text.indexOf("\n", lineStart);
      if (lineEnd < 0) lineEnd = text.length;
      if (offset <= lineEnd) break;
      lineStart = lineEnd + 1;
      line++;
    }
    bare = skeleton.slice(lineStart, lineEnd).trim() === "";
  };
  for (const { kind, start, end } of wholes) {
    if (kind !== "comment" || text.startsWith("#!", start)) continue;
    moveTo(start);
    const first = bare ? (firsts.get(line) ?? firsts.get(line - 1) ?? line) : undefined;
    moveTo(end);
    if (first !== undefined && bare) firsts.set(line, first);
  }
  return firsts;
}
