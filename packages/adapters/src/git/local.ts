import type { Repository } from "@demur/engine";
import type { FileTree } from "@demur/retrieval";
import type { Environment } from "../environment.js";
import { openCheckout } from "./checkout.js";
import { mergeBaseOf } from "./history.js";
import { repositoryOver } from "./repository.js";
import { findTarget, type Target, type TargetOptions } from "./target.js";
import { workingTree } from "./working-tree.js";

export interface LocalRepository extends Repository {
  /** The top of the working copy. */
  root: string;
  /** This work tree's own git folder. */
  gitDir: string;
  /** The checked-out branch, unless HEAD is detached. */
  branch(): Promise<string | undefined>;
  originUrl(): Promise<string | undefined>;
  /** Works out what to review. */
  target(options: TargetOptions): Promise<Target>;
  /** The id of the commit that a branch, tag or other revision names. */
  commitOf(revision: string): Promise<string | undefined>;
  tree(revision: string): FileTree;
  /** Tracked files and new ones that git does not ignore, as they are on disk. */
  workingTree(): FileTree;
  /** Removes the temporary files. */
  close(): Promise<void>;
}

/** Opens the repository that holds `directory`. Nothing in it is ever written, and none of its programs is run. */
export async function openRepository(
  directory: string,
  options: { env: Environment; signal?: AbortSignal },
): Promise<LocalRepository> {
  const checkout = await openCheckout(directory, options.env, options.signal);
  const { root, gitDir, git, scratch, store } = checkout;
  return {
    ...repositoryOver(store, (a, b) => mergeBaseOf(scratch, a, b)),
    root,
    gitDir,
    branch: async (): Promise<string | undefined> =>
      (await git.attempt(["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, ""),
    originUrl: (): Promise<string | undefined> => git.attempt(["remote", "get-url", "origin"]),
    target: (choice: TargetOptions): Promise<Target> => findTarget(checkout, choice),
    commitOf: (revision: string): Promise<string | undefined> => store.source.commit(revision),
    workingTree: (): FileTree => workingTree(checkout),
    close: scratch.remove,
  };
}
