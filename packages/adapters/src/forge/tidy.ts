import { isOpen, type Review, shortSha } from "@demur/engine";
import { decodeMarker, type StoredFinding } from "@demur/marker";
import { amendedComment } from "./draft.js";
import { retirements } from "./earlier-reviews.js";
import { type Amendment, asForgeFailure, type ForgeFailure, type PostedReview } from "./forge.js";
import { isOurs, type Snapshot, threadOf } from "./history.js";
import { saysFixed, WITHDRAWN_MARK } from "./marks.js";
import { stuckRequestNotice } from "./wording.js";
import type { PullPage, Written } from "./write.js";

/** Each is a request, and a host wants a pause between many. Later runs do the rest. */
const MAX_OF_A_KIND = 25;

/**
 * Makes what earlier runs left agree with `review`. Nothing here can fail a run: what goes wrong is a warning.
 * `earlierReviews` are as they stood before this run edited any.
 */
export async function tidy(
  { forge, pull, style }: Pick<PullPage, "forge" | "pull" | "style">,
  review: Review,
  { reviews, threads }: Snapshot,
  written: Written | undefined,
  earlierReviews: readonly PostedReview[],
): Promise<{ notices: string[]; warnings: string[] }> {
  const failures = new Map<Amendment["kind"], ForgeFailure>();
  async function attempt(amendment: Amendment): Promise<boolean> {
    // What failed once would mostly fail again, after the same waits.
    if (failures.has(amendment.kind)) return false;
    await forge.amend(amendment).catch((error) => failures.set(amendment.kind, asForgeFailure(error)));
    return !failures.has(amendment.kind);
  }
  const current = written && reviews.findLast(({ body }) => body.includes(written.draft.marker));

  // A later comment leaves a request for changes standing, so each has to be dismissed.
  for (const each of review.verdict === "request_changes" ? [] : reviews) {
    if (!each.requestsChanges || !isOurs(each, pull.subject)) continue;
    await attempt({
      kind: "withdraw-request",
      review: each,
      message: `Nothing blocks as of ${shortSha(pull.head)}.`,
    });
  }
  const stuckRequest = stuckRequestNotice(style);
  const notices = failures.has("withdraw-request") ? [stuckRequest] : [];
  if (notices.length > 0 && written && current?.editable) {
    await attempt({ kind: "edit-review", review: current, body: written.draft.body([...written.notices, ...notices]) });
  }

  for (const each of retirements({ reviews, threads }, review.findings, pull.subject).slice(-MAX_OF_A_KIND)) {
    await attempt(each);
  }

  const fixed = new Map(review.findings.flatMap((each) => (each.status === "fixed" ? [[each.fingerprint, each]] : [])));
  const stale = threads.flatMap((thread) => {
    const finding = fixed.get(thread.tag.finding.fingerprint);
    return finding && thread.editable && !saysFixed(thread) ? [{ thread, finding }] : [];
  });
  for (const { thread, finding } of stale.slice(0, MAX_OF_A_KIND)) {
    const fixedIn = finding.fixedIn ?? firstFixedAt(thread.tag.finding, earlierReviews) ?? pull.head;
    const body = amendedComment({ ...finding, fixedIn }, thread, style);
    // Only a thread that says so is resolved, or our resolving could later pass for a dismissal.
    const isMarked = await attempt({ kind: "edit-thread", thread, body });
    if (isMarked && thread.resolvable && !thread.resolved) await attempt({ kind: "resolve-thread", thread });
  }

  // A withdrawn finding may return to its thread, so that is left unresolved.
  const untrue = review.findings.flatMap((finding) => {
    const thread = finding.status === "fixed" ? undefined : threadOf(finding, threads);
    const isWithdrawn = finding.status === "withdrawn";
    return thread?.editable && !saysFixed(thread) && thread.body.includes(WITHDRAWN_MARK) !== isWithdrawn
      ? [{ thread, finding }]
      : [];
  });
  for (const { thread, finding } of untrue.slice(0, MAX_OF_A_KIND)) {
    await attempt({ kind: "edit-thread", thread, body: amendedComment(finding, thread, style) });
  }

  // What a bot or the host resolved is not dismissed, and a person cannot resolve it again until it is open.
  for (const finding of review.findings.filter(isOpen)) {
    const thread = threadOf(finding, threads);
    const isClosedByMachine = thread?.resolved && (thread.resolved.by?.isBot ?? true) && !saysFixed(thread);
    if (isClosedByMachine && thread.resolvable) await attempt({ kind: "reopen-thread", thread });
  }

  // Resolving takes more access than demur asks for, so being denied it is the usual case.
  if (failures.get("resolve-thread")?.isDenial) failures.delete("resolve-thread");
  // A refusal's usual advice is to grant a permission, which no branch rule yields to.
  const warnings = [...failures].map(([kind, { message, detail }]) =>
    kind === "withdraw-request" ? `Could not withdraw a request for changes (${detail}).\n${stuckRequest}` : message,
  );
  return { notices, warnings };
}

/** Earlier versions did not record which commit fixed a finding, but they posted a review for every commit. */
function firstFixedAt(
  { fingerprint, generation }: StoredFinding,
  reviews: readonly PostedReview[],
): string | undefined {
  const isFixed = (each: StoredFinding): boolean =>
    each.fingerprint === fingerprint && each.generation === generation && each.state === "fixed";
  for (const { body } of reviews) {
    const decoded = decodeMarker(body);
    if (decoded.kind === "found" && decoded.marker.findings.some(isFixed)) return decoded.marker.head;
  }
  return undefined;
}
