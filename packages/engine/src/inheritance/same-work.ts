// Whether two changes are one piece of work, where their commits cannot tell.
import { editsOf, type FileChange, type Patch } from "@demur/scope";
import { MAX_DIFF_BYTES } from "../change/patches.js";
import { namesOf } from "../change/whole-change.js";
import type { Repository } from "../ports.js";

const SHORTEST_TELLING_LINE = 10;

export interface ChangeEnds {
  mergeBase: string;
  head: string;
}

/** Those of an earlier change's files that `now` changes too. `formerNames` are names that neither change shows. */
async function sharedFiles(
  earlier: ChangeEnds,
  now: readonly FileChange[],
  formerNames: readonly string[],
  repository: Repository,
): Promise<FileChange[]> {
  const paths = new Set([...now.flatMap(namesOf), ...formerNames]);
  const changes = await repository.compare(earlier.mergeBase, earlier.head);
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
  const shared = await sharedFiles(earlier, patches, formerName, repository);
  if (shared.length === 0) return false;
  if ((await repository.ancestry(earlier.head, head)) === "ancestor") return true;
  return haveInCommon(await repository.patch(shared, MAX_DIFF_BYTES), patches, tellingLinesOf);
}

/**
 * Whether `now` is `earlier` written again, by a rebase, a squash or a commit of what was uncommitted. A small change
 * may keep none of its lines, so it also counts that both edit the same place or give a file the same content.
 */
export async function isRewriteOf(earlier: ChangeEnds, now: ChangeEnds, repository: Repository): Promise<boolean> {
  const changes = await repository.compare(now.mergeBase, now.head);
  const between = await repository.compare(earlier.head, now.head, new Set(changes.flatMap(namesOf)));
  const renames = between.filter(({ oldPath }) => oldPath !== undefined);
  const shared = await sharedFiles(earlier, changes, renames.flatMap(namesOf), repository);
  if (shared.length === 0) return false;
  const paths = new Set([...shared, ...renames].flatMap(namesOf));
  const ours = changes.filter((each) => namesOf(each).some((path) => paths.has(path)));
  const tracesOf = (patch: Patch): string[] => [
    ...tellingLinesOf(patch),
    patch.after?.id ?? patch.path,
    ...(patch.before ? editsOf(patch.hunks).map(({ oldStart }) => `${patch.before?.id}:${oldStart}`) : []),
  ];
  const [then, current] = await Promise.all([shared, ours].map((each) => repository.patch(each, MAX_DIFF_BYTES)));
  return haveInCommon(then, current, tracesOf);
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
