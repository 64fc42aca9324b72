import { resolve } from "node:path";
import type { Repository } from "@demur/engine";
import type { FileTree } from "@demur/retrieval";
import type { Ancestry } from "@demur/scope";
import type { Environment } from "../../environment.js";
import { mergeBaseOf } from "../objects/history.js";
import { repositoryOver } from "../repository.js";
import { type Branch, branchesMeantBy, currentBranch, defaultBranch, listBranches } from "./branches.js";
import { openCheckout } from "./checkout.js";
import { findTarget, parseRange, type Target, type TargetOptions } from "./target.js";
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
  /** The git folder that linked work trees share. */
  commonDir: string;
  /** Where git looks for hooks. */
  hooksDir(): Promise<string>;
  userName(): Promise<string | undefined>;
  /** The full name of the branch that changes are merged into, if one can be told. */
  defaultBranch(options?: { published?: boolean }): Promise<string | undefined>;
  branches(): Promise<Branch[]>;
  /** The local branches that the end of a range stands for, however it is spelt. The likeliest comes first. */
  branchesOf(range?: string): Promise<string[]>;
  /** Removes the temporary files. */
  close(): Promise<void>;
}

/**
 * Opens the repository that holds `directory`. None of its programs is run, and nothing in it is written except a
 * snapshot that `target` is asked to keep.
 */
export async function openRepository(
  directory: string,
  options: { env: Environment; signal?: AbortSignal },
): Promise<LocalRepository> {
  const checkout = await openCheckout(directory, options.env, options.signal);
  const { root, gitDir, commonDir, git, settings, scratch, store, snapshots } = checkout;
  const port = repositoryOver(store, (a, b) => mergeBaseOf(scratch, a, b));
  return {
    ...port,
    // Nothing descends from a snapshot. What follows it is whatever was built on the same commits.
    async ancestry(older: string, newer: string): Promise<Ancestry> {
      const parents = snapshots.has(older) ? await snapshots.parentsOf(older) : [older];
      const answers = await Promise.all(parents?.map((parent) => port.ancestry(parent, newer)) ?? []);
      return parents ? (answers.find((answer) => answer !== "ancestor") ?? "ancestor") : "unknown";
    },
    root,
    gitDir,
    commonDir,
    hooksDir: async (): Promise<string> =>
      resolve(root, await git.with({}, root).text(["rev-parse", "--git-path", "hooks"])),
    userName: async (): Promise<string | undefined> => settings.get("user.name"),
    branch: (): Promise<string | undefined> => currentBranch(git),
    defaultBranch: (options?: { published?: boolean }): Promise<string | undefined> =>
      defaultBranch(checkout, options?.published),
    branches: (): Promise<Branch[]> => listBranches(git),
    branchesOf: async (range?: string): Promise<string[]> => branchesMeantBy(checkout, parseRange(range).to),
    originUrl: (): Promise<string | undefined> => git.attempt(["remote", "get-url", "origin"]),
    target: (choice: TargetOptions): Promise<Target> => findTarget(checkout, choice),
    commitOf: (revision: string): Promise<string | undefined> => store.source.commit(revision),
    workingTree: (): FileTree => workingTree(checkout),
    close: scratch.remove,
  };
}
