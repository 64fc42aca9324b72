import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Ancestry } from "@demur/scope";
import { GitFailure } from "../process/git.js";
import type { Scratch } from "../process/scratch.js";

export interface MergeBase {
  /** Absent when the commits at hand have no ancestor in common. */
  id?: string;
  /** False when history beyond a shallow boundary could give another answer. */
  certain: boolean;
}

/**
 * A shallow boundary only hides what lies behind it. Behind a common ancestor, that is only older common ancestors. So
 * the answer stands unless a boundary lies among the commits that lead down to the merge base.
 */
export async function mergeBaseOf({ git, dir }: Scratch, a: string, b: string): Promise<MergeBase> {
  const found = await git.text(["merge-base", "--all", a, b]).catch((error: unknown) => {
    if (error instanceof GitFailure && error.status === 1) return "";
    throw error;
  });
  const bases = found.split("\n").filter(Boolean);
  const end = bases.find((id) => id === a || id === b);
  if (end) return { id: end, certain: true };
  const boundary = new Set((await readFile(join(dir, "shallow"), "utf8").catch(() => "")).split("\n").filter(Boolean));
  const above = boundary.size === 0 ? "" : await git.text(["rev-list", a, b, "--not", ...bases]);
  return { id: bases[0], certain: !above.split("\n").some((id) => boundary.has(id)) };
}

export function ancestryFrom(older: string, { id, certain }: MergeBase): Ancestry {
  if (id === older) return "ancestor";
  return certain ? "diverged" : "unknown";
}
