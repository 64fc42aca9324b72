import type { Hunk, LineRange } from "@demur/scope";

export type DiffSide = "LEFT" | "RIGHT";

/** The lines that a diff shows on one side. */
export function spansOf(hunks: readonly Hunk[], side: DiffSide): LineRange[] {
  return hunks.flatMap(({ oldStart, newStart, lines }) => {
    const [start, otherSign] = side === "RIGHT" ? [newStart, "-"] : [oldStart, "+"];
    const count = lines.filter((line) => line[0] !== otherSign).length;
    return count > 0 ? [{ start, end: start + count - 1 }] : [];
  });
}
