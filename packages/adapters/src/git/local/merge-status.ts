import { isObjectId } from "../objects/store.js";
import type { Checkout } from "./checkout.js";
import { commitsBeyond } from "./commits.js";
import { readBranchRefs } from "./refs.js";
import { sharedAmong } from "./shared-branches.js";

export interface MergeStatus {
  /** The names of the local branches. */
  branches: string[];
  /** Of the commits asked about, those that a remote's long-lived branch holds. */
  merged: Set<string>;
  /** The commits that a local branch holds and no such branch does. */
  pending: Set<string>;
}

export async function mergeStatusOf(checkout: Checkout, asked: readonly string[]): Promise<MergeStatus> {
  const { local, remote, defaults } = await readBranchRefs(checkout);
  const shared = sharedAmong(remote, defaults, checkout.settings).map(({ commit }) => commit);
  const beyondShared = async (tips: readonly string[]): Promise<Set<string>> =>
    new Set((await commitsBeyond(checkout, tips, shared)).map(({ id }) => id));
  const input = [`${asked.filter(isObjectId).join("\n")}\n`];
  const [known, unmerged, pending] = await Promise.all([
    checkout.scratch.git.text(["cat-file", "--batch-check=%(objectname)"], { input }),
    beyondShared(asked),
    beyondShared(local.map(({ commit }) => commit)),
  ]);
  const merged = known.split("\n").filter((row) => isObjectId(row) && !unmerged.has(row));
  return { branches: local.map(({ name }) => name), merged: new Set(merged), pending };
}
