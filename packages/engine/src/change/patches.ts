import type { FileChange, Patch, PathMatcher } from "@demur/scope";
import { DemurError } from "../errors.js";
import type { Repository } from "../ports.js";

const MAX_CHANGED_FILES = 20_000;
export const MAX_DIFF_BYTES = 100 * 1024 * 1024;

export async function listChanges(repository: Repository, from: string, to: string): Promise<FileChange[]> {
  const changes = await repository.compare(from, to);
  if (changes.length <= MAX_CHANGED_FILES) return changes;
  throw new DemurError(
    `This change touches ${changes.length.toLocaleString("en")} files, past the limit of 20,000 changed files, ` +
      "so nothing was reviewed or spent.\nSplit it, or check that the base is the one you meant.",
  );
}

/** One patch for each change. Those at an `unread` path get no hunks, and do not count towards the limit. */
export async function patchesOf(
  repository: Repository,
  changes: readonly FileChange[],
  unread?: PathMatcher,
): Promise<Patch[]> {
  const wanted = changes.filter(({ path }) => !unread?.(path));
  const patches = wanted.length > 0 ? await repository.patch(wanted, MAX_DIFF_BYTES) : [];
  if (patches === "too-large") {
    throw new DemurError(
      "This change is past the limit of 100 MB of diff, so nothing was reviewed or spent.\n" +
        "Split it, or list its data files under ignore.paths in .demur.toml.",
    );
  }
  const made = new Map(wanted.map((change, index) => [change, patches[index]]));
  return changes.map((change) => made.get(change) ?? { ...change, binary: false, hunks: [] });
}
