import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { LocalRepository } from "@demur/adapters/git";
import { DemurError } from "@demur/engine";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { inheritState } from "./inherit.js";

export interface StateFlags {
  state?: string;
  remember?: boolean;
  /** Another branch than the checked-out one. */
  branch?: string;
}

/** The file that `--state` names, or else the one that `--remember` keeps for a branch. */
export async function statePath({ state, branch }: StateFlags, session: Session): Promise<string> {
  if (state !== undefined) return resolve(session.directory, state);
  return withRepository(session, (repository) => rememberedPath(repository, branch));
}

/** Where `--remember` keeps the state of the branch that `revision` means, however it is spelt. */
export async function rememberedPath(repository: LocalRepository, revision = "HEAD"): Promise<string> {
  const fileOf = (name: string): string => fileNamed(repository.commonDir, name);
  const start = revision.replace(/[~^].*/, "");
  const branches = start === "HEAD" || start === "@" ? [] : await repository.branchesOf(`..${start}`);
  const spelling = plainName(revision);
  const name =
    branches.find((each) => existsSync(fileOf(each))) ?? branches[0] ?? spelling ?? (await repository.branch());
  if (name === undefined) {
    throw new DemurError(
      "HEAD is detached, and --remember keeps its state for each branch.\nCheck out a branch, or use --state FILE.",
    );
  }
  await inheritState(repository, { name, spelling }, fileOf);
  return fileOf(name);
}

/** Linked work trees share their branches, so they share what is known about them. */
function fileNamed(commonDir: string, name: string): string {
  // The digest tells apart names that a file system would not: by case, by slashes, or past its length limit.
  const digest = createHash("sha256").update(name).digest("hex").slice(0, 12);
  return join(commonDir, "demur", `${name.replace(/[^\w-]+/g, "-").slice(0, 60)}-${digest}`);
}

/** Undefined for HEAD, an id or an expression, none of which names anything for long. */
function plainName(revision: string): string | undefined {
  return /^(HEAD|@|[\da-f]{7,64})$|[~^:]|@\{/.test(revision) ? undefined : revision.replace(/^refs\/heads\//, "");
}
