import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodePath } from "../objects/listing.js";
import { isObjectId } from "../objects/store.js";
import type { Git } from "../process/git.js";
import type { Checkout } from "./checkout.js";
import { withoutUnchangedFiltered } from "./filtered-files.js";
import { openWorkingCopy } from "./working-copy.js";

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
  include: "commits" | "staged" | "working-copy",
  without: readonly string[] = [],
): Promise<{ commit: string; parents: string[]; leftOut: boolean }> {
  const git = openWorkingCopy(checkout);
  const isOfHead = async (tree: string): Promise<boolean> => tree === (await git.text(["rev-parse", `${head}^{tree}`]));
  const { unstaged, conflicted } = await changesOnDisk(checkout, git, without);
  if (include === "commits") {
    return { commit: head, parents: [], leftOut: unstaged.length > 0 || !(await isOfHead(await writeTree(git, []))) };
  }
  // A conflicted file has no staged version, so it is read from the disk.
  const fromDisk = include === "staged" ? conflicted : unstaged;
  const tree = await writeTree(git, fromDisk);
  // During a merge the other side is a parent too, or its commits would count as this branch's work.
  const merging = await readFile(join(checkout.gitDir, "MERGE_HEAD"), "utf8").catch(() => "");
  const parents = [head, ...merging.split("\n").filter(isObjectId)];
  const commit = parents.length === 1 && (await isOfHead(tree)) ? head : await commitTree(checkout, tree, parents);
  return { commit, parents, leftOut: fromDisk.length < unstaged.length };
}

/**
 * What differs from the index: edited, deleted, conflicted and new files, except for the new ones in `without`. Paths are
 * raw, as `Git.fields` gives them.
 */
async function changesOnDisk(
  checkout: Checkout,
  git: Git,
  without: readonly string[],
): Promise<{ unstaged: string[]; conflicted: string[] }> {
  const list = (...flags: string[]): Promise<string[]> => git.fields(["ls-files", "-z", ...flags]);
  const [modified, unmerged, untracked] = await Promise.all([
    list("--modified"),
    list("--unmerged"),
    list("--others", "--exclude-standard"),
  ]);
  const edited = await withoutUnchangedFiltered(checkout, git, modified);
  const conflicted = [...new Set(unmerged.map((row) => row.slice(row.indexOf("\t") + 1)))];
  // A name that ends in a slash is a repository of its own, which is no part of this one.
  const added = untracked.filter((path) => !path.endsWith("/") && !without.includes(decodePath(path)));
  return { unstaged: [...new Set([...edited, ...conflicted, ...added])], conflicted };
}

/** The id of a tree that holds the index, with `paths` as they are on disk. */
async function writeTree(git: Git, paths: readonly string[]): Promise<string> {
  if (paths.length > 0) {
    const input = [Buffer.from(`${outsideReplacedFolders(paths).join("\0")}\0`, "latin1")];
    await git.bytes(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input });
  }
  return git.text(["write-tree", "--missing-ok"]);
}

/** Git refuses a path that now leads through a link. Adding the link, which comes later in the list, removes it anyway. */
function outsideReplacedFolders(paths: readonly string[]): string[] {
  const positions = new Map(paths.map((path, position) => [path, position]));
  return paths.filter((path, position) => {
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
      if ((positions.get(path.slice(0, slash)) ?? -1) > position) return false;
    }
    return true;
  });
}

export async function commitTree({ scratch }: Checkout, tree: string, parents: readonly string[]): Promise<string> {
  // Git walks history by date, so a commit must not be older than its parents.
  const dates = parents.length > 0 ? await scratch.git.text(["log", "--no-walk", "--format=%ct", ...parents]) : "0";
  const date = `@${Math.max(...dates.split("\n").map(Number)) + 1} +0000`;
  const git = scratch.git.with({ ...IDENTITY, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  return git.text(["commit-tree", tree, ...parents.flatMap((id) => ["-p", id]), "-m", "Uncommitted changes"]);
}
