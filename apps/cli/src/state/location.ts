import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { LocalRepository } from "@demur/adapters/git";
import { DemurError } from "@demur/engine";

export interface StateFlags {
  state?: string;
  remember?: boolean;
  /** Another branch than the checked-out one. */
  branch?: string;
}

/** Where a run keeps its state: in a file that the user named, or among those that `--remember` keeps. */
export interface StatePlace {
  path: string;
  /** Absent for a named file. */
  branch?: string;
}

const DIGEST = /-[\da-f]{12}$/;

/** Where `--remember` keeps the state of the branch that `revision` means, however it is spelt. */
export async function rememberedPlace(repository: LocalRepository, revision = "HEAD"): Promise<Required<StatePlace>> {
  const start = revision.replace(/[~^].*/, "");
  const branches = start === "HEAD" || start === "@" ? [] : await repository.branchesOf(start);
  const branch =
    branches.find((each) => existsSync(placeOf(repository, each).path)) ??
    branches[0] ??
    plainName(revision) ??
    (await repository.branch());
  if (branch !== undefined) return placeOf(repository, branch);
  throw new DemurError(
    "HEAD is detached, and --remember keeps its state for each branch.\nCheck out a branch, or use --state FILE.",
  );
}

/** Linked work trees share their branches, so they share what is known about them. */
export function placeOf({ commonDir }: Pick<LocalRepository, "commonDir">, branch: string): Required<StatePlace> {
  // The digest tells apart names that a file system would not: by case, by slashes, or past its length limit.
  const digest = createHash("sha256").update(branch).digest("hex").slice(0, 12);
  return { branch, path: join(commonDir, "demur", `${branch.replace(/[^\w-]+/g, "-").slice(0, 60)}-${digest}`) };
}

/** Where a state is kept once its branch has gone on without it. */
export function asidePath(repository: Pick<LocalRepository, "commonDir">, branch: string, head: string): string {
  return placeOf(repository, `${branch}@${head.slice(0, 12)}`).path;
}

/** The branch that a file of that folder was named after, roughly. Undefined for a backup, a lock and the like. */
export function branchOfFile(name: string): string | undefined {
  return DIGEST.test(name) && !name.includes(".") ? name.replace(DIGEST, "") : undefined;
}

/** Undefined for HEAD, an id or an expression, none of which names anything for long. */
function plainName(revision: string): string | undefined {
  return /^(HEAD|@|[\da-f]{7,64})$|[~^:]|@\{/.test(revision) ? undefined : revision.replace(/^refs\/heads\//, "");
}
