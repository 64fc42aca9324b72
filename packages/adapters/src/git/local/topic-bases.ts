// When a remote branch that is not long-lived is a base. It could as well be the author's own copy, or their backup.

import { reflogOf } from "./branches.js";
import type { Checkout } from "./checkout.js";
import { type Commit, commitsBeyond } from "./commits.js";
import { type BaseCandidate, firstHolding, type NearestBase } from "./nearest.js";
import { type BranchRef, shortNameOf } from "./refs.js";

/** The branch that git says `branch` follows. */
export async function upstreamOf(
  checkout: Checkout,
  branch: string,
  topics: readonly BranchRef[],
): Promise<BaseCandidate[]> {
  const [remote, merge] = ["remote", "merge"].map((key) => checkout.settings.get(`branch.${branch}.${key}`));
  const upstream = topics.find((each) => each.remote === remote && `refs/heads/${each.name}` === merge);
  return upstream && !(await isOwnCopy(checkout, branch, upstream)) ? [{ ...upstream, reason: "upstream" }] : [];
}

/** Where `work` holds other people's commits: the branch that it was cut from, or else one that holds those and no others. */
export async function othersBranchOf(
  checkout: Checkout,
  { branch, head, tip }: { branch?: string; head: string; tip: string },
  work: NearestBase,
  topics: readonly BranchRef[],
): Promise<BaseCandidate[]> {
  const { env, settings } = checkout;
  const user = [env.GIT_AUTHOR_NAME ?? settings.get("user.name"), env.GIT_AUTHOR_EMAIL ?? settings.get("user.email")];
  const author = user.flatMap((each) => each?.toLowerCase() ?? []);
  const commits = work.commits.map((each) => (each.id === head && head !== tip ? { ...each, author } : each));
  if (topics.length === 0 || commits.every((each) => isBy(each, commits[0]?.author ?? []))) return [];

  // "git push -u" replaces the upstream, and only the reflog still knows it.
  const created = branch === undefined ? undefined : (await reflogOf(checkout.git, `refs/heads/${branch}`)).at(-1);
  const origin = topics.find((each) =>
    [each.ref, shortNameOf(each)].some((name) => created?.step === `branch: Created from ${name}`),
  );
  if (origin && !(await isOwnCopy(checkout, branch, origin))) return [{ ...origin, reason: "upstream" }];

  const unpublished = await commitsBeyond(
    checkout,
    [head],
    [...work.starts.slice(0, 1), ...topics.map(({ commit }) => commit)],
  );
  const own = new Set(unpublished.map(({ id }) => id));
  const authors = [...new Set(commits.flatMap((each) => (own.has(each.id) ? each.author : [])))];
  const theirs = commits.filter(({ id }) => !own.has(id));
  const [newest] = theirs;
  if (!newest || authors.length === 0 || theirs.some((each) => isBy(each, [...author, ...authors]))) return [];
  const holder = await firstHolding(checkout, newest.id, topics);
  return (await isOwnCopy(checkout, branch, holder)) ? [] : [{ ...holder, reason: "other-authors" }];
}

function isBy({ author }: Commit, names: readonly string[]): boolean {
  return author.some((name) => names.includes(name));
}

/** It was pushed to from here, or it has a name that `branch` used to have. */
async function isOwnCopy({ git }: Checkout, branch: string | undefined, { ref, name }: BranchRef): Promise<boolean> {
  const logs = await Promise.all([
    reflogOf(git, ref),
    branch === undefined ? [] : reflogOf(git, `refs/heads/${branch}`),
  ]);
  return logs
    .flat()
    .some(({ step }) => step === "update by push" || step.startsWith(`Branch: renamed refs/heads/${name} `));
}
