import { isDeepStrictEqual } from "node:util";
import type { History, Marker, Memory, Summary } from "@demur/marker";
import { capOf, highestRaise } from "../budget/cap.js";
import { owedMatcher } from "../change/scoped-change.js";
import { filesWaived } from "../conclusion/coverage.js";
import { byImportance, findingOf } from "../conclusion/findings.js";
import { gateNotices } from "../conclusion/notices.js";
import { withBlocks } from "../conclusion/state.js";
import { blockingRule } from "../findings/blocking.js";
import { unaccountedFor } from "../findings/overflow.js";
import { verdictOf, verdictOfMarker } from "../gate.js";
import { memoryOf } from "../memory.js";
import { isUnsettled } from "../passes/verify/doubts.js";
import { wordedNotices } from "../reports/notices.js";
import type { ReviewRequest } from "../request.js";
import type { Review } from "../result.js";
import { createMasker } from "../secrets/masker.js";
import { type Joined, joinFindings } from "./join-findings.js";

const JUDGED = ["head", "base", "mergeBase", "baseRef", "settings"] as const;

/**
 * Takes into a review what other runs and people did while it was being made. It reads no code and asks no model.
 * `before` is the history that the review was made from, and `now` the same history read again. `unrecordedUsd` is what
 * `now` cannot know to have been spent.
 */
export async function joinRuns(
  ours: Review,
  { before, now, unrecordedUsd = ours.spend.runUsd }: { before: History; now: History; unrecordedUsd?: number },
  { settings, secrets = [] }: Pick<ReviewRequest, "settings" | "secrets">,
): Promise<Review> {
  if (isDeepStrictEqual(before, now)) return ours;
  const { subject, head } = ours.marker;
  const [then, theirs] = [await memoryOf(before, subject), await memoryOf(now, subject)];
  if (isDeepStrictEqual(then, theirs)) return ours;
  const previous = theirs.state === "usable" ? theirs.marker : undefined;
  const hasPosted = previous !== undefined && !isDeepStrictEqual(previous, then.marker);
  // A peer judged the very same change, so what it finished is finished.
  const peer = hasPosted && judgesTheSame(previous, ours.marker) ? previous : undefined;

  const [blocks, masker] = [blockingRule(settings), createMasker(secrets)];
  const known = new Map(then.findings.map(({ finding }) => [finding.fingerprint, finding]));
  const joined = joinFindings(ours, theirs.findings, { blocks, isPeer: peer !== undefined, before: known });
  const path = ours.patches[0]?.path ?? "";
  const hasLostMore = theirs.overflowedBlockers > then.overflowedBlockers;
  const lost = hasLostMore ? unaccountedFor(joined, theirs, { blocks, path, head }) : [];
  const all: Joined[] = [...joined, ...lost];
  const stored = all.map((each) => each.stored);
  const kept = new Set(stored.map(({ fingerprint }) => fingerprint));
  const findings = [
    ...all.map((each) => ({ ...findingOf(each, blocks, masker), ...each.told })),
    ...ours.findings.filter(({ fingerprint }) => !kept.has(fingerprint)),
  ].sort(byImportance);

  // A peer that read the same files and raised no doubt has not settled ours.
  const isInDoubt = stored.some((each) => each.state === "open" && isUnsettled(each, blocks));
  const covered = isInDoubt ? new Set<string>() : coveredBy(peer, then, ours);
  const owed = ours.coverage.owed.filter(({ path }) => !covered.has(path));
  const elsewhere = [...covered].map((path) => ({ path, reason: "covered by another run on this commit" }));
  const waivers = covered.size > 0 ? (peer?.waivers ?? ours.marker.waivers) : ours.marker.waivers;
  const verdict = verdictOf(findings, owed.length > 0);

  const raised = highestRaise(ours.marker.spend.raised, theirs.spend.raised);
  const totalUsd = Math.max(ours.spend.totalUsd, (previous ?? theirs).spend.totalUsd + unrecordedUsd);
  const asked = [...new Set([...(ours.marker.asked ?? []), ...(peer?.asked ?? [])])];
  const stale = ["incomplete-passes", ...(covered.size > 0 && owed.length === 0 ? ["model-unavailable"] : [])];
  const added = gateNotices(verdict, waivers === ours.marker.waivers ? [] : waivers, settings);
  return {
    ...ours,
    verdict,
    previousVerdict: previous && verdictOfMarker(previous, settings.block_on.severities),
    findings,
    coverage: { ...ours.coverage, owed, skipped: [...ours.coverage.skipped, ...elsewhere] },
    spend: { ...ours.spend, totalUsd, capUsd: capOf(settings.budget, raised) },
    notices: [...ours.notices.filter(({ kind }) => !stale.includes(kind)), ...wordedNotices(added, {}, masker)],
    waived: filesWaived(waivers),
    marker: {
      ...ours.marker,
      owed: owed.map(({ path }) => path),
      unread: ours.marker.unread?.filter(({ path }) => !covered.has(path)),
      waivers,
      asked: asked.length > 0 ? asked : undefined,
      spend: { ...ours.marker.spend, totalUsd, raised },
      summary: betterSummary(ours, peer?.summary),
      findings: withBlocks(stored, settings),
      pruned: ours.marker.pruned ?? theirs.marker?.pruned,
    },
    stateChanged: ours.stateChanged || !previous || (hasPosted && !peer),
  };
}

/** The newer, and then the more complete. Between equals, a full review's replaces the one that it found. */
function betterSummary({ marker, scope }: Review, theirs: Summary | undefined): Summary | undefined {
  const worthOf = (summary: Summary | undefined): number =>
    summary ? 1 + 2 * Number(summary.head === marker.head) + Number(!summary.partial) : 0;
  const lead = worthOf(marker.summary) - worthOf(theirs);
  return lead > 0 || (lead === 0 && scope.kind === "full") ? marker.summary : theirs;
}

function judgesTheSame(a: Marker, b: Marker): boolean {
  return JUDGED.every((key) => a[key] === b[key]);
}

/** Those of our owed files which the peer read or waived, and did not just inherit as read. */
function coveredBy(peer: Marker | undefined, { state, marker }: Memory, { coverage }: Review): Set<string> {
  if (!peer) return new Set();
  const earlier = state === "usable" && marker && judgesTheSame(marker, peer) && marker;
  const [wasOwed, isOwed] = [owedMatcher(earlier || { owed: "all" }), owedMatcher(peer)];
  return new Set(coverage.owed.map(({ path }) => path).filter((path) => wasOwed(path) && !isOwed(path)));
}
