import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { objectsIn } from "../objects/batch.js";
import { isRefusal, runFetch } from "../process/fetch.js";
import type { GitFailure } from "../process/git.js";
import type { Scratch } from "../process/scratch.js";

/** Commits, each with its parents. */
export type CommitGraph = Map<string, string[]>;

/**
 * Has the server work out `git log KNOWN..WANTED`, as it does for any fetch: an empty repository claims to hold the
 * known commit with all its history, and a fetch from `origin` then gets the commits that only `wanted` has. The answer
 * is empty when `wanted` is an ancestor of the known commit, and undefined when the server gave none.
 */
export async function probeHistory(
  { git, dir }: Scratch,
  knownObject: Buffer,
  wanted: string,
): Promise<CommitGraph | undefined> {
  const known = await git.text(["hash-object", "--literally", "-w", "-t", "commit", "--stdin"], {
    input: [knownObject],
  });
  await writeFile(join(dir, "refs/known"), `${known}\n`);
  // A shallow boundary would be reported to the server. A replacement hides the missing parents from our git alone.
  await git.text(["replace", "--force", "--graft", known]).catch(unlessRefused);
  const failure = await runFetch(git, { remote: "origin", refspecs: [wanted], filter: "tree:0" }).catch(unlessRefused);

  const commits: CommitGraph = new Map();
  const listing = git.with({ GIT_NO_REPLACE_OBJECTS: "1" }).stream(["cat-file", "--batch-all-objects", "--batch"]);
  for await (const { id, type, bytes } of objectsIn(listing)) {
    if (type === "commit" && id !== known) commits.set(id, parentsIn(bytes));
  }
  if (commits.has(wanted)) return reachable(commits, wanted);
  // Git takes a sound but empty answer for a fault.
  return failure?.reason.includes("did not send all necessary objects") ? new Map() : undefined;
}

function parentsIn(commit: Buffer): string[] {
  const header = /^tree \w+\n((?:parent \w+\n)*)/.exec(commit.toString("latin1"))?.[1] ?? "";
  return header.match(/\w{40,}/g) ?? [];
}

/** Those of `commits` that `tip` leads to, nearest first. */
export function reachable(commits: CommitGraph, tip: string): CommitGraph {
  const found: CommitGraph = new Map([[tip, commits.get(tip) ?? []]]);
  for (const parents of found.values()) {
    for (const id of parents) {
      const next = commits.get(id);
      if (next && !found.has(id)) found.set(id, next);
    }
  }
  return found;
}

function unlessRefused(error: unknown): GitFailure {
  if (isRefusal(error)) return error;
  throw error;
}
