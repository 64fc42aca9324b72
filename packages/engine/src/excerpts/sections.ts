import type { SourceText } from "@demur/fingerprint";
import type { Patch } from "@demur/scope";
import { holds } from "../change/line-ranges.js";
import { notebookChange } from "../change/notebook-change.js";
import type { Part, Remainder } from "../change/unread-parts.js";
import type { Masker } from "../secrets/masker.js";
import { rowsWithoutData } from "./embedded-rows.js";
import { gutterOf, headingOf, visible } from "./notation.js";
import { notebookRows } from "./notebook-rows.js";
import { isGap, type Row } from "./rows.js";

/** One file's change, or a part of it, as it stands in a prompt. */
export interface Section extends Part {
  text: string;
  bytes: number;
  /** The same lines, in sections of at most about `maxBytes`. */
  cut(maxBytes: number): Section[];
}

/** A row or a piece of one, or without a gutter the mark of the gap before it. */
interface ShownLine {
  row: Pick<Row, "line" | "oldLine">;
  gutter: string;
  text: string;
}

export const LONGEST_CONTEXT_LINE = 500;
/** The pieces of a split line overlap, so that no token is seen only in halves. */
const OVERLAP = 100;
const HEADING_BYTES = 100;

interface Layout {
  file: SourceText | undefined;
  masker: Masker;
  maxBytes: number;
  /** When an earlier run read some of the rows, the ones to show. */
  remainder?: Remainder;
}

/** Renders rows into sections of at most about `maxBytes`. Every changed character is in one of them. */
export function sectionsOf(
  patch: Patch,
  given: readonly Row[],
  { file, masker, maxBytes, remainder }: Layout,
): Section[] {
  const notebook = notebookChange(patch, file);
  const all = rowsWithoutData(notebook ? notebookRows(given, notebook) : given);
  const rows = remainder ? all.filter((row) => isIn(remainder, row)) : all;
  const remarks = [
    ...(notebook ? ["notebook, shown as its cells' source"] : []),
    ...(remainder ? ["the rest of its change was reviewed earlier"] : []),
  ];
  const lines = rows.flatMap((row, index): ShownLine[] => {
    const line = { row, gutter: gutterOf(row), text: abridged(row, visible(masker.mask(row.text))) };
    if (!isGap(rows[index - 1], row) || row.line <= 1) return [line];
    return [{ row, gutter: "", text: gapLine(notebook ? "" : masker.mask(file?.symbolAt(row.line) ?? "")) }, line];
  });
  return packed(patch, lines, remarks, maxBytes);
}

function packed(patch: Patch, all: readonly ShownLine[], remarks: readonly string[], maxBytes: number): Section[] {
  const room = Math.max(maxBytes / 2, maxBytes - Buffer.byteLength(headingOf(patch, remarks)) - HEADING_BYTES);
  let part = partAt(patch.path, all[0]?.row.line ?? 1);
  const parts = [part];

  for (const { row, gutter, text: whole } of all) {
    for (const text of gutter ? piecesOf(whole, room) : [whole]) {
      const bytes = Buffer.byteLength(gutter + text) + 1;
      if (part.bytes + bytes > room && part.lines.length > 0) {
        part = partAt(patch.path, row.line);
        parts.push(part);
      }
      part.lines.push({ row, gutter, text });
      part.bytes += bytes;
      part.end = row.line;
      if (row.oldLine !== undefined) part.removed = { start: part.removed?.start ?? row.oldLine, end: row.oldLine };
    }
  }

  return parts.map(({ lines, ...place }, index) => {
    const numbered = parts.length > 1 ? [...remarks, `part ${index + 1} of ${parts.length}`] : remarks;
    return sectionOf(patch, remarks, place, headingOf(patch, numbered), lines);
  });
}

function partAt(path: string, line: number): Part & { lines: ShownLine[]; bytes: number } {
  return { path, start: line, end: line, lines: [], bytes: 0 };
}

/** Sections are held for the whole run and seldom cut, so one keeps only its text and the numbers of its lines. */
function sectionOf(
  patch: Patch,
  remarks: readonly string[],
  place: Part,
  heading: string,
  lines: readonly ShownLine[],
): Section {
  const text = [heading, ...lines.map((line) => line.gutter + line.text)].join("\n");
  const bytes = Buffer.byteLength(text);
  const [numbers, oldNumbers] = [lines.map(({ row }) => row.line), lines.map(({ row }) => row.oldLine)];
  const lineOf = (written: string, at: number): ShownLine => {
    const row = { line: numbers[at] ?? 1, oldLine: oldNumbers[at] };
    const width = written.startsWith("@@") ? 0 : gutterOf({ sign: " ", line: row.line }).length;
    return { row, gutter: written.slice(0, width), text: written.slice(width) };
  };
  const cut = (smaller: number): Section[] =>
    bytes <= smaller ? [section] : packed(patch, text.split("\n").slice(1).map(lineOf), remarks, smaller);
  const section: Section = { ...place, text, bytes, cut };
  return section;
}

function isIn({ lines, removed }: Remainder, { line, oldLine }: Row): boolean {
  return (oldLine === undefined ? lines : removed).some((range) => holds(range, oldLine ?? line));
}

function gapLine(symbol: string): string {
  return symbol ? `@@ in ${visible(symbol.slice(0, 120))}` : "@@";
}

function abridged({ sign }: Row, text: string): string {
  return sign === " " && text.length > LONGEST_CONTEXT_LINE ? `${text.slice(0, LONGEST_CONTEXT_LINE)}…` : text;
}

function piecesOf(text: string, room: number): string[] {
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
