import type { Edit, LineRange } from "./change.js";

export interface MovedRange extends LineRange {
  /** The edits that changed or removed its lines, or added lines between them. */
  touchedBy: Edit[];
}

/**
 * Where a range of lines is after `edits`. Replaced lines map to what replaced them, and removed lines to the lines
 * on both sides of the gap, so the end may lie one past the file's last line.
 */
export function moveRange(range: LineRange, edits: readonly Edit[]): MovedRange {
  const start = moveLine(range.start, edits).start;
  const end = moveLine(range.end, edits).end;
  const touchedBy = edits.filter(({ oldStart, removed }) =>
    removed.length === 0
      ? range.start < oldStart && oldStart <= range.end
      : oldStart <= range.end && range.start < oldStart + removed.length,
  );
  return { start: Math.max(1, start), end: Math.max(1, start, end), touchedBy };
}

function moveLine(line: number, edits: readonly Edit[]): LineRange {
  const edit = edits.findLast(({ oldStart }) => oldStart <= line);
  if (!edit) return { start: line, end: line };

  const { oldStart, newStart, removed, added } = edit;
  const offset = line - oldStart;
  if (offset >= removed.length || removed.length === added.length) {
    const moved = newStart + offset + added.length - removed.length;
    return { start: moved, end: moved };
  }
  if (added.length === 0) return { start: newStart - 1, end: newStart };
  return { start: newStart, end: newStart + added.length - 1 };
}
