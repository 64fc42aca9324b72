import type { FormerTips } from "@demur/engine";
import type { Git } from "../process/git.js";
import { type Checkout, resolveCommit } from "./checkout.js";
import { remotesOf, splitRef } from "./refs.js";

export async function currentBranch(git: Git): Promise<string | undefined> {
  return (await git.attempt(["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

/** Where a branch has been, under whatever name, as far as its reflog still tells. */
export async function formerTips(git: Git, branch: string): Promise<FormerTips> {
  const flags = ["--walk-reflogs", "--no-show-signature", "--format=%H %gs"];
  const log = (await git.attempt(["log", ...flags, `refs/heads/${branch}`, "--"])) ?? "";
  const tips = new Map<string, "amended" | "left">();
  let isAmended = true;
  for (const [, commit = "", step = ""] of log.matchAll(/^(\w+) (.*)/gm)) {
    if (!tips.has(commit)) tips.set(commit, isAmended ? "amended" : "left");
    isAmended &&= /^(commit( \(amend\))?: |Branch: renamed )/.test(step);
  }
  return tips;
}

/**
 * The local branches that a revision stands for, the checked-out one first: the branch that it names, here or on a
 * remote; else those that end at its commit; else those that hold it.
 */
export async function branchesMeantBy(checkout: Checkout, revision: string): Promise<string[]> {
  const { git } = checkout;
  const current = await currentBranch(git);
  if (current !== undefined && (revision === "HEAD" || revision === "@")) return [current];
  const named = await branchNameOf(checkout, revision);
  if (named && (await branchNames(git)).includes(named)) return [named];
  const commit = await resolveCommit(checkout, revision);
  if (!commit) return [];
  const ending = await branchNames(git, `--points-at=${commit}`);
  const names = ending.length > 0 ? ending : await branchNames(git, `--contains=${commit}`);
  return names.sort((a, b) => Number(b === current) - Number(a === current));
}

async function branchNames(git: Git, ...filters: string[]): Promise<string[]> {
  const rows = await git.text(["for-each-ref", "--format=%(refname:lstrip=2)", ...filters, "refs/heads"]);
  return rows.split("\n").filter(Boolean);
}

/** The short name, without its remote, of the branch that a revision names. Empty for a tag or a bare commit. */
export async function branchNameOf({ git, settings }: Checkout, revision: string): Promise<string> {
  if (revision === "HEAD" || revision === "@") return "";
  const ref = (await git.attempt(["rev-parse", "--quiet", "--verify", "--symbolic-full-name", revision])) ?? "";
  return splitRef(ref, remotesOf(settings))?.name ?? "";
}
