import type { Repository } from "@demur/engine";
import type { FileTree } from "@demur/retrieval";
import type { Ancestry, FileChange, Patch } from "@demur/scope";
import { compareCommits } from "./diff/compare.js";
import { patchChanges } from "./diff/patch.js";
import { ancestryFrom, type MergeBase } from "./objects/history.js";
import { readTexts } from "./objects/read.js";
import type { ObjectStore } from "./objects/store.js";
import { commitTree } from "./objects/tree.js";

/** The engine's port, which is the same for a local and a fetched repository once objects can be read. */
export function repositoryOver(
  store: ObjectStore,
  mergeBase: (a: string, b: string) => Promise<MergeBase>,
): Required<Repository> {
  const known = new Map<string, Ancestry>();
  return {
    async ancestry(older: string, newer: string): Promise<Ancestry> {
      try {
        const from = await store.source.commit(older);
        const to = await store.source.commit(newer);
        if (!from || !to) return "unknown";
        const pair = `${from} ${to}`;
        const ancestry = from === to ? "ancestor" : (known.get(pair) ?? ancestryFrom(from, await mergeBase(from, to)));
        known.set(pair, ancestry);
        return ancestry;
      } catch {
        store.git.signal?.throwIfAborted();
        return "unknown";
      }
    },
    compare: (from: string, to: string, concerning?: ReadonlySet<string>): Promise<FileChange[]> =>
      compareCommits(store, from, to, concerning),
    patch: (changes: readonly FileChange[], maxBytes: number): Promise<Patch[] | "too-large"> =>
      patchChanges(store, changes, maxBytes),
    read: (revision: string, paths: readonly string[]): Promise<Map<string, string>> =>
      readTexts(store, revision, paths),
    sizes: (ids: readonly string[]): Promise<ReadonlyMap<string, number>> => store.sizes(ids),
    tree: (revision: string): FileTree => commitTree(store, revision),
  };
}
