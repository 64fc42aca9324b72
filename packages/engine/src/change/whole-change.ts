import { type FileChange, type Patch, type PathMatcher, skipByContent } from "@demur/scope";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import type { Coverage } from "../result.js";
import { SETTINGS_FILE } from "../settings/schema.js";
import { listChanges, patchesOf } from "./patches.js";
import { readSkipRule, type SkipRule } from "./skip-rules.js";

/** Merge base to head. */
export interface WholeChange {
  /** As git and GitHub see it. */
  patches: Patch[];
  /** The same, except that a file which nobody can have read under its old name is shown as new. */
  asRead: Patch[];
  skipRule: SkipRule;
}

export async function readWholeChange(
  repository: Repository,
  { mergeBase, base, head }: ReviewRequest,
  isIgnored: PathMatcher,
): Promise<WholeChange> {
  const changes = await listChanges(repository, mergeBase, head);
  const skipRule = await readSkipRule(repository, base, changes.flatMap(namesOf), isIgnored);
  // The settings check reads its file even where an ignore pattern covers it.
  const unread: PathMatcher = (path) => path !== SETTINGS_FILE && skipRule(path) !== undefined;
  const patches = await patchesOf(repository, changes, unread);
  const asRead = await showUnreadAsNew(repository, patches, skipRule);
  return { patches, asRead, skipRule };
}

/** Renaming `vendor/x.js` to `src/x.js` must not pass as a pure rename. */
export async function showUnreadAsNew(repository: Repository, patches: Patch[], skipRule: SkipRule): Promise<Patch[]> {
  const text = patches.filter(({ path, binary }) => !binary && !skipRule(path));
  const unseen = text.filter(({ oldPath, before, after }) =>
    oldPath !== undefined && skipRule(oldPath)
      ? after?.kind !== "submodule"
      : before && after && before.id === after.id && (before.kind === "link") !== (after.kind === "link"),
  );
  const asNew = unseen.map(({ path, after }) => ({ path, after }));
  const replaced = new Map((await patchesOf(repository, asNew, () => false)).map((patch) => [patch.path, patch]));
  return patches.map((patch) => replaced.get(patch.path) ?? patch);
}

export function sortOut(patches: Patch[], skipRule: SkipRule): { readable: Patch[]; skipped: Coverage["skipped"] } {
  const readable: Patch[] = [];
  const skipped: Coverage["skipped"] = [];
  for (const patch of patches) {
    const reason = skipRule(patch.path) ?? skipByContent(patch);
    if (reason) skipped.push({ path: patch.path, reason });
    else readable.push(patch);
  }
  return { readable, skipped };
}

export function namesOf({ path, oldPath }: FileChange): string[] {
  return oldPath === undefined ? [path] : [path, oldPath];
}
