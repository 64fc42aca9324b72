import type { LineRange, Patch } from "@demur/scope";
import type { HeadFile } from "../change/head-files.js";
import { gutterOf, headingOf, visible } from "../prompts/code.js";
import type { Masker } from "../secrets/masker.js";
import { isGap, type Row } from "./rows.js";

/** One file's change, or a part of it, as it stands in a prompt. */
export interface Section extends LineRange {
  path: string;
  text: string;
  bytes: number;
}

const LONGEST_CONTEXT_LINE = 500;
/** The pieces of a split line overlap, so that no token is seen only in halves. */
const OVERLAP = 100;
const HEADING_BYTES = 100;

/** Renders rows into sections of at most about `maxBytes`. Every changed character is in one of them. */
export function sectionsOf(
  patch: Patch,
  rows: readonly Row[],
  { file, masker, maxBytes }: { file: HeadFile | undefined; masker: Masker; maxBytes: number },
): Section[] {
  const room = Math.max(maxBytes / 2, maxBytes - Buffer.byteLength(headingOf(patch)) - HEADING_BYTES);
  let part = { lines: [] as string[], bytes: 0, start: rows[0]?.line ?? 1, end: rows[0]?.line ?? 1 };
  const parts = [part];

  for (const [index, row] of rows.entries()) {
    const lines = piecesOf(row, visible(masker.mask(row.text)), room).map((piece) => gutterOf(row) + piece);
    if (isGap(rows[index - 1], row) && row.line > 1)
      lines.unshift(gapLine(masker.mask(file?.symbolAt(row.line) ?? "")));
    for (const line of lines) {
      const bytes = Buffer.byteLength(line) + 1;
      if (part.bytes + bytes > room && part.lines.length > 0) {
        part = { lines: [], bytes: 0, start: row.line, end: row.line };
        parts.push(part);
      }
      part.lines.push(line);
      part.bytes += bytes;
      part.end = row.line;
    }
  }

  return parts.map(({ lines, start, end }, index) => {
    const heading = headingOf(patch, parts.length > 1 ? `part ${index + 1} of ${parts.length}` : undefined);
    const text = `${heading}\n${lines.join("\n")}`;
    return { path: patch.path, start, end, text, bytes: Buffer.byteLength(text) };
  });
}

function gapLine(symbol: string): string {
  return symbol ? `@@ in ${visible(symbol.slice(0, 120))}` : "@@";
}

function piecesOf({ sign }: Row, text: string, room: number): string[] {
  if (sign === " " && text.length > LONGEST_CONTEXT_LINE) return [`${text.slice(0, LONGEST_CONTEXT_LINE)}…`];
  const bytes = Buffer.byteLength(text);
  if (bytes <= room) return [text];

  const width = Math.floor((room - HEADING_BYTES) / (bytes === text.length ? 1 : 3));
  const pieces: string[] = [];
  for (let at = 0; at < text.length; at += width - Math.min(OVERLAP, width >> 1)) {
    pieces.push(text.slice(at, at + width));
    if (at + width >= text.length) break;
  }
  return pieces;
}
