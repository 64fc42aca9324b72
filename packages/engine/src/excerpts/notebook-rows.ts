import { numbersOf } from "../change/line-ranges.js";
import type { NotebookChange } from "../change/notebook-change.js";
import type { Row } from "./rows.js";

/** A changed cell of up to this many lines is shown whole. */
const MODEST_LINES = 120;

/** Turns rows of a notebook's JSON into rows of its cells' source, at the same line numbers. */
export function notebookRows(rows: readonly Row[], { before, after, revealed }: NotebookChange): Row[] {
  const removed = rows.flatMap((row) => (before.source.get(row.oldLine ?? 0) ?? []).map((text) => ({ ...row, text })));
  const added = new Set([...revealed, ...rows.filter(({ sign }) => sign === "+").map(({ line }) => line)]);
  const changed = new Set([...added, ...removed.map(({ line }) => line)]);

  const shown = new Set([...added, ...rows.filter(({ sign }) => sign === " ").map(({ line }) => line)]);
  for (const cell of after.cells.filter(({ start, end }) => end - start < MODEST_LINES)) {
    const lines = numbersOf(cell);
    if (lines.some((line) => changed.has(line))) for (const line of lines) shown.add(line);
  }
  const present = [...shown].flatMap((line) =>
    (after.source.get(line) ?? []).map((text): Row => ({ sign: added.has(line) ? "+" : " ", line, text })),
  );
  // The sort is stable, so what was removed stays above what replaced it.
  return [...removed, ...present].sort((a, b) => a.line - b.line);
}
