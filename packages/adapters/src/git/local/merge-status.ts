import { isObjectId } from "../objects/store.js";
import type { Checkout } from "./checkout.js";
import { commitsBeyond } from "./commits.js";
import { readBranchRefs } from "./refs.js";
import { defaultsAmong } from "./shared-branches.js";

export interface MergeStatus {
  /** The names of the local branches. */
  branches: string[];
  /** Of the commits asked about, those that a remote's default branch holds. */
  merged: Set<string>;
  /** The commits that a local branch holds and no such branch does. */
  pending: Set<string>;
}

export async function mergeStatusOf(checkout: Checkout, asked: readonly string[]): Promise<MergeStatus> {
  const refs = await readBranchRefs(checkout);
  const { local } = refs;
  // A branch such as staging may hold a commit today and not tomorrow.
  const defaults = defaultsAmong(refs, checkout.settings).map(({ commit }) => commit);
  const unmergedOf = async (tips: readonly string[]): Promise<Set<string>> =>
    new Set((await commitsBeyond(checkout, tips, defaults)).map(({ id }) => id));
  const input = [`${asked.filter(isObjectId).join("\n")}\n`];
  const [known, unmerged, pending] = await Promise.all([
    checkout.scratch.git.text(["cat-file", "--batch-check=%(objectname)"], { input }),
    unmergedOf(asked),
    unmergedOf(local.map(({ commit }) => commit)),
  ]);
  const merged = known.split("\n").filter((row) => isObjectId(row) && !unmerged.has(row));
  return { branches: local.map(({ name }) => name), merged: new Set(merged), pending };
}
