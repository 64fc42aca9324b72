import { isObjectId } from "../objects/store.js";
import type { Checkout } from "./checkout.js";

export interface Commit {
  id: string;
  parents: string[];
  /** The name and the e-mail address, in lower case. Either one tells a person. */
  author: string[];
  /** Who first wrote it and when. An amend, a rebase and a cherry-pick keep both. */
  stamp: string;
  /** It was committed at another time than it was written, as those three leave it. */
  isRedone: boolean;
}

/** The commits that lead to `tips` and that none of `held` has, each before its parents. Unknown ids are left out. */
export function commitsBeyond(
  checkout: Pick<Checkout, "scratch">,
  tips: readonly string[],
  held: readonly string[],
): Promise<Commit[]> {
  return readCommits(checkout, "--date-order", [...tips.filter(isObjectId), ...held.map((id) => `^${id}`)]);
}

/** New commits are left out, since a script may make unrelated ones in the same second. */
export function redoneStamps(commits: readonly Commit[]): Set<string> {
  return new Set(commits.flatMap(({ isRedone, stamp }) => (isRedone ? stamp : [])));
}

/** Those of `ids` that bear one of `stamps`. */
export async function stampedAmong(
  checkout: Pick<Checkout, "scratch">,
  ids: readonly string[],
  stamps: ReadonlySet<string>,
): Promise<Set<string>> {
  const commits = stamps.size === 0 ? [] : await readCommits(checkout, "--no-walk", ids.filter(isObjectId));
  return new Set(commits.flatMap(({ id, stamp }) => (stamps.has(stamp) ? id : [])));
}

async function readCommits(
  { scratch }: Pick<Checkout, "scratch">,
  walk: "--date-order" | "--no-walk",
  revisions: readonly string[],
): Promise<Commit[]> {
  const args = ["rev-list", walk, "--format=%P;%at;%ct;%an<%ae", "--ignore-missing", "--stdin"];
  const text = await scratch.git.text(args, { input: [[...revisions, ""].join("\n")] });
  const rows = text.matchAll(/^commit (\w+)\n([^;]*);(\d*);(\d*);(.*)/gm);
  return Array.from(rows, ([, id = "", parents = "", written, committed, author = ""]) => ({
    id,
    parents: parents.split(" ").filter(Boolean),
    author: author.toLowerCase().split("<").filter(Boolean),
    stamp: `${written} ${author}`,
    isRedone: written !== committed,
  }));
}

/** For each of `heads` that is a kept snapshot, the commit that was checked out when it was taken. */
export async function commitsBeneath(
  { scratch, snapshots }: Pick<Checkout, "scratch" | "snapshots">,
  heads: readonly string[],
): Promise<Map<string, string>> {
  const kept = snapshots.among(heads);
  if (kept.length === 0) return new Map();
  const args = ["rev-list", "--no-walk", "--parents", "--ignore-missing", "--stdin"];
  const rows = (await scratch.git.attempt(args, { input: [`${kept.join("\n")}\n`] })) ?? "";
  return new Map(Array.from(rows.matchAll(/^(\w+) (\w+)/gm), ([, head = "", parent = ""]) => [head, parent]));
}
