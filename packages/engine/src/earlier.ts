import type { Marker, Memory, Recalled, StoredFinding } from "@demur/marker";
import { moveRange } from "@demur/scope";
import { askedPaths } from "./change/asked-paths.js";
import { Diff } from "./change/diff.js";
import { DiffReader } from "./change/diff-reader.js";
import type { Change } from "./change/read-change.js";
import { blockingRule, byUrgency } from "./findings/blocking.js";
import { hasLeftChange } from "./findings/events.js";
import { type Diffs, track } from "./findings/track.js";
import { type Tracked, withLeads } from "./findings/tracked.js";
import { grouped } from "./grouped.js";
import { belongsToChange, bequestsOf } from "./inheritance/bequests.js";
import { withMaskedReasons } from "./memory.js";
import type { Notice } from "./notices.js";
import type { Repository } from "./ports.js";
import type { ReviewRequest } from "./request.js";

/** The findings of earlier runs, at the head. */
export interface Earlier {
  tracked: Tracked[];
  diffs: DiffReader;
  /** Whether lines that a model has just placed a finding on have become the base's. */
  hasLeft(finding: StoredFinding): boolean;
  /** The paths that `--fixed-in` has named at this head, in this run or before. */
  asked: string[];
  notices: Notice[];
}

/** Of the commits at which findings were raised, those read to follow them. The rest of a run's diffs are for rechecks. */
const MOST_ORIGINS = 8;

export async function readEarlier(
  request: ReviewRequest,
  repository: Repository,
  change: Change,
  { findings: stored, state, marker }: Pick<Memory, "findings" | "state" | "marker">,
): Promise<Earlier> {
  const { settings, head, mergeBase, recheck } = request;
  const own = stored.map((each) => withOwnAt(each, marker));
  const bequests = bequestsOf(request.predecessors ?? [], stored, new Diff(change.whole.patches, change.files));
  const inherited = await withMaskedReasons(bequests.map((each) => withOwnAt(each, each.marker)));
  const recalled = [...inherited, ...own];
  const used = marker?.head === head ? (marker.asked ?? []) : [];
  const named = await askedPaths(request, repository, { recalled, used });
  const cited = recalled.flatMap(({ finding }) =>
    [finding, finding.also ?? [], finding.fixedBy ?? [], finding.leads ?? []].flat(),
  );
  const paths = new Set([...cited.map(({ path }) => path), ...named.paths]);
  await change.files.load(paths);
  const diffs = new DiffReader(repository, change, paths);

  const isSkipped = (path: string): boolean => change.whole.skipRule(path) !== undefined;
  const nearbyFixes = settings.gate.nearby_fixes;
  const rules = { blocks: blockingRule(settings), isSkipped, nearbyFixes, isCurrent: state === "usable" };
  const moved = new Map<Recalled | undefined, Tracked>();
  const since = new Map<string | undefined, Diff | undefined>();
  for (const [commit, group] of grouped(recalled, (each) => each.commit)) {
    const needed = await diffsFor(group, commit, diffs, { mergeBase, isSkipped });
    for (const [from, diff] of needed.since) since.set(from, diff);
    for (const [index, each] of track(group, needed, rules).entries()) moved.set(group[index], each);
  }
  const whole = since.get(mergeBase) ?? diffs.reviewed;
  const belongs = belongsToChange(whole, head, repository);
  for (const each of inherited) if (!(await belongs(each, moved.get(each) as Tracked))) moved.delete(each);
  let tracked = recalled.flatMap((each) => moved.get(each) ?? []);

  const hasLeft = (finding: StoredFinding): boolean => hasLeftChange(finding, whole, since.get(finding.ownAt));

  const notices = [...named.notices];
  if (!recheck || (recheck.paths.length > 0 && named.paths.length === 0))
    return { tracked, diffs, hasLeft, asked: used, notices };
  const leads = named.paths.map((path) => ({ path }));
  tracked = tracked.map((each) =>
    each.was.kind === "fixed" ? each : withLeads({ ...each, isAsked: true }, leads, nearbyFixes),
  );
  const findings = tracked.filter(({ isAsked, due }) => isAsked && due).length;
  notices.push({ kind: "recheck-asked", by: recheck.by, findings, nearbyFixes });
  return { tracked, diffs, hasLeft, asked: findings > 0 && !recheck.by ? [...used, ...named.paths] : used, notices };
}

/** A marker without `fileHash` has no `ownAt` either, and its merge base is the one to ask. */
function withOwnAt<Each extends Recalled>(each: Each, marker: Marker | undefined): Each {
  return each.finding.fileHash ? each : { ...each, finding: { ownAt: marker?.mergeBase, ...each.finding } };
}

/** Each diff costs time and may cost a download, so one is read only if a finding can need it. */
async function diffsFor(
  group: readonly Recalled[],
  commit: string,
  diffs: DiffReader,
  { mergeBase, isSkipped }: { mergeBase: string; isSkipped(path: string): boolean },
): Promise<Diffs> {
  const push = await diffs.since(commit);
  const touched = group.filter(({ finding }) => push?.patchAt(push.pathNow(finding.path)));
  const searchesSkipped = !push || touched.length > 0 || push.patches.some(({ path }) => isSkipped(path));
  const isEdited = ({ finding }: Recalled): boolean =>
    moveRange(finding, push?.editsAt(push.pathNow(finding.path)) ?? []).touchedBy.length > 0;
  const raised = byUrgency(touched.filter(isEdited).map(({ finding }) => finding));
  const commits = [
    ...group.flatMap(({ finding: { ownAt, state } }) =>
      ownAt && ownAt !== mergeBase && (state === "open" || state === "dismissed") ? ownAt : [],
    ),
    ...[...new Set(raised.map(({ raisedAt }) => raisedAt ?? commit))].slice(0, MOST_ORIGINS),
  ];
  const since = new Map<string | undefined, Diff | undefined>();
  for (const each of commits) since.set(each, await diffs.since(each));
  const change = searchesSkipped ? await diffs.sinceMergeBase() : diffs.reviewed;
  return { push, since: since.set(mergeBase, change), change };
}
