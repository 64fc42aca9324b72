import type { Memory, Recalled } from "@demur/marker";
import { askedPaths } from "./change/asked-paths.js";
import type { Diff } from "./change/diff.js";
import { DiffReader } from "./change/diff-reader.js";
import type { Change } from "./change/read-change.js";
import { blockingRule } from "./findings/blocking.js";
import { type Diffs, track } from "./findings/track.js";
import { type Tracked, withLeads } from "./findings/tracked.js";
import type { Notice } from "./notices.js";
import type { Repository } from "./ports.js";
import type { ReviewRequest } from "./request.js";

/** The findings of earlier runs, at the head. */
export interface Earlier {
  tracked: Tracked[];
  diffs: DiffReader;
  /** The paths that `--fixed-in` has named at this head, in this run or before. */
  asked: string[];
  notices: Notice[];
}

export async function readEarlier(
  request: ReviewRequest,
  repository: Repository,
  change: Change,
  { findings: recalled, state, marker }: Pick<Memory, "findings" | "state" | "marker">,
): Promise<Earlier> {
  const { settings, head, mergeBase, recheck } = request;
  const used = marker?.head === head ? (marker.asked ?? []) : [];
  const named = await askedPaths(request, repository, { recalled, used });
  const cited = recalled.flatMap(({ finding }) => [finding, finding.fixedBy ?? [], finding.leads ?? []].flat());
  const paths = new Set([...cited.map(({ path }) => path), ...named.paths]);
  await change.files.load(paths);
  const diffs = new DiffReader(repository, change, paths);

  const isSkipped = (path: string): boolean => change.whole.skipRule(path) !== undefined;
  const nearbyFixes = settings.gate.nearby_fixes;
  const rules = { blocks: blockingRule(settings), isSkipped, nearbyFixes, isCurrent: state === "usable" };
  const moved = new Map<Recalled | undefined, Tracked>();
  for (const commit of new Set(recalled.map((each) => each.commit))) {
    const group = recalled.filter((each) => each.commit === commit);
    const needed = await diffsFor(group, commit, diffs, { mergeBase, isSkipped });
    for (const [index, each] of track(group, needed, rules).entries()) moved.set(group[index], each);
  }
  let tracked = recalled.flatMap((each) => moved.get(each) ?? []);

  const notices = [...named.notices];
  if (!recheck || (recheck.paths.length > 0 && named.paths.length === 0))
    return { tracked, diffs, asked: used, notices };
  const leads = named.paths.map((path) => ({ path }));
  tracked = tracked.map((each) =>
    each.was.kind === "fixed" ? each : withLeads({ ...each, isAsked: true }, leads, nearbyFixes),
  );
  const findings = tracked.filter(({ isAsked, due }) => isAsked && due).length;
  notices.push({ kind: "recheck-asked", by: recheck.by, findings, nearbyFixes });
  return { tracked, diffs, asked: findings > 0 && !recheck.by ? [...used, ...named.paths] : used, notices };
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
  const commits = [
    ...touched.map(({ finding }) => finding.raisedAt ?? commit),
    ...group.flatMap(({ finding: { ownAt, state } }) =>
      ownAt && ownAt !== mergeBase && (state === "open" || state === "dismissed") ? ownAt : [],
    ),
  ];
  const since = new Map<string | undefined, Diff | undefined>();
  for (const each of commits) since.set(each, await diffs.since(each));
  const change = searchesSkipped ? await diffs.sinceMergeBase() : diffs.reviewed;
  return { push, since: since.set(mergeBase, change), change };
}
