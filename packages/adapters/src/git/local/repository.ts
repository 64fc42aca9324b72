import { resolve } from "node:path";
import type { FormerTips, Repository } from "@demur/engine";
import type { FileTree } from "@demur/retrieval";
import type { Ancestry } from "@demur/scope";
import type { Environment } from "../../environment.js";
import { mergeBaseOf } from "../objects/history.js";
import { repositoryOver } from "../repository.js";
import { branchesMeantBy, currentBranch, formerTips } from "./branches.js";
import { openCheckout } from "./checkout.js";
import { commitsBeneath, stampedAmong } from "./commits.js";
import { type MergeStatus, mergeStatusOf } from "./merge-status.js";
import { type BranchRef, readBranchRefs } from "./refs.js";
import { defaultBranch } from "./shared-branches.js";
import { findTarget, type Target, type TargetOptions } from "./target.js";
import { workingTree } from "./working-tree.js";

export interface LocalRepository extends Repository {
  /** The top of the working copy. */
  root: string;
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
  /** The branch that changes are merged into, if one can be told. */
  defaultBranch(): Promise<BranchRef | undefined>;
  /** The local branches that a revision stands for, however it is spelt. The likeliest comes first. */
  branchesOf(revision: string): Promise<string[]>;
  /** Where a local branch has been, as far as its reflog still tells. `stamps` are of the work that it holds now. */
  formerTips(branch: string, stamps: Target["stamps"]): Promise<FormerTips>;
  /** Those of `commits` that the target with these `stamps` has a version of. */
  stampedAmong(commits: readonly string[], stamps: Target["stamps"]): Promise<Set<string>>;
  /** For each of `heads` that is a kept snapshot, the commit that it lies on. */
  commitsBeneath(heads: readonly string[]): Promise<Map<string, string>>;
  /** The local branches, and what has become of `commits`. */
  mergeStatusOf(commits: readonly string[]): Promise<MergeStatus>;
  /** Whether HEAD has a commit that no remote is known to have. */
  hasUnpushed(): Promise<boolean>;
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
  const { root, commonDir, git, settings, scratch, store, snapshots } = checkout;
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
    commonDir,
    hooksDir: async (): Promise<string> =>
      resolve(root, await git.with({}, root).text(["rev-parse", "--git-path", "hooks"])),
    userName: async (): Promise<string | undefined> => settings.get("user.name"),
    branch: (): Promise<string | undefined> => currentBranch(git),
    defaultBranch: async (): Promise<BranchRef | undefined> => defaultBranch(await readBranchRefs(checkout), settings),
    branchesOf: (revision: string): Promise<string[]> => branchesMeantBy(checkout, revision),
    formerTips: (branch: string, stamps: Target["stamps"]): Promise<FormerTips> => formerTips(git, branch, stamps),
    stampedAmong: (commits: readonly string[], stamps: Target["stamps"]): Promise<Set<string>> =>
      stampedAmong(checkout, commits, stamps),
    commitsBeneath: (heads: readonly string[]): Promise<Map<string, string>> => commitsBeneath(checkout, heads),
    mergeStatusOf: (commits: readonly string[]): Promise<MergeStatus> => mergeStatusOf(checkout, commits),
    hasUnpushed: async (): Promise<boolean> =>
      Boolean(await git.attempt(["rev-list", "--max-count=1", "HEAD", "--not", "--remotes", "--"])),
    originUrl: (): Promise<string | undefined> => git.attempt(["remote", "get-url", "origin"]),
    target: (choice: TargetOptions): Promise<Target> => findTarget(checkout, choice),
    commitOf: (revision: string): Promise<string | undefined> => store.source.commit(revision),
    workingTree: (): FileTree => workingTree(checkout),
    close: scratch.remove,
  };
}
