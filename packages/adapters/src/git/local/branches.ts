import type { FormerTip, FormerTips } from "@demur/engine";
import type { Git } from "../process/git.js";
import { type Checkout, resolveCommit } from "./checkout.js";
import { STAMP_FORMAT } from "./commits.js";
import { remotesOf, splitRef } from "./refs.js";

const REWORKING_STEP = /^(commit( \(amend\))?: |Branch: renamed |(rebase|pull)[^:]*( \(finish\)| finished): )/;

export async function currentBranch(git: Git): Promise<string | undefined> {
  return (await git.attempt(["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

/** Each step that a ref has taken and the commit that it led to, newest first. A branch's log outlasts a rename. */
export async function reflogOf(git: Git, ref: string): Promise<{ commit: string; step: string; stamp: string }[]> {
  const format = `--format=%H %gs%n${STAMP_FORMAT}`;
  const log = await git.attempt(["log", "--walk-reflogs", "--no-show-signature", format, ref, "--"]);
  const rows = (log ?? "").matchAll(/(\w+) ([^\n]*)\n([^\n]*)/g);
  return Array.from(rows, ([, commit = "", step = "", stamp = ""]) => ({ commit, step, stamp }));
}

/** `stamps` are those of the work's redone commits. */
export async function formerTips(git: Git, branch: string, stamps: ReadonlySet<string>): Promise<FormerTips> {
  const log = await reflogOf(git, `refs/heads/${branch}`);
  const sought = new Set(stamps);
  let [oldestReplayed, oldestReworked] = [-1, -1];
  for (const { step, stamp } of log) {
    oldestReworked++;
    if (sought.has(stamp)) oldestReplayed = oldestReworked;
    // The commit began here. An older one with its stamp is another, which a script made in the same second.
    if (step.startsWith("commit: ")) sought.delete(stamp);
    if (!REWORKING_STEP.test(step)) break;
  }
  const kindAt = (age: number): FormerTip =>
    age <= oldestReplayed ? "replayed" : age <= oldestReworked ? "reworked" : "left";
  // Where the branch has been at a commit twice, the later time counts.
  return new Map(log.map(({ commit }, age) => [commit, kindAt(age)] as const).reverse());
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
