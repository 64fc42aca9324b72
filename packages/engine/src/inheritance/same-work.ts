// Whether two changes are one piece of work, where their commits cannot tell.
import type { FileChange, Patch } from "@demur/scope";
import { MAX_DIFF_BYTES } from "../change/patches.js";
import { namesOf } from "../change/whole-change.js";
import type { Repository } from "../ports.js";

const SHORTEST_TELLING_LINE = 10;

export interface ChangeEnds {
  mergeBase: string;
  head: string;
}

function alsoIn(changes: readonly FileChange[], names: readonly string[]): FileChange[] {
  const paths = new Set(names);
  return changes.filter((each) => namesOf(each).some((path) => paths.has(path)));
}

/** The added and removed lines that are more than a bracket or a keyword, each with its sign and no white space. */
function tellingLinesOf({ hunks }: Patch): string[] {
  const edited = hunks.flatMap(({ lines }) => lines.filter((line) => !line.startsWith(" ")));
  return edited.map((line) => line.replace(/\s/g, "")).filter(({ length }) => length > SHORTEST_TELLING_LINE);
}

export async function isReadable({ mergeBase, head }: ChangeEnds, repository: Repository): Promise<boolean> {
  return (await repository.ancestry(mergeBase, head)) !== "unknown";
}

/** Two changes to one file are the same work if one builds on the other, or both add or remove the same line there. */
export async function isSameWork(
  earlier: ChangeEnds,
  { patches, head, formerName }: { patches: readonly Patch[]; head: string; formerName: string[] },
  repository: Repository,
): Promise<boolean> {
  // What cannot be compared may be the same work.
  if (!(await isReadable(earlier, repository))) return true;
  const shared = alsoIn(await repository.compare(earlier.mergeBase, earlier.head), [
    ...patches.flatMap(namesOf),
    ...formerName,
  ]);
  if (shared.length === 0) return false;
  if ((await repository.ancestry(earlier.head, head)) === "ancestor") return true;
  return haveInCommon(await repository.patch(shared, MAX_DIFF_BYTES), patches, tellingLinesOf);
}

/**
 * Whether `now` is `earlier` written again, by a rebase, a squash or a commit of what was uncommitted. How much it takes
 * depends on what else speaks for that: a "file" that both change from the same version, a "line" that both add or remove,
 * such a line and "every-file" of `earlier`, or just "every-name" of those files.
 */
export async function isRewriteOf(
  earlier: ChangeEnds,
  now: ChangeEnds,
  inCommon: "file" | "line" | "every-file" | "every-name",
  repository: Repository,
): Promise<boolean> {
  const [former = [], changes = []] = await Promise.all(
    [earlier, now].map((each) => repository.compare(each.mergeBase, each.head)),
  );
  // Most rebases leave some file's change just as it was, and then no content has to be read.
  const keyOf = ({ path, before, after }: FileChange): string => [path, before?.id, after?.id].join();
  const current = new Set(changes.map(keyOf));
  const needsEvery = inCommon === "every-file" || inCommon === "every-name";
  if (!needsEvery && former.some((each) => current.has(keyOf(each)))) return true;
  const between = await repository.compare(earlier.head, now.head, new Set(changes.flatMap(namesOf)));
  const renames = between.filter(({ oldPath }) => oldPath !== undefined);
  const shared = alsoIn(former, [...changes, ...renames].flatMap(namesOf));
  if (shared.length === 0 || (needsEvery && shared.length < former.length)) return false;
  if (inCommon === "every-name") return true;
  const ours = alsoIn(changes, [...shared, ...renames].flatMap(namesOf));
  const tracesOf = (patch: Patch): string[] => [
    ...tellingLinesOf(patch),
    patch.after?.id ?? patch.path,
    ...(inCommon === "file" ? [`${patch.path} ${patch.before?.id}`] : []),
  ];
  const [then, patches] = await Promise.all([shared, ours].map((each) => repository.patch(each, MAX_DIFF_BYTES)));
  return haveInCommon(then, patches, tracesOf);
}

function haveInCommon(
  a: readonly Patch[] | "too-large" = [],
  b: readonly Patch[] | "too-large" = [],
  tracesOf: (patch: Patch) => string[],
): boolean {
  if (a === "too-large" || b === "too-large") return true;
  const traces = new Set(b.flatMap(tracesOf));
  return a.flatMap(tracesOf).some((trace) => traces.has(trace));
}
