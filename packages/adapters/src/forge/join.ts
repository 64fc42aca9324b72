import { type Finding, isOpen, type Ports, type Review, type ReviewRequest, review } from "@demur/engine";
import { encodeMarker, type History, type PastReview, recall, type Subject } from "@demur/marker";

/** `theirs` are the reviews that other runs wrote meanwhile. `uncountedUsd` is what those cannot know that we spent. */
export type Join = (
  ours: Review,
  other: Pick<History, "threads" | "unreadable"> & { theirs: readonly PastReview[]; uncountedUsd: number },
) => Promise<Review>;

/** Has the engine join what appeared after it had concluded. That reads no code and calls no model. */
export function joiner(request: ReviewRequest & { subject: Subject }, ports: Ports): Join {
  const refresh = { ...request, full: false, raise: undefined, waivedBy: undefined, refresh: {} };
  return async (ours, { theirs, threads, unreadable, uncountedUsd }) => {
    const own = { reviews: [{ body: encodeMarker(ours.marker), tampered: false }], threads, unreadable };
    const other = { ...own, reviews: [...own.reviews, ...theirs] };
    const readings = [own];
    const joined = await review(refresh, { ...ports, history: async () => readings.shift() ?? other });

    const theirUsd = theirs.length > 0 ? recall(other, request.subject).spend.totalUsd + uncountedUsd : 0;
    const totalUsd = Math.max(ours.spend.totalUsd, theirUsd);
    const told = new Map(ours.findings.map((finding) => [finding.fingerprint, finding]));
    const findings = joined.findings.map((finding) => asFirstTold(finding, told.get(finding.fingerprint)));
    const recorded = new Set(findings.map(({ fingerprint }) => fingerprint));
    return {
      ...ours,
      verdict: joined.verdict,
      previousVerdict: joined.previousVerdict,
      stateChanged: true,
      ...coverageAfter(ours, joined),
      findings: [...findings, ...ours.findings.filter(({ fingerprint }) => !recorded.has(fingerprint))],
      spend: { ...ours.spend, totalUsd, capUsd: joined.spend.capUsd },
      marker: { ...joined.marker, spend: { ...joined.marker.spend, passes: ours.marker.spend.passes, totalUsd } },
    };
  };
}

/** The join reads nothing, so what it no longer owes is what the other run read or had waived. */
function coverageAfter(ours: Review, joined: Review): Pick<Review, "coverage" | "waived" | "notices"> {
  const { reviewed, skipped, owed } = ours.coverage;
  const covered = joined.coverage.skipped.filter(({ path }) => owed.some((each) => each.path === path));
  const left = owed.filter(({ path }) => !covered.some((each) => each.path === path));
  return {
    coverage: { reviewed, skipped: [...skipped, ...covered], owed: left },
    waived: joined.waived,
    notices: ours.notices.filter(({ kind }) => kind !== "model-unavailable" || covered.length === 0 || left.length > 0),
  };
}

/** To the join, all that we found is old. To people, it is still this run's news. */
function asFirstTold(joined: Finding, first: Finding | undefined): Finding {
  const isSame = first && isOpen(first) === isOpen(joined) && first.severity === joined.severity;
  return isSame ? { ...first, thread: joined.thread } : joined;
}
