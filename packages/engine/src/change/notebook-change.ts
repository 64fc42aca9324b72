import { isDeepStrictEqual } from "node:util";
import type { SourceText } from "@demur/fingerprint";
import { isNotebookPath, type Notebook, readNotebook } from "@demur/outline";
import { editsOf, type Patch } from "@demur/scope";
import { numbersOf } from "./line-ranges.js";

/** The two versions of a notebook. One that is absent, or an old one that was malformed, has no cells. */
export interface NotebookChange {
  before: Notebook;
  after: Notebook;
  /** Lines that the patch leaves alone but that are new as source, as when a key above them is renamed. */
  revealed: number[];
}

const EMPTY: Notebook = { source: new Map(), cells: [] };

/** Undefined unless the newest version is a well-formed notebook. */
export function notebookChange({ path, hunks }: Patch, file: SourceText | undefined): NotebookChange | undefined {
  if (!isNotebookPath(path)) return undefined;
  const lines = file?.lines ?? [];
  const oldLines: string[] = [];
  const oldLineOf = new Map<number, number>();
  let next = 1;
  const keepUpTo = (limit: number): void => {
    for (; next < limit; next++) oldLineOf.set(next, oldLines.push(lines[next - 1] ?? ""));
  };
  for (const { newStart, removed, added } of editsOf(hunks)) {
    keepUpTo(newStart);
    for (const line of removed) oldLines.push(line);
    next += added.length;
  }
  keepUpTo(lines.length + 1);

  const old = readNotebook(path, oldLines.join("\n"));
  const after = file ? readNotebook(path, file.text) : old && EMPTY;
  if (!after) return undefined;
  const before = old ?? EMPTY;
  const readsDifferently = (line: number): boolean => {
    const oldLine = oldLineOf.get(line);
    return oldLine !== undefined && !isDeepStrictEqual(before.source.get(oldLine), after.source.get(line));
  };
  const revealed = after.cells.flatMap(({ start, end }) => {
    const cell = numbersOf({ start, end });
    // A cell's first line gives its type, and prose that has become code is new as code.
    return readsDifferently(start) ? cell : cell.filter(readsDifferently);
  });
  return { before, after, revealed };
}

/** Whether a patch leaves every cell's source as it was, as running a notebook does. */
export function changesOnlyOutputs(patch: Patch, file: SourceText | undefined): boolean {
  const change = patch.before && patch.after && notebookChange(patch, file);
  const sourceOf = ({ source }: Notebook): string => [...source.values()].flat().join("\n");
  return change !== undefined && sourceOf(change.before) === sourceOf(change.after);
}
