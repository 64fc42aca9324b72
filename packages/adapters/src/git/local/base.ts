// Where the author's own work starts.
import { DemurError } from "@demur/engine";
import { automaticMerge } from "./automatic-merge.js";
import { type Checkout, DEEPEN, isShallow } from "./checkout.js";
import { commitsBeyond } from "./commits.js";
import { type BaseCandidate, type BaseReason, type ChosenBase, candidate, nearest } from "./nearest.js";
import { type BranchRefs, readBranchRefs, remotesOf } from "./refs.js";
import { localDefault, sharedAmong } from "./shared-branches.js";
import { emptyCommit } from "./snapshot.js";
import { othersBranchOf, upstreamOf } from "./topic-bases.js";

/** `commit` is what the remote has there, which is newer news than the last fetch. */
interface PushDestination {
  remote?: string;
  branch: string;
  commit?: string;
}

export interface LastReview {
  head: string;
  mergeBase: string;
  passed: boolean;
}

/** What is known of a piece of work, besides its commits. */
export interface WorkHints {
  /** The local branch that holds it. */
  branch?: string;
  push?: PushDestination;
  /** The base of a pull request that holds it. */
  pull?: { name: string; commit: string };
  /** It stands in for a base where no branch can. */
  lastReview?(): Promise<LastReview | undefined>;
}

/** `head` is `tip`, or uncommitted work on top of it. */
interface WorkEnd {
  head: string;
  tip: string;
}

/** Each costs a merge. What only the older ones brought is read. */
const MOST_STARTS = 4;

export async function chooseBase(checkout: Checkout, end: WorkEnd, hints: WorkHints): Promise<ChosenBase> {
  // Git may give a hook a URL in place of a name, and that may hold a password.
  const remote = remotesOf(checkout.settings).find((each) => each === hints.push?.remote);
  const push = hints.push && { ...hints.push, remote };
  const refs = asPushSeesThem(await readBranchRefs(checkout), push);
  const found =
    (await fromRemotes(checkout, end, refs, { ...hints, push })) ??
    (push ? await forPush(checkout, end.head, refs, hints.branch, push) : await atTheDesk(checkout, end, refs, hints));
  if (found) {
    // Work that has merged both develop and main starts where those are merged without it.
    const starts = [found.mergeBase, ...(found.alsoMerged ?? [])].slice(0, MOST_STARTS);
    return { ...found, mergeBase: await automaticMerge(checkout, starts) };
  }
  const setHead = `"git remote set-head ${remote ?? "origin"} --auto"`;
  const mend = push
    ? `Run ${setHead}.`
    : `Name a range, as in "demur review BASE..HEAD"${refs.remote.length > 0 ? `, or run ${setHead}` : ""}.`;
  throw new DemurError(
    `No default branch here shares history with ${hints.branch ?? "HEAD"}, so it is not clear where it begins.\n` +
      (isShallow(checkout) ? `This clone is shallow, and may lack the base branch. ${DEEPEN}` : mend),
  );
}

function asPushSeesThem(refs: BranchRefs, push: PushDestination | undefined): BranchRefs {
  if (push?.commit === undefined) return refs;
  const { remote, branch: name, commit } = push;
  const others = refs.remote.filter((each) => each.name !== name || each.remote !== remote);
  return { ...refs, remote: [{ ref: "", remote, name, commit }, ...others] };
}

async function fromRemotes(
  checkout: Checkout,
  end: WorkEnd,
  refs: BranchRefs,
  { branch, push, pull }: WorkHints,
): Promise<ChosenBase | undefined> {
  const shared = sharedAmong(refs, checkout.settings);
  const sharedNames = new Set(shared.map(({ name }) => name));
  // What goes into a long-lived branch is read, whoever wrote it.
  const topics = sharedNames.has(push?.branch ?? branch ?? "")
    ? []
    : refs.remote.filter(({ name }) => !sharedNames.has(name) && name !== branch && name !== push?.branch);
  const candidates: BaseCandidate[] = [
    ...(pull ? [{ reason: "pull-request" as const, name: pull.name, baseRef: "", base: pull.commit }] : []),
    ...(branch === undefined ? [] : await upstreamOf(checkout, branch, topics)),
    ...shared.map((each) => candidate("shared", each)),
  ];
  const found = await nearest(checkout, end.head, candidates);
  const others = found ? await othersBranchOf(checkout, { ...end, branch }, found, topics) : [];
  return others.length > 0 ? nearest(checkout, end.head, [...candidates, ...others]) : found;
}

/** For a push that no remote's long-lived branch shares history with. */
async function forPush(
  checkout: Checkout,
  head: string,
  refs: BranchRefs,
  branch: string | undefined,
  push: PushDestination,
): Promise<ChosenBase | undefined> {
  const { settings } = checkout;
  const readWhole = (): Promise<ChosenBase | undefined> => whole(checkout, head, "first-push");
  // A bare clone keeps no record of its remote's branches, so having none says nothing there.
  const keepsRecord = push.remote === undefined || settings.has(`remote.${push.remote}.fetch`);
  if (refs.remote.length === 0 && keepsRecord) return readWhole();
  const local = localDefault(refs, settings);
  const pushed = refs.remote.find(({ name, remote }) => name === push.branch && remote === push.remote);
  const other = local ? local.name !== branch && candidate("local-default", local) : onlyOther(refs, push.branch);
  const found = await firstOf(checkout, head, [other, pushed && candidate("pushed", pushed)]);
  // Where the default branch is known, this one has a history of its own.
  return found ?? (local || sharedAmong(refs, settings).length > 0 ? readWhole() : undefined);
}

/** For a review that no remote's long-lived branch shares history with. */
async function atTheDesk(
  checkout: Checkout,
  end: WorkEnd,
  refs: BranchRefs,
  { branch, lastReview }: WorkHints,
): Promise<ChosenBase | undefined> {
  const local = localDefault(refs, checkout.settings);
  const isOnDefault = local ? local.name === branch : refs.local.length + refs.remote.length <= 1;
  if (!isOnDefault)
    return firstOf(checkout, end.head, [local ? candidate("local-default", local) : onlyOther(refs, branch)]);
  const last = await lastReview?.();
  const start = last && (await startAfter(checkout, end, last));
  const found = start && (await nearest(checkout, end.head, [{ reason: "last-review", baseRef: "", base: start }]));
  return found || whole(checkout, end.head, "never-reviewed");
}

/** A remote's only branch is its default branch, whatever it is called, unless it is all that was cloned of this one. */
function onlyOther({ remote: [only, second] }: BranchRefs, own: string | undefined): BaseCandidate | undefined {
  return only && !second && own !== undefined && only.name !== own ? candidate("shared", only) : undefined;
}

async function firstOf(
  checkout: Checkout,
  head: string,
  candidates: (BaseCandidate | false | undefined)[],
): Promise<ChosenBase | undefined> {
  for (const each of candidates) {
    const found = each && (await nearest(checkout, head, [each]));
    if (found) return found;
  }
  return undefined;
}

/**
 * A piece of work ends at the commit that has the very content which passed, once there is something newer. Until then it
 * keeps its start: a fix that passed may since have been stashed or reset away.
 */
async function startAfter({ scratch }: Checkout, { head, tip }: WorkEnd, last: LastReview): Promise<string> {
  const tree = last.passed && (await scratch.git.attempt(["rev-parse", "--quiet", "--verify", `${last.head}^{tree}`]));
  if (!tree) return last.mergeBase;
  const log = await scratch.git.text(["log", "--format=%T %H", "--ignore-missing", tip, `^${last.mergeBase}`, "--"]);
  const passed = new RegExp(`^${tree} (\\w+)`, "m").exec(log)?.[1];
  return passed && passed !== head ? passed : last.mergeBase;
}

/** A shallow clone does not have the whole. */
async function whole(checkout: Checkout, head: string, reason: BaseReason): Promise<ChosenBase | undefined> {
  if (isShallow(checkout)) return undefined;
  const [base, commits] = await Promise.all([emptyCommit(checkout), commitsBeyond(checkout, [head], [])]);
  return { reason, baseRef: "", base, mergeBase: base, commits };
}
