import type { SourceText } from "@demur/fingerprint";
import { type LineRange, linesOf, type Patch } from "@demur/scope";

/** About what a row's number and sign add to its text. */
export const GUTTER_BYTES = 8;

/** One line as a model is shown it. */
export interface Row {
  sign: " " | "+" | "-";
  /** In the head version. For a removed line, the line after the gap. */
  line: number;
  /** For a removed line, its number in the old version. */
  oldLine?: number;
  text: string;
}

/** A patch's hunks, and between them the head's lines in `extra`, in order and each once. */
export function rowsOf(hunks: Patch["hunks"], file: SourceText | undefined, extra: readonly LineRange[]): Row[] {
  const rows: Row[] = [];
  // Not `file.lines`, which would keep the lines of every changed file for the whole run.
  const lines = extra.length > 0 ? linesOf(file?.text ?? "") : [];
  const pending = extra.toSorted((a, b) => b.start - a.start);
  let next = 1;
  const addExtraBefore = (limit: number): void => {
    for (let range = pending.at(-1); range && range.start < limit; range = pending.at(-1)) {
      for (next = Math.max(next, range.start); next <= range.end && next < limit; next++) {
        rows.push({ sign: " ", line: next, text: lines[next - 1] ?? "" });
      }
      if (range.end >= limit) return;
      pending.pop();
    }
  };

  for (const hunk of hunks) {
    addExtraBefore(hunk.newStart);
    next = hunk.newStart;
    let oldLine = hunk.oldStart;
    for (const line of hunk.lines) {
      const sign = line[0] === "+" || line[0] === "-" ? line[0] : " ";
      const text = line.slice(1).replace(/\r$/, "");
      rows.push(sign === "-" ? { sign, line: next, oldLine, text } : { sign, line: next++, text });
      if (sign !== "+") oldLine++;
    }
  }
  addExtraBefore(lines.length + 1);
  return rows;
}

/** The changed rows, with one unchanged row on each side. */
export function nearChanges(rows: readonly Row[]): Row[] {
  return rows.filter((_, index) => rows.slice(Math.max(0, index - 1), index + 2).some(({ sign }) => sign !== " "));
}

/** Whether lines are left out between two rows. */
export function isGap(previous: Row | undefined, row: Row): boolean {
  return !previous || row.line > previous.line + (previous.sign === "-" ? 0 : 1);
}
