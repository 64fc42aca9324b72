// Where the author's own work starts.
import { DemurError } from "@demur/engine";
import { type Checkout, DEEPEN, isShallow } from "./checkout.js";
import { type Commit, commitsBeneath, commitsBeyond } from "./commits.js";
import { type BranchRef, type BranchRefs, readBranchRefs, remotesOf, shortNameOf } from "./refs.js";
import { localDefault, sharedAmong, upstreamOf } from "./shared-branches.js";
import { emptyCommit } from "./snapshot.js";

/** What is known of a piece of work, besides its commits. */
export interface WorkHints {
  /** The local branch that holds it. */
  branch?: string;
  /** Where it is being pushed. `commit` is what the remote has there, which is newer news than the last fetch. */
  push?: { remote?: string; branch: string; commit?: string };
  /** The base of a pull request that holds it. */
  pull?: { name: string; commit: string };
  /** The last review of `branch`, which stands in for a base where no other branch can. */
  lastReview?: { head: string; mergeBase: string; passed: boolean };
}

export type BaseReason =
  | "shared"
  | "upstream"
  | "pull-request"
  | "other-authors"
  | "local-default"
  | "pushed"
  | "last-review"
  | "first-push"
  | "never-reviewed";

export interface ChosenBase {
  reason: BaseReason;
  /** Such as `origin/develop`. Absent when the work starts at a bare commit, or before the first. */
  name?: string;
  /** That branch's name without its remote, or "". */
  baseRef: string;
  base: string;
  mergeBase: string;
  /** Of the work, each before its parents. */
  commits: Commit[];
}

/** A commit that holds none of the author's unpublished work. */
interface Candidate extends Pick<ChosenBase, "reason" | "name" | "baseRef" | "base"> {}

/** `head` is `tip`, or uncommitted work on top of it. */
export async function chooseBase(
  checkout: Checkout,
  { head, tip }: { head: string; tip: string },
  hints: WorkHints,
): Promise<ChosenBase> {
  const { branch, pull, lastReview } = hints;
  // Git gives a hook a URL in place of a name, and that may hold a password.
  const push = hints.push && {
    ...hints.push,
    remote: remotesOf(checkout.settings).find((each) => each === hints.push?.remote),
  };
  const refs = await readBranchRefs(checkout);
  const published = asPushSeesThem(refs.remote, push);
  const shared = sharedAmong(published, refs.defaults, checkout.settings);
  const noTopics = new Set([branch, push?.branch, ...shared.map(({ name }) => name)]);
  const topics = published.filter(({ name }) => !noTopics.has(name));
  const upstream = branch === undefined ? undefined : await upstreamOf(checkout, branch, topics);
  const remote = await nearest(checkout, head, [
    ...(pull ? [{ reason: "pull-request" as const, name: pull.name, baseRef: "", base: pull.commit }] : []),
    ...(upstream ? [candidate("upstream", upstream)] : []),
    ...shared.map((each) => candidate("shared", each)),
  ]);
  if (remote) return (await pastOtherAuthors(checkout, { head, tip }, remote, topics)) ?? remote;
  if (push && published.length === 0) return whole(checkout, head, "first-push");

  const local = localDefault(refs, checkout.settings);
  const isOnDefault = local ? local.name === branch : refs.local.length + published.length <= 1;
  const pushed = push ? published.find((each) => isPushedTo(each, push)) : undefined;
  // The only branch that a remote holds is its default branch, whatever it is called.
  const only = !local && published.length === 1 ? published[0] : undefined;
  const fallbacks = [
    local && !isOnDefault && candidate("local-default", local),
    pushed ? candidate("pushed", pushed) : only && candidate("shared", only),
    isOnDefault && !push && lastReview && (await afterLastReview(checkout, { head, tip }, lastReview)),
  ];
  for (const fallback of fallbacks) {
    const found = fallback && (await nearest(checkout, head, [fallback]));
    if (found) return found;
  }
  const sharesNoHistory = local !== undefined || shared.length > 0;
  if (isShallow(checkout) || !(isOnDefault || (push && sharesNoHistory)))
    throw unclear(checkout, refs, { branch, push });
  return whole(checkout, head, push ? "first-push" : "never-reviewed");
}

function candidate(reason: BaseReason, branch: BranchRef): Candidate {
  return { reason, name: shortNameOf(branch), baseRef: branch.name, base: branch.commit };
}

function isPushedTo({ remote, name }: BranchRef, push: NonNullable<WorkHints["push"]>): boolean {
  return name === push.branch && remote === push.remote;
}

function asPushSeesThem(branches: BranchRef[], push: WorkHints["push"]): BranchRef[] {
  if (push?.commit === undefined) return branches;
  const { remote, branch: name, commit } = push;
  return [{ ref: "", remote, name, commit }, ...branches.filter((each) => !isPushedTo(each, push))];
}

/**
 * The candidate whose merge base with `head` is the newest. Of several that hold it, the first. Asking git for a merge
 * base with them all would walk down to the oldest of them, while a list of what none holds ends with the work.
 */
async function nearest(checkout: Checkout, head: string, candidates: Candidate[]): Promise<ChosenBase | undefined> {
  const [first, ...others] = candidates;
  if (!first) return undefined;
  const mergeBaseWith = (...tips: string[]): Promise<string | undefined> =>
    checkout.scratch.git.attempt(["merge-base", head, ...tips]);
  const [commits, ofFirst] = await Promise.all([
    commitsBeyond(
      checkout,
      [head],
      candidates.map(({ base }) => base),
    ),
    mergeBaseWith(first.base),
  ]);
  const ids = new Set(commits.map(({ id }) => id));
  const starts = commits.length === 0 ? [head] : commits.flatMap(({ parents }) => parents.filter((id) => !ids.has(id)));
  // The list goes by dates, so a wrong clock can make it too long. A merge base is exact.
  const known = [...new Set(ofFirst && ids.has(ofFirst) ? [ofFirst] : starts)];
  const mergeBase = known.length > 1 ? await mergeBaseWith(...known) : known[0];
  if (!mergeBase) return undefined;
  const chosen =
    mergeBase === ofFirst || others.length === 0 ? first : await firstHolding(checkout, mergeBase, others, 1);
  return { ...chosen, mergeBase, commits };
}

/** One of the candidates holds `commit`, most likely among the first `few`. Halving the rest takes few processes. */
async function firstHolding(
  checkout: Checkout,
  commit: string,
  candidates: Candidate[],
  few: number = candidates.length >> 1,
): Promise<Candidate> {
  if (candidates.length === 1) return candidates[0] as Candidate;
  const tips = candidates.slice(0, few).map(({ base }) => base);
  const isHeld = tips.includes(commit) || (await commitsBeyond(checkout, [commit], tips)).length === 0;
  return firstHolding(checkout, commit, isHeld ? candidates.slice(0, few) : candidates.slice(few));
}

/**
 * Work may be built on a colleague's branch, or on a long-lived one with an unusual name. Such a branch is a base only
 * if it holds none of the author's commits, since it could also be their own backup.
 */
async function pastOtherAuthors(
  checkout: Checkout,
  { head, tip }: { head: string; tip: string },
  { commits, mergeBase }: ChosenBase,
  topics: readonly BranchRef[],
): Promise<ChosenBase | undefined> {
  const user = (checkout.env.GIT_AUTHOR_EMAIL ?? checkout.settings.get("user.email"))?.toLowerCase();
  const signed = commits.map((each) => (each.id === head && head !== tip ? { ...each, author: user } : each));
  if (topics.length === 0 || signed.every(({ author }) => author === signed[0]?.author)) return undefined;
  const unpublished = await commitsBeyond(checkout, [head], [mergeBase, ...topics.map(({ commit }) => commit)]);
  const own = new Set(unpublished.map(({ id }) => id));
  const authors = new Set(signed.flatMap(({ id, author }) => (own.has(id) && author) || []));
  const theirs = commits.filter(({ id }) => !own.has(id));
  const [newest] = theirs;
  if (!newest || authors.size === 0 || theirs.some(({ author }) => author === user || authors.has(author)))
    return undefined;
  const candidates = topics.map((each) => candidate("other-authors", each));
  return nearest(checkout, head, [await firstHolding(checkout, newest.id, candidates)]);
}

/** A review that passed ends a piece of work once there is something newer. Until then, the work keeps its start. */
async function afterLastReview(
  checkout: Checkout,
  { head, tip }: { head: string; tip: string },
  last: NonNullable<WorkHints["lastReview"]>,
): Promise<Candidate> {
  const beneath = (await commitsBeneath(checkout, [last.head])).get(last.head);
  const isOver = last.passed && (beneath ? beneath !== tip : last.head !== head);
  return { reason: "last-review", baseRef: "", base: isOver ? (beneath ?? last.head) : last.mergeBase };
}

async function whole(checkout: Checkout, head: string, reason: BaseReason): Promise<ChosenBase> {
  const [base, commits] = await Promise.all([emptyCommit(checkout), commitsBeyond(checkout, [head], [])]);
  return { reason, baseRef: "", base, mergeBase: base, commits };
}

function unclear(checkout: Checkout, refs: BranchRefs, { branch = "this change", push }: WorkHints): DemurError {
  const name = 'Name a range, as in "demur review BASE..HEAD"';
  const setHead = `"git remote set-head ${push?.remote ?? "origin"} --auto"`;
  const advice = isShallow(checkout)
    ? `This shallow clone may lack its base. ${DEEPEN}`
    : push
      ? `Run ${setHead}.`
      : `${name}${refs.remote.length > 0 ? `, or run ${setHead}` : ""}.`;
  return new DemurError(
    `No default branch shares history with ${branch}, so it is not clear where it begins.\n${advice}`,
  );
}
