import type { Patch } from "@demur/scope";

/** A line of a merge request's diff, by its number on each side that has it. */
export interface LinePosition {
  old_path: string;
  new_path: string;
  old_line?: number;
  new_line?: number;
}

/**
 * Where GitLab takes a discussion about the head's `line`. Unlike GitHub it takes any line of a file whose text
 * changed, but wants an unchanged one under its number at the merge base as well.
 */
export function positionOf({ path, oldPath = path, hunks, after }: Patch, line: number): LinePosition | undefined {
  if (hunks.length === 0) return undefined;
  const paths = { old_path: oldPath, new_path: path };
  if (!after) return { ...paths, old_line: 1 };

  let [oldLine, newLine] = [1, 1];
  for (const hunk of hunks) {
    if (hunk.newStart > line) break;
    [oldLine, newLine] = [hunk.oldStart, hunk.newStart];
    for (const [sign] of hunk.lines) {
      if (sign !== "-" && newLine === line)
        return { ...paths, ...(sign === " " && { old_line: oldLine }), new_line: line };
      if (sign !== "+") oldLine++;
      if (sign !== "-") newLine++;
    }
  }
  return { ...paths, old_line: line - newLine + oldLine, new_line: line };
}
