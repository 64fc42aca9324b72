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

export const STAMP_FORMAT = "%at %an<%ae";

const LIST = ["rev-list", `--format=%P;%ct;${STAMP_FORMAT}`, "--ignore-missing", "--stdin"];

/** The commits that lead to `tips` and that none of `held` has, each before its parents. Unknown ids are left out. */
export async function commitsBeyond(
  { scratch }: Checkout,
  tips: readonly string[],
  held: readonly string[],
): Promise<Commit[]> {
  const input = [[...tips.filter(isObjectId), ...held.map((id) => `^${id}`), ""].join("\n")];
  return commitsIn(await scratch.git.text([...LIST, "--date-order"], { input }));
}

/** New commits are left out, since a script may make unrelated ones in the same second. */
export function redoneStamps(commits: readonly Commit[]): Set<string> {
  return new Set(commits.flatMap(({ isRedone, stamp }) => (isRedone ? stamp : [])));
}

/** Those of `ids` that bear one of `stamps`. */
export async function stampedAmong(
  checkout: Checkout,
  ids: readonly string[],
  stamps: ReadonlySet<string>,
): Promise<Set<string>> {
  const commits = stamps.size === 0 ? [] : await rememberedCommits(checkout, ids);
  return new Set(commits.flatMap(({ id, stamp }) => (stamps.has(stamp) ? id : [])));
}

/** For each of `heads` that is a kept snapshot, the commit that was checked out when it was taken. */
export async function commitsBeneath(checkout: Checkout, heads: readonly string[]): Promise<Map<string, string>> {
  const kept = await rememberedCommits(
    checkout,
    heads.filter((head) => checkout.snapshots.has(head)),
  );
  return new Map(kept.flatMap(({ id, parents: [parent] }) => (parent ? [[id, parent]] : [])));
}

/** None if git cannot read them, since a damaged snapshot of one branch must not stop the review of another. */
async function rememberedCommits({ scratch }: Checkout, ids: readonly string[]): Promise<Commit[]> {
  if (ids.length === 0) return [];
  const input = [`${ids.filter(isObjectId).join("\n")}\n`];
  return commitsIn((await scratch.git.attempt([...LIST, "--no-walk"], { input })) ?? "");
}

function commitsIn(list: string): Commit[] {
  const rows = list.matchAll(/^commit (\w+)\n([^;]*);(\d*);((\d*) (.*))/gm);
  return Array.from(rows, ([, id = "", parents = "", committed, stamp = "", written, author = ""]) => ({
    id,
    parents: parents.split(" ").filter(Boolean),
    author: author.toLowerCase().split("<").filter(Boolean),
    stamp,
    isRedone: written !== committed,
  }));
}
