// What a run has to say, and to whom. Pure.
import { type Finding, isOpen, type Review } from "@demur/engine";
import { type Marker, moreSevere, type Subject } from "@demur/marker";
import type { PostedReview } from "./forge.js";
import { type FindingThread, isOurs, type Snapshot, threadOf } from "./history.js";
import { markerTextOf, saysFixed } from "./marks.js";

/** Every blocking finding needs a thread, since that is how it is dismissed. */
export function blockersWithoutThread(
  findings: readonly Finding[],
  { threads, unreadable }: Pick<Snapshot, "threads" | "unreadable">,
): Finding[] {
  // A thread that could not be judged in this run may hold a dismissal, which a newer one would undo for good.
  const inDoubt = unreadable === undefined ? [] : threads.filter((thread) => thread.tampered && !saysFixed(thread));
  return openBlockers(findings).filter((finding) => {
    const thread =
      threadOf(finding, threads) ?? inDoubt.find(({ tag }) => tag.finding.fingerprint === finding.fingerprint);
    return !thread || saysFixed(thread);
  });
}

/** The blocking findings whose tag gives a lower severity. Rebuilt from that, they would no longer block. */
export function outgrownThreads(
  findings: readonly Finding[],
  threads: readonly FindingThread[],
): { finding: Finding; thread: FindingThread }[] {
  return openBlockers(findings).flatMap((finding) => {
    const thread = threadOf(finding, threads);
    if (!thread || saysFixed(thread)) return [];
    const { severity } = thread.tag.finding;
    return moreSevere(severity, finding.severity) === severity ? [] : [{ finding, thread }];
  });
}

/** Whether people must be told, whatever threads there are to open. Only a new review notifies them. */
export function hasNews({ verdict, previousVerdict, findings }: Review): boolean {
  if (!previousVerdict || (verdict === "request_changes") !== (previousVerdict === "request_changes")) return true;
  return findings.some(({ status, blocking, thread }) => status === "new" && blocking && !thread);
}

/** Whether our newest review no longer says or records what this one does. */
export function isOutOfDate({ stateChanged, verdict, previousVerdict, findings }: Review): boolean {
  const turned = ({ status, was }: Finding): boolean => (status === "dismissed") !== (was === "dismissed");
  return stateChanged || verdict !== previousVerdict || findings.some(turned);
}

/** Our reviews that were posted, damaged or given another marker between two readings. Tidying one is none of those. */
export function writtenSince(before: Snapshot, now: Snapshot, subject: Subject): PostedReview[] {
  const stateIn = (review: PostedReview): string => (review.tampered ? review.body : markerTextOf(review));
  const known = new Map(before.reviews.map((review) => [review.id, stateIn(review)]));
  return now.reviews.filter((review) => known.get(review.id) !== stateIn(review) && isOurs(review, subject));
}

/** Whether a thread was opened, raised or reopened between two readings that `review` does not account for. */
export function threadsOutrun({ marker }: Review, before: Snapshot, now: Snapshot): boolean {
  const known = new Map(before.threads.map((thread) => [thread.url, thread]));
  const stored = new Map(marker.findings.map((finding) => [finding.fingerprint, finding]));
  return now.threads.some(({ url, body, tampered, dismissedBy, tag: { finding } }) => {
    const earlier = known.get(url);
    if (earlier?.dismissedBy && !dismissedBy) return true;
    if (earlier?.body === body || tampered) return false;
    const own = stored.get(finding.fingerprint);
    return !own || finding.generation > own.generation || moreSevere(own.severity, finding.severity) !== own.severity;
  });
}

/** Whether two markers leave the next run with the same findings, unread files, commands and spend. */
export function recordsTheSame(one: Marker, other: Marker | undefined): boolean {
  const gist = ({ head, baseRef, blocking, owed, obeyed, spend, findings }: Marker): string => {
    const states = findings.map((each) => [each.fingerprint, each.generation, each.state, each.severity].join());
    return JSON.stringify([head, baseRef, blocking, owed, obeyed, spend.totalUsd.toFixed(6), states.sort()]);
  };
  return other !== undefined && gist(one) === gist(other);
}

function openBlockers(findings: readonly Finding[]): Finding[] {
  return findings.filter((finding) => isOpen(finding) && finding.blocking);
}
