import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { compareCommits } from "../diff/compare.js";
import { blobIdOf } from "../objects/listing.js";
import type { Checkout } from "./checkout.js";
import { commitTree } from "./snapshot.js";

/**
 * What git makes of a merge by itself, with our side of each conflict. Whatever differs from this commit, the person who
 * merges wrote or chose. Git's own conflict markers would not do, as those that were staged by mistake would cancel out.
 */
export async function automaticMerge(checkout: Checkout, [ours = "", ...others]: readonly string[]): Promise<string> {
  let merged = ours;
  for (const theirs of others)
    merged = await commitTree(checkout, await mergeTrees(checkout, merged, theirs), [merged, theirs]);
  return merged;
}

async function mergeTrees({ scratch, store }: Checkout, ours: string, theirs: string): Promise<string> {
  const folder = mkdtempSync(join(scratch.dir, "merge-"));
  const files = join(folder, "files");
  mkdirSync(files);
  const git = scratch.git.with({ GIT_WORK_TREE: files, GIT_INDEX_FILE: join(folder, "index") }, files);
  const bases = (await git.attempt(["merge-base", "--all", ours, theirs]))?.split("\n") ?? [];
  // Git merges nothing if a partial clone lacks a file that either side changed.
  for (const side of store.source.complete ? [] : [ours, theirs]) {
    const changes = await compareCommits(store, bases[0] ?? ours, side);
    await store.sizes(changes.flatMap(({ before, after }) => [blobIdOf(before) ?? [], blobIdOf(after) ?? []].flat()));
  }
  await git.bytes(["read-tree", ours]);
  // It fails over a conflict that is not between lines, such as an edit of a deleted file, and merges all the rest.
  await git.attempt(["merge-recursive", "--ours", ...bases, "--", ours, theirs]);
  const conflicts = await git.fields(["ls-files", "-z", "--unmerged"]);
  const removals = conflicts.map((row) => row.replace(/^\d+ (\w+) \d/, "0 $1"));
  const ourSides = conflicts.filter((row) => /^\S+ \S+ 2\t/.test(row)).map((row) => row.replace(" 2\t", "\t"));
  const input = [...removals, ...ourSides].map((row) => Buffer.from(`${row}\0`, "latin1"));
  await git.bytes(["update-index", "-z", "--index-info"], { input });
  return git.text(["write-tree", "--missing-ok"]);
}
