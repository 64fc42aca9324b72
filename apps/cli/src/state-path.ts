import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type LocalRepository, openRepository } from "@demur/adapters/git";
import { DemurError } from "@demur/engine";
import type { Session } from "./session.js";

export interface StateFlags {
  state?: string;
  remember?: boolean;
}

/** The file that `--state` names, or else the one that `--remember` keeps for the current branch. */
export async function statePath({ state }: StateFlags, session: Session): Promise<string> {
  if (state !== undefined) return resolve(session.directory, state);
  const repository = await openRepository(session.directory, session);
  return rememberedPath(repository).finally(() => repository.close());
}

/** Where `--remember` keeps the state of the branch that `range` ends at, by default the current one. */
export async function rememberedPath(repository: LocalRepository, range = ""): Promise<string> {
  const branch = branchEnding(range) ?? (await repository.branch());
  if (branch === undefined) {
    throw new DemurError(
      "HEAD is detached, and --remember keeps its state for each branch.\nCheck out a branch, or use --state FILE.",
    );
  }
  // Linked work trees share their branches, so they share what is known about them.
  const shared = await readFile(join(repository.gitDir, "commondir"), "utf8").catch(() => ".");
  // The digest tells apart names that a file system would not: by case, by slashes, or past its length limit.
  const digest = createHash("sha256").update(branch).digest("hex").slice(0, 12);
  const name = `${branch.replace(/[^\w-]+/g, "-").slice(0, 60)}-${digest}`;
  return resolve(repository.gitDir, shared.trim(), "demur", name);
}

/** A range that ends at HEAD, an id or an expression is taken to be about the current branch. */
function branchEnding(range: string): string | undefined {
  const tip = range.split(/\.{2,3}/)[1];
  if (!tip || /^(HEAD|@|[\da-f]{7,64})$|[~^:]|@\{/.test(tip)) return undefined;
  return tip.replace(/^refs\/heads\//, "");
}
