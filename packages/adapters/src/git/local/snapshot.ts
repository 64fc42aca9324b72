import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isObjectId } from "../objects/store.js";
import type { Checkout } from "./checkout.js";
import { WorkingCopy } from "./working-copy.js";

/** Fixed, so that the same content gives the same commit on every run. */
const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "demur"],
    [`GIT_${role}_EMAIL`, "demur@localhost"],
  ]),
);

/** What a repository without commits is compared with. */
export async function emptyCommit(checkout: Checkout): Promise<string> {
  return commitTree(checkout, await checkout.scratch.git.text(["mktree"]), []);
}

/** Uncommitted work as a commit on top of `head`, which exists only in the scratch repository. */
export async function takeSnapshot(
  checkout: Checkout,
  head: string,
  include: "staged" | "working-copy",
  without: readonly string[],
): Promise<{ commit: string; parents: string[]; leftOut: boolean }> {
  const copy = WorkingCopy.open(checkout);
  const unstaged = await copy.unstaged(without);
  // A conflicted file has no staged version, so it is read from the disk.
  const fromDisk = include === "staged" ? await copy.conflicted() : unstaged;
  const tree = await copy.writeTree(fromDisk);
  const leftOut = new Set(fromDisk).size < unstaged.length;
  // During a merge the other side is a parent too, or its commits would count as this branch's work.
  const merging = await readFile(join(checkout.gitDir, "MERGE_HEAD"), "utf8").catch(() => "");
  const parents = [head, ...merging.split("\n").filter(isObjectId)];
  const same = parents.length === 1 && tree === (await treeOf(checkout, head));
  return { commit: same ? head : await commitTree(checkout, tree, parents), parents, leftOut };
}

export async function hasUncommitted(checkout: Checkout, head: string, without: readonly string[]): Promise<boolean> {
  const copy = WorkingCopy.open(checkout);
  return (await copy.unstaged(without)).length > 0 || (await copy.writeTree([])) !== (await treeOf(checkout, head));
}

function treeOf({ scratch }: Checkout, commit: string): Promise<string> {
  return scratch.git.text(["rev-parse", `${commit}^{tree}`]);
}

export async function commitTree({ scratch }: Checkout, tree: string, parents: readonly string[]): Promise<string> {
  // Git walks history by date, so a commit must not be older than its parents.
  const dates = parents.length > 0 ? await scratch.git.text(["log", "--no-walk", "--format=%ct", ...parents]) : "0";
  const date = `@${Math.max(...dates.split("\n").map(Number)) + 1} +0000`;
  const git = scratch.git.with({ ...IDENTITY, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  return git.text(["commit-tree", tree, ...parents.flatMap((id) => ["-p", id]), "-m", "Uncommitted changes"]);
}
