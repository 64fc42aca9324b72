import { type Debt, isRoutine, type Notice, type PassLabel } from "../notices.js";
import type { HostNotice } from "../request.js";
import type { Disclosure, Review } from "../result.js";
import type { Masker } from "../secrets/masker.js";
import { count } from "../wording.js";
import { somePaths } from "./wording.js";

const UNASKED_NAMED = 8;

/** Without this, a refusal with most of the budget unspent reads as a fault. */
const RESERVES =
  "A call needs room for its longest possible reply. Raise budget.per_pr_usd, or lower limits.max_tokens, to go on.";

const UNFOLLOWED = {
  refused: "it is ignored or private, or leads out of the repository",
  "too-many": "they import too many files, or too deeply",
  "not-text": "it cannot be read as UTF-8 text",
};

const UNSHOWN = {
  refused: "it is skipped or private, or lies outside the repository",
  absent: "there is no such file or folder at this commit. Give its path from the repository's root",
  unchanged: "it has not changed since any finding was raised. If the fix is on the base branch, merge that in first",
  "too-many": "too many of its files have changed. Name those that hold the fix",
  used: "--fixed-in has named it at this commit already, and counts once. Push a change to ask again",
};

/** The notices in words, each once. `debts` are those of the owed files. */
export function wordedNotices(
  notices: readonly Notice[],
  { ofHost = [], debts = [] }: { ofHost?: readonly HostNotice[]; debts?: readonly Debt[] },
  masker: Masker,
): Disclosure[] {
  const causes = new Set(debts.flatMap((debt) => (debt.kind === "failed" ? [debt.detail] : [])));
  const own = notices.map((each): Disclosure => {
    const leftOwed = each.kind === "passes-failed" && each.failure.kind === "failed" && causes.has(each.failure.detail);
    return { kind: leftOwed ? "files-owed" : each.kind, text: sentenceOf(each), routine: isRoutine(each) };
  });
  const distinct = new Map([...ofHost.map(disclosureOf), ...own].map((each) => [each.text, each]));
  return [...distinct.values()].map((each) => ({ ...each, text: masker.mask(each.text) }));
}

/** `review` with what its host has to add. The host masks that itself. */
export function withNotices(review: Review, notices: readonly HostNotice[]): Review {
  return { ...review, notices: [...review.notices, ...notices.map(disclosureOf)] };
}

function disclosureOf(notice: HostNotice): Disclosure {
  return { kind: "host", ...(typeof notice === "string" ? { text: notice } : notice) };
}

function sentenceOf(notice: Notice): string {
  switch (notice.kind) {
    case "no-model":
      return "No model is configured, so no model read this change: only the built-in checks did.";
    case "model-unavailable":
      return `No model read this change. ${notice.reason}`;
    case "state-unusable":
      return `The last review's state could not be used (${notice.damage}), so the whole change was read again.`;
    case "fork-without-retrieval":
      return "Retrieval is off, as it always is for a pull request from a fork.";
    case "budget-raised":
      return notice.usd >= notice.capUsd
        ? `${notice.by} set this pull request's budget to $${notice.usd.toFixed(2)}.`
        : `${notice.by} asked for a budget below this pull request's $${notice.capUsd.toFixed(2)}, which stays.`;
    case "past-deep-calls":
      return `Past limits.deep_calls (${notice.limit}), the least risky ${count(notice.reviews, "review")} went to the triage model, ${notice.model}.`;
    case "cap-lowered":
      return `The budget was short, so the output cap of ${count(notice.passes, "pass", "passes")} was lowered, to as few as ${count(notice.tokens, "token")}.`;
    case "fell-back":
      return `The fallback model, ${notice.model}, took ${count(notice.passes, "pass", "passes")} that ${notice.from} gave no answer to. ${notice.failure ? debtSentence(notice.failure) : ""}`.trim();
    case "small-window":
      return `${notice.model} has a window of ${count(notice.window, "token")}, so prompts were made smaller to fit it.`;
    case "halved":
      return "A prompt was refused or cut, so what it held was sent again in smaller parts, each with less context.";
    case "stepped-down":
      return `The budget was short, so ${count(notice.passes, "pass", "passes")} went to the triage model, ${notice.model}.`;
    case "parameter-refused":
      return `${notice.model} refused ${notice.refused}, ${notice.instead ? `so ${notice.instead} was sent instead` : "which was left out"}.`;
    case "passes-failed": {
      const { first, others, failure } = notice;
      const passes =
        labelOf({ ...first, lens: undefined }) + (others > 0 ? ` (and ${count(others, "other model call")})` : "");
      if (failure.kind === "failed") return `The ${passes} failed: ${failure.detail}`;
      return `The budget could not pay for the ${passes}. ${RESERVES}`;
    }
    case "undecodable":
      return `Bytes that are not valid UTF-8 were read as \ufffd in ${notice.paths.join(", ")}. The rest was read as it is.`;
    case "issue-unreadable":
      return `The review did without an issue that the description closes. ${notice.reason}`;
    case "guideline-cut":
      return `${notice.source} was cut, to keep a pass's guidelines within ${kilobytes(notice.maxBytes)}.`;
    case "guidelines-overfull":
      return `With these rules the guidelines come to ${kilobytes(notice.bytes)}, and a review cuts them to ${kilobytes(notice.maxBytes)}. Shorten them, or move a folder's rules to a REVIEW.md in that folder.`;
    case "guideline-unfollowed":
      return `${notice.path} was left out of the guidelines: ${UNFOLLOWED[notice.why]}.`;
    case "guideline-changed":
      return `This pull request changes ${listed(notice.paths)}, which the guidelines link to or import. The base branch's version applies until it is merged.`;
    case "stray-settings":
      return `${listed(notice.paths)} ${notice.paths.length > 1 ? "are" : "is"} not read: settings come only from the .demur.toml at the root. Use a [[paths]] entry there for a folder's own rules.`;
    case "attached-unasked":
      return `Code attached for context: ${listed(notice.names, UNASKED_NAMED)}.`;
    case "retrieval":
      return retrievalLine(notice);
    case "findings-dropped":
      return `${labelOf(notice.pass)}: dropped the least severe ${count(notice.dropped, "finding")}, past the limit of 100.`;
    case "dismissed-persists":
      return notice.how === "after-edit"
        ? `The defect at ${notice.place.path}:${notice.place.start} is still there after the edit. It does not count only because it was dismissed.`
        : `The model raised the dismissed finding at ${notice.place.path}:${notice.place.start} again. It stays dismissed, and does not count.`;
    case "recheck-asked":
      return recheckLine(notice);
    case "recheck-path":
      return `"${notice.path}" was not shown to a recheck: ${UNSHOWN[notice.why]}.`;
    case "waived":
      return notice.files > 0
        ? `${notice.by} waived the review of ${count(notice.files, "file")} that no model had read in full.`
        : `${notice.by} asked for a waiver, but no run has left a file unread at this commit and base, so nothing was waived. A waiver never clears a finding.`;
    case "incomplete-passes":
      return 'The review is incomplete, and passes only because gate.incomplete is "pass".';
    case "dry-run-without-model":
      return "No model would be called: only the built-in checks would run.";
    case "dry-run-over-budget":
      return shortBudgetLine(notice);
  }
}

export function debtSentence(debt: Debt): string {
  if (debt.kind === "failed") return debt.detail;
  if (debt.kind === "not-rechecked") return "It may bring back a fixed finding, whose recheck gave no answer.";
  if (debt.kind === "not-verified") return "A finding in it may block, and its second reading gave no answer.";
  return debt.kind === "unpaid" ? "The budget could not pay for it." : "No review has read it yet.";
}

export function labelOf({ name, lens, paths }: PassLabel): string {
  // The other passes' names do not read as nouns.
  const link = name === "review" || name === "recheck" ? "of" : "pass for";
  return `${name}${lens ? ` (${lens})` : ""} ${link} ${listed(paths, 1)}`;
}

function shortBudgetLine({ lowered, steppedDown, unpaid }: Notice & { kind: "dry-run-over-budget" }): string {
  const sentences = [
    "The budget may not pay for every pass at its longest reply.",
    lowered > 0 && `${count(lowered, "pass", "passes")} would get a lower output cap.`,
    steppedDown > 0 && `${count(steppedDown, "pass", "passes")} would go to the triage model.`,
    unpaid > 0 && `${count(unpaid, "pass", "passes")} would not be made.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function recheckLine({ by, findings, nearbyFixes }: Notice & { kind: "recheck-asked" }): string {
  const asked = by ? `${by} asked for a recheck` : "A recheck was asked for";
  if (findings > 0) return `${asked}, which covers ${count(findings, "open finding")}.`;
  return nearbyFixes
    ? `${asked}, but no finding of a model's is open from an earlier review.`
    : `${asked}, but gate.nearby_fixes = false accepts only fixes on the cited lines, and none of those were edited.`;
}

function retrievalLine({ pass, names, attached, dropped, lastRound }: Notice & { kind: "retrieval" }): string {
  const sentences = [
    `${labelOf(pass)} asked for ${count(names.length, "name")}, ${attached} attached: ${names.join(", ")}.`,
    dropped > 0 && `${count(dropped, "name")} past the limit of 20 in a round dropped.`,
    lastRound?.kind === "unpaid" &&
      "The round was skipped, as the budget could not pay for it; the earlier answer stands.",
    lastRound?.kind === "no-room" &&
      "The round was skipped, as the model's window has no room for it; the earlier answer stands.",
    lastRound?.kind === "failed" && "The round failed; the earlier round's findings stand.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function kilobytes(bytes: number): string {
  return `${Number((bytes / 1000).toFixed(1))} KB`;
}

function listed(paths: readonly string[], limit = 5): string {
  return somePaths(paths, limit, String);
}
