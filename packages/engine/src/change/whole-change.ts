import { isNotebookPath } from "@demur/outline";
import { type FileChange, isBundled, type Patch, type PathMatcher, pathMatcher, skipByContent } from "@demur/scope";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import type { Coverage } from "../result.js";
import { SETTINGS_FILE } from "../settings/schema.js";
import { BulkData } from "./bulk-data.js";
import { listChanges, patchesOf } from "./patches.js";
import { readSkipRule, type SkipRule } from "./skip-rules.js";

/** Merge base to head. */
export interface WholeChange {
  /** As git and GitHub see it. */
  patches: Patch[];
  /** The same, except that a file which nobody can have read under its old name is shown as new. */
  asRead: Patch[];
  /** Those of `asRead` that are not skipped, by path. */
  readable: Map<string, Patch>;
  /** Whether the built-in checks read a path: the settings, and any that is not ignored or generated. */
  isChecked: PathMatcher;
  /** Checked files with new content but no hunks: bundles, and bulk data whose diff is too large to hold. */
  undiffed: Set<string>;
  skipped: Coverage["skipped"];
  skipRule: SkipRule;
  isIgnored: PathMatcher;
  bulk: BulkData;
}

/** Hunks take several times their text in memory, and bulk data needs them only to tell which lines are new. */
const MAX_BULK_DIFF_BYTES = 1024 * 1024;

export async function readWholeChange(
  repository: Repository,
  { mergeBase, base, head }: Pick<ReviewRequest, "mergeBase" | "base" | "head">,
  ignored: readonly string[],
): Promise<WholeChange> {
  const isIgnored = pathMatcher(ignored);
  const changes = await listChanges(repository, mergeBase, head);
  const byName = await readSkipRule(repository, base, changes.flatMap(namesOf), isIgnored);
  const unskipped = changes.filter(({ path }) => !byName(path));
  const bulk = new BulkData(repository);
  await bulk.learn(unskipped, mergeBase, head);
  const bulkPaths = new Set(unskipped.filter((change) => bulk.is(change)).map(({ path }) => path));
  const skipRule: SkipRule = (path) => (bulkPaths.has(path) ? "bulk data" : byName(path));
  const isDiffed: PathMatcher = (path) => path === SETTINGS_FILE || (byName(path) ?? "lock file") === "lock file";
  // A diff of one huge line would say nothing of what is new in it.
  const bundles = changes.filter(({ path, before, after }) => isBundled(byName(path)) && before?.id !== after?.id);

  const heavy = new Map<string, Patch | undefined>();
  for (const change of unskipped.filter((each) => bulk.is(each) || bulk.was(each))) {
    const made = await repository.patch([change], MAX_BULK_DIFF_BYTES);
    heavy.set(change.path, made === "too-large" ? undefined : made[0]);
  }
  const light = await patchesOf(repository, changes, (path) => heavy.has(path) || !isDiffed(path));
  const patches = light.map((patch) => heavy.get(patch.path) ?? patch);
  const asRead = await showUnreadAsNew(repository, patches, { skipRule, bulk });
  return {
    patches,
    asRead,
    ...sortOut(asRead, skipRule),
    isChecked: (path) => isDiffed(path) || isBundled(byName(path)),
    undiffed: new Set([...bulkPaths, ...bundles.map(({ path }) => path)].filter((path) => !heavy.get(path))),
    skipRule,
    isIgnored,
    bulk,
  };
}

/** Renaming `vendor/x.js` to `src/x.js` must not pass as a pure rename, nor must `x.csv` or `x.ipynb` to `x.sh`. */
export async function showUnreadAsNew(
  repository: Repository,
  patches: Patch[],
  { skipRule, bulk }: Pick<WholeChange, "skipRule" | "bulk">,
): Promise<Patch[]> {
  const wasUnread = (patch: Patch): boolean => {
    const { path, oldPath, before, after } = patch;
    const leftNotebook = isNotebookPath(oldPath ?? "") && !isNotebookPath(path);
    if (bulk.was(patch) || leftNotebook || (oldPath !== undefined && skipRule(oldPath)))
      return after?.kind !== "submodule";
    return before?.id === after?.id && (before?.kind === "link") !== (after?.kind === "link");
  };
  const unseen = patches.filter((patch) => !patch.binary && !skipRule(patch.path) && wasUnread(patch));
  const asNew = unseen.map(({ path, after }) => ({ path, after }));
  const replaced = new Map((await patchesOf(repository, asNew)).map((patch) => [patch.path, patch]));
  return patches.map((patch) => replaced.get(patch.path) ?? patch);
}

export function sortOut(
  patches: Patch[],
  skipRule: SkipRule,
): { readable: Map<string, Patch>; skipped: Coverage["skipped"] } {
  const readable = new Map<string, Patch>();
  const skipped: Coverage["skipped"] = [];
  for (const patch of patches) {
    const reason = skipRule(patch.path) ?? skipByContent(patch);
    if (reason) skipped.push({ path: patch.path, reason });
    else readable.set(patch.path, patch);
  }
  return { readable, skipped };
}

export function namesOf({ path, oldPath }: FileChange): string[] {
  return oldPath === undefined ? [path] : [path, oldPath];
}
