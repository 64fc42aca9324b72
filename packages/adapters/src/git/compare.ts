import { DemurError } from "@demur/engine";
import type { FileChange } from "@demur/scope";
import { decodePath } from "./encoding.js";
import { versionOf } from "./listing.js";
import type { ObjectStore } from "./objects.js";
import { joinRenames } from "./renames.js";

const ABSENT = "000000";

export async function compareCommits(store: ObjectStore, from: string, to: string): Promise<FileChange[]> {
  const commits = [await commitOf(store, from), await commitOf(store, to)];
  const flags = ["-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none"];
  const fields = await store.git.fields(["diff-tree", ...flags, ...commits]);
  const changes: FileChange[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode = "", newMode = "", oldId = "", newId = ""] = (fields[at] ?? "").slice(1).split(" ");
    changes.push({
      path: decodePath(fields[at + 1] ?? ""),
      ...(oldMode !== ABSENT && { before: versionOf(oldMode, oldId) }),
      ...(newMode !== ABSENT && { after: versionOf(newMode, newId) }),
    });
  }
  return joinRenames(store, changes);
}

async function commitOf(store: ObjectStore, revision: string): Promise<string> {
  const commit = await store.source.commit(revision);
  if (commit) return commit;
  throw new DemurError(
    `The commit ${revision} cannot be read, so nothing can be compared with it.\nFetch it, and run again.`,
  );
}
