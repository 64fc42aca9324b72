// Where the author's own work starts.
import { DemurError } from "@demur/engine";
import { automaticMerge } from "./automatic-merge.js";
import { type Checkout, DEEPEN, isShallow } from "./checkout.js";
import { type Commit, commitsBeyond } from "./commits.js";
import { type BaseCandidate, type BaseReason, type NearestBase, nearest } from "./nearest.js";
import { type BranchRefs, readBranchRefs, remotesOf, shortNameOf } from "./refs.js";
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

/** Where a change starts. */
export interface Base {
  base: string;
  mergeBase: string;
  /** The base branch's name without its remote, or "" when the base is not a branch. */
  baseRef: string;
  /** Of the change, each before its parents. */
  commits: Commit[];
  /** Why this is the base, where no range named one, and its branch, such as `origin/develop`. */
  chosen?: { reason: BaseReason; name?: string };
}

/** `head` is `tip`, or uncommitted work on top of it. */
interface WorkEnd {
  head: string;
  tip: string;
}

/** Bases to try in turn, and if none shares history with the work, why it is read whole. */
interface Fallback {
  candidates: BaseCandidate[];
  whole?: BaseReason;
}

/** Each costs a merge. What only the older ones brought is read. */
const MOST_STARTS = 4;

export async function chooseBase(checkout: Checkout, end: WorkEnd, hints: WorkHints): Promise<Base> {
  // Git may give a hook a URL in place of a name, and that may hold a password.
  const remote = remotesOf(checkout.settings).find((each) => each === hints.push?.remote);
  const push = hints.push && { ...hints.push, remote };
  const refs = asPushSeesThem(await readBranchRefs(checkout), push);
  const known = { ...hints, push };
  const found = (await fromRemotes(checkout, end, refs, known)) ?? (await withoutRemotes(checkout, end, refs, known));
  if (found) {
    const { reason, name, commit: base, starts, commits } = found;
    // Work that has merged both develop and main starts where those are merged without it.
    const mergeBase = await automaticMerge(checkout, starts.slice(0, MOST_STARTS));
    const chosen = { reason, name: name && shortNameOf({ ...found, name }) };
    return { base, mergeBase, baseRef: name ?? "", commits, chosen };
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
): Promise<NearestBase | undefined> {
  const shared = sharedAmong(refs, checkout.settings);
  const sharedNames = new Set(shared.map(({ name }) => name));
  // What goes into a long-lived branch is read, whoever wrote it.
  const topics = sharedNames.has(push?.branch ?? branch ?? "")
    ? []
    : refs.remote.filter(({ name }) => !sharedNames.has(name) && name !== branch && name !== push?.branch);
  const candidates: BaseCandidate[] = [
    ...(pull ? [{ reason: "pull-request" as const, ...pull }] : []),
    ...(branch === undefined ? [] : await upstreamOf(checkout, branch, topics)),
    ...shared.map((each) => ({ ...each, reason: "shared" as const })),
  ];
  const found = await nearest(checkout, end.head, candidates);
  const others = found ? await othersBranchOf(checkout, { ...end, branch }, found, topics) : [];
  return others.length > 0 ? nearest(checkout, end.head, [...candidates, ...others]) : found;
}

/** For work that no remote's long-lived branch shares history with. */
async function withoutRemotes(
  checkout: Checkout,
  end: WorkEnd,
  refs: BranchRefs,
  hints: WorkHints,
): Promise<NearestBase | undefined> {
  const { candidates, whole } = hints.push
    ? forPush(checkout, refs, hints.branch, hints.push)
    : await atTheDesk(checkout, end, refs, hints);
  for (const each of candidates) {
    const found = await nearest(checkout, end.head, [each]);
    if (found) return found;
  }
  // A shallow clone does not have the whole.
  if (!whole || isShallow(checkout)) return undefined;
  const [commit, commits] = await Promise.all([emptyCommit(checkout), commitsBeyond(checkout, [end.head], [])]);
  return { reason: whole, commit, starts: [commit], commits };
}

function forPush(
  { settings }: Checkout,
  refs: BranchRefs,
  branch: string | undefined,
  push: PushDestination,
): Fallback {
  // A bare clone keeps no record of its remote's branches, so having none says nothing there.
  const keepsRecord = push.remote === undefined || settings.has(`remote.${push.remote}.fetch`);
  if (refs.remote.length === 0 && keepsRecord) return { candidates: [], whole: "first-push" };
  const local = localDefault(refs, settings);
  const candidates = local ? [] : onlyOther(refs, push.branch);
  if (local && local.name !== branch) candidates.push({ ...local, reason: "local-default" });
  const pushed = refs.remote.find(({ name, remote }) => name === push.branch && remote === push.remote);
  if (pushed) candidates.push({ ...pushed, reason: "pushed" });
  // Where the default branch is known, this one has a history of its own.
  return { candidates, whole: local || sharedAmong(refs, settings).length > 0 ? "first-push" : undefined };
}

async function atTheDesk(checkout: Checkout, end: WorkEnd, refs: BranchRefs, hints: WorkHints): Promise<Fallback> {
  const local = localDefault(refs, checkout.settings);
  if (local && local.name !== hints.branch) return { candidates: [{ ...local, reason: "local-default" }] };
  if (!local && refs.local.length + refs.remote.length > 1) return { candidates: onlyOther(refs, hints.branch) };
  // The work is on the default branch itself.
  const last = await hints.lastReview?.();
  const commit = last && (await startAfter(checkout, end, last));
  return { candidates: commit ? [{ commit, reason: "last-review" }] : [], whole: "never-reviewed" };
}

/** A remote's only branch is its default branch, whatever it is called, unless it is all that was cloned of this one. */
function onlyOther({ remote: [only, second] }: BranchRefs, own: string | undefined): BaseCandidate[] {
  return only && !second && own !== undefined && only.name !== own ? [{ ...only, reason: "shared" }] : [];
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
