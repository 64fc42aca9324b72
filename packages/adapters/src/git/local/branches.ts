import type { FormerTips } from "@demur/engine";
import type { Git } from "../process/git.js";
import { type Checkout, resolveCommit } from "./checkout.js";
import { remotesOf, splitRef } from "./refs.js";

export async function currentBranch(git: Git): Promise<string | undefined> {
  return (await git.attempt(["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

/** Each step that a ref has taken and the commit that it led to, newest first. A branch's log outlasts a rename. */
export async function reflogOf(git: Git, ref: string): Promise<{ commit: string; step: string }[]> {
  const log = await git.attempt(["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", ref, "--"]);
  return Array.from((log ?? "").matchAll(/^(\w+) (.*)/gm), ([, commit = "", step = ""]) => ({ commit, step }));
}

export async function formerTips(git: Git, branch: string): Promise<FormerTips> {
  const tips = new Map<string, "reworked" | "left">();
  let isReworked = true;
  for (const { commit, step } of await reflogOf(git, `refs/heads/${branch}`)) {
    if (!tips.has(commit)) tips.set(commit, isReworked ? "reworked" : "left");
    isReworked &&= /^(commit( \(amend\))?: |Branch: renamed |(rebase|pull)[^:]*( \(finish\)| finished): )/.test(step);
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
