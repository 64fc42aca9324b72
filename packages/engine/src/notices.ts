import type { Memory } from "@demur/marker";
import type { Place } from "@demur/scope";
import type { ModelRequest, StepDown } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import { SETTINGS_FILE } from "./settings/schema.js";

/** Something that a review discloses. `reports/notices.ts` puts it into words. */
export type Notice =
  | { kind: "no-model" }
  | { kind: "model-unavailable"; reason: string }
  | { kind: "state-unusable"; damage: string }
  | { kind: "fork-without-retrieval" }
  | { kind: "budget-raised"; by: string; usd: number; capUsd: number }
  | { kind: "past-deep-calls"; limit: number; reviews: number; model: string }
  | { kind: "cap-lowered"; passes: number; tokens: number }
  | { kind: "stepped-down"; passes: number; model: string }
  | { kind: "fell-back"; passes: number; model: string; from: string; failure?: Failure }
  | { kind: "small-window"; model: string; window: number }
  | { kind: "halved" }
  | ({ kind: "parameter-refused"; model: string } & StepDown)
  | { kind: "passes-failed"; first: PassLabel; others: number; failure: Failure }
  | { kind: "undecodable"; paths: string[] }
  | { kind: "issue-unreadable"; reason: string }
  | { kind: "guideline-cut"; source: string; maxBytes: number }
  | { kind: "guidelines-overfull"; bytes: number; maxBytes: number }
  | ({ kind: "guideline-unfollowed" } & Unfollowed)
  | { kind: "guideline-changed"; paths: string[] }
  | { kind: "stray-settings"; paths: string[] }
  | { kind: "attached-unasked"; names: string[] }
  | { kind: "retrieval"; pass: PassLabel; names: string[]; attached: number; dropped: number; lastRound?: RoundFailure }
  | { kind: "findings-dropped"; pass: PassLabel; dropped: number }
  | { kind: "dismissed-persists"; place: Place; how: "after-edit" | "raised-again" }
  | { kind: "recheck-asked"; by?: string; findings: number; nearbyFixes: boolean }
  | { kind: "recheck-path"; path: string; why: "refused" | "absent" | "unchanged" | "used" | "too-many" }
  | { kind: "waived"; by: string; files: number }
  | { kind: "incomplete-passes" }
  | { kind: "dry-run-without-model" }
  | { kind: "dry-run-over-budget"; lowered: number; steppedDown: number; unpaid: number };

/** What tells a pass from the others of its run. */
export interface PassLabel {
  name: ModelRequest["pass"];
  lens?: string;
  /** The files that it is about. */
  paths: string[];
}

/** A guideline file, link or import that was left out. */
export interface Unfollowed {
  path: string;
  why: "refused" | "too-many" | "not-text";
}

/** Why a call gave no answer. With `isRefused`, a prompt that holds less may get one, and with `lackedMoney`, a higher cap. */
export type Failure =
  { kind: "unpaid" } | { kind: "failed"; detail: string; isRefused?: boolean; lackedMoney?: boolean };

/** Why a retrieval round gave none. */
export type RoundFailure = Failure | { kind: "no-room" };

/** Why a file is owed a review. */
export type Debt = Failure | { kind: "not-yet-read" | "not-rechecked" | "not-verified" };

/** Whether it only tells how the review was made, and asks nothing of the author, a reviewer or a maintainer. */
export function isRoutine(notice: Notice): boolean {
  switch (notice.kind) {
    case "state-unusable":
    case "fork-without-retrieval":
    case "past-deep-calls":
    case "cap-lowered":
    case "stepped-down":
    case "fell-back":
    case "small-window":
    case "halved":
    case "parameter-refused":
    case "issue-unreadable":
    case "guideline-cut":
    case "attached-unasked":
    case "retrieval":
      return true;
    // Whoever gave a command that had no effect has to learn that.
    case "budget-raised":
      return notice.usd >= notice.capUsd;
    case "recheck-asked":
      return notice.findings > 0;
    case "undecodable":
      return !notice.paths.includes(SETTINGS_FILE);
    case "dismissed-persists":
      return notice.how === "raised-again";
    default:
      return false;
  }
}

/** What is worth saying about a run before any pass is made. */
export function openingNotices(
  { raise, fork, settings }: Pick<ReviewRequest, "raise" | "fork" | "settings">,
  { damage, spend }: Pick<Memory, "damage" | "spend">,
): Notice[] {
  const notices: Notice[] = [];
  if (damage) notices.push({ kind: "state-unusable", damage });
  if (fork && settings.retrieval.enabled) notices.push({ kind: "fork-without-retrieval" });
  const capUsd = Math.max(settings.budget.per_pr_usd, spend.raised?.usd ?? 0);
  if (raise) notices.push({ kind: "budget-raised", ...raise, capUsd });
  return notices;
}
