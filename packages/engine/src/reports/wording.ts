import type { ScopeReason } from "@demur/scope";
import { grouped } from "../grouped.js";
import { type Coverage, type Disclosure, type Excuse, type Finding, isOpen, type Review } from "../result.js";
import { count, shortened } from "../wording.js";
import { filesPhrase } from "./file-counts.js";

const WHY_FULL: Record<ScopeReason, string> = {
  "first-review": "first review",
  "since-last-review": "full review",
  "history-rewritten": "full review, as history was rewritten",
  "state-unusable": "full review, as the last one was edited or could not be read",
  "base-changed": "full review, as the base changed",
  "settings-changed": "full review, as the settings changed",
  requested: "full review, as requested",
};

const EXCUSED: Record<Excuse, (files: string) => string> = {
  skipped: (files) => `Skipped: ${files} not reviewed`,
  draft: (files) => `Waiting until the draft is ready: ${files} to review`,
  keyless: (files) => `Waiting for a /demur comment: ${files} to review`,
};

/** Dollars and cents, with more digits for sums that would otherwise read as nothing. */
export function formatUsd(amount: number): string {
  if (amount <= 0 || amount >= 0.01) return `$${amount.toFixed(2)}`;
  return `$${Math.max(amount, 0.0001).toFixed(4)}`;
}

export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}

export function placeOf({ path, start, end }: Pick<Finding, "path" | "start" | "end">): string {
  return end > start ? `${path}:${start}-${end}` : `${path}:${start}`;
}

/** The verdict in a few words. */
export function verdictTitle({ verdict, findings, coverage, waived, excused }: Review): string {
  const open = findings.filter(isOpen);
  if (verdict === "request_changes") {
    const blocking = open.filter((finding) => finding.blocking).length;
    return blocking > 0 ? `Blocked by ${count(blocking, "finding")}` : "Blocked by earlier findings";
  }
  if (verdict === "incomplete") {
    const owed = coverage.owed.length;
    if (owed === 0) return "Incomplete";
    return excused ? EXCUSED[excused](count(owed, "file")) : `Incomplete: ${count(owed, "file")} still to be reviewed`;
  }
  const title = open.length > 0 ? "Nothing blocks" : "No open findings";
  // A commit status shows no more than this, and a waiver must not read as a clean review.
  return waived > 0 ? `${title}, ${count(waived, "file")} accepted unread` : title;
}

/** What was compared with what. `showCommit` formats an id. */
export function scopePhrase({ kind, reason, since, head }: Review["scope"], showCommit = shortSha): string {
  if (kind !== "delta" || !since) return WHY_FULL[reason];
  return `${since === head ? "at" : "since"} ${showCommit(since)}`;
}

/** The scope, and what this run did to the findings: "since 9f8e7d6: 1 fixed, 3 still open". */
export function changePhrase({ scope, findings }: Review, showCommit = shortSha): string {
  const tally = { fixed: 0, dismissed: 0, withdrawn: 0, new: 0, reopened: 0, "still open": 0 };
  for (const finding of findings) {
    const { status } = finding;
    if (isOpen(finding)) tally[openState(finding)]++;
    else if (status !== "new" && status !== "carried" && finding.was && isNews(finding)) tally[status]++;
  }
  const changes = Object.entries(tally).flatMap(([state, amount]) => (amount > 0 ? [`${amount} ${state}`] : []));
  const phrase = scopePhrase(scope, showCommit);
  return changes.length > 0 ? `${phrase}: ${changes.join(", ")}` : phrase;
}

/** The verdict, what changed and what was read, as one plain line with no untrusted text in it. */
export function headline(review: Review): string {
  const unread = unreadWarning(review) ? ["no model read it"] : [];
  // The title counts the files that are owed or, where nothing else is amiss, those that were waived.
  const isCounted =
    review.files.total <= review.coverage.owed.length || (review.verdict === "approve" && review.waived > 0);
  const files = isCounted ? [] : [filesPhrase(review)];
  return [verdictTitle(review), changePhrase(review), ...unread, ...files].join(" · ");
}

/** Whether this run, and not an earlier one, gave the finding its status. */
export function isNews({ status, was }: Finding): boolean {
  return status !== was && !(status === "carried" && was === "open");
}

/** An open finding's status in a list. How to ask for a recheck is left to the advice, which says it once for all. */
export function openPhrase(finding: Finding, { since, head }: Review["scope"]): string {
  if (!finding.unrechecked) return statusPhrase(finding);
  // Without a push there was nothing to recheck.
  return statusPhrase({ ...finding, reason: since === head ? "" : "not rechecked" });
}

/** A finding's status, with the reason where there is one worth reading. It holds untrusted text. */
export function statusPhrase(finding: Finding): string {
  const { status, reason, dismissedBy, dismissalReason } = finding;
  if (status === "dismissed" && dismissedBy) {
    return `dismissed by ${dismissedBy}${dismissalReason ? `: “${shortened(dismissalReason, 400)}”` : ""}`;
  }
  if (status === "carried" && finding.was === "dismissed") return "reopened: it no longer counts as dismissed";
  const state = isOpen(finding) ? openState(finding) : status;
  return state === "new" || !reason ? state : `${state}: ${reason}`;
}

/** Present when there was something to read and no model read it. It is then left out of `otherNotices`. */
export function unreadWarning({ scope, models, coverage, notices }: Review): string | undefined {
  if (models.length > 0) return undefined;
  const told = notices.find(saysUnread)?.text;
  if (told || coverage.reviewed.length + coverage.owed.length === 0) return told;
  return `No model read ${scope.kind === "full" ? "this change" : "the latest changes"}. Only the built-in checks ran.`;
}

/** With `listsOwed`, the report gives the reasons why files are owed, and need not repeat them. */
export function otherNotices({ notices }: Review, listsOwed: boolean): { urgent: string[]; routine: string[] } {
  const others = notices.filter((each) => !saysUnread(each) && !(listsOwed && each.kind === "files-owed"));
  return {
    urgent: others.filter(({ routine }) => !routine).map(({ text }) => text),
    routine: others.filter(({ routine }) => routine).map(({ text }) => text),
  };
}

function saysUnread({ kind }: Disclosure): boolean {
  return kind === "no-model" || kind === "model-unavailable";
}

/** What the change does, if a model has said. `source` tells how far to rely on it, and holds no untrusted text. */
export function summaryOf({ marker, scope }: Review, showCommit = shortSha): { source: string; parts: string[] } {
  const { head = scope.head, parts = [], partial } = marker.summary ?? {};
  const asOf = head === scope.head ? "" : `, as of ${showCommit(head)}`;
  return { source: `a model's summary${partial ? " of part of it" : ""}${asOf}`, parts };
}

export function costPhrase({ runUsd, totalUsd, capUsd }: Review["spend"]): string {
  const total = capUsd === undefined ? formatUsd(totalUsd) : `${formatUsd(totalUsd)} of ${formatUsd(capUsd)}`;
  return `${formatUsd(runUsd)} this run, ${total} in all`;
}

/** Files by their reason, in order of first appearance, so that a thousand with one cause take one line. */
export function byReason(files: readonly { path: string; reason: string }[]): [reason: string, paths: string[]][] {
  return [...grouped(files, ({ reason }) => reason)].map(([reason, some]) => [reason, some.map(({ path }) => path)]);
}

/** A line for each of the first `limit` groups of `byReason`, and one that counts the files of the others. */
export function linesByReason(
  files: Coverage["owed"],
  limit: number,
  lineOf: (reason: string, paths: string[]) => string,
): string[] {
  const groups = byReason(files).slice(0, limit);
  const lines = groups.map(([reason, paths]) => lineOf(reason, paths));
  const rest = groups.reduce((left, [, paths]) => left - paths.length, files.length);
  return rest > 0 ? [...lines, count(rest, "more file")] : lines;
}

/** The first `limit` paths, each through `show`, and how many more there are. */
export function somePaths(paths: readonly string[], limit: number, show: (path: string) => string): string {
  const shown = paths.slice(0, limit).map((path) => show(path));
  const rest = paths.length - shown.length;
  return rest > 0 ? `${shown.join(", ")} and ${rest.toLocaleString("en-US")} more` : shown.join(", ");
}

function openState({ status, was }: Finding): "new" | "reopened" | "still open" {
  if (was && was !== "open") return "reopened";
  return status === "new" ? "new" : "still open";
}
