import { isObjectId } from "../objects/store.js";
import type { Checkout } from "./checkout.js";

export interface Commit {
  id: string;
  parents: string[];
  /** The name and the e-mail address, in lower case. Either one tells a person. */
  author: string[];
}

/** The commits that lead to `tips` and that none of `held` has, each before its parents. Unknown ids are left out. */
export async function commitsBeyond(
  { scratch }: Pick<Checkout, "scratch">,
  tips: readonly string[],
  held: readonly string[],
): Promise<Commit[]> {
  const input = [[...tips.filter(isObjectId), ...held.map((id) => `^${id}`), ""].join("\n")];
  const args = ["rev-list", "--date-order", "--format=%P;%an<%ae", "--ignore-missing", "--stdin"];
  const rows = (await scratch.git.text(args, { input })).matchAll(/^commit (\w+)\n([^;]*);(.*)/gm);
  return Array.from(rows, ([, id = "", parents = "", author = ""]) => ({
    id,
    parents: parents.split(" ").filter(Boolean),
    author: author.toLowerCase().split("<").filter(Boolean),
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
