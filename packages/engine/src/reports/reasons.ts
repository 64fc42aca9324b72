import type { SecondReading } from "@demur/marker";
import type { Reason } from "../findings/reason.js";

const CLAUSES: Record<Exclude<Reason["kind"], "dismissed">, string> = {
  found: "found in this change",
  "found-roughly": "found in this change; its exact lines could not be confirmed",
  "found-again": "it was found again",
  "put-back": "a push put its lines back",
  "fix-undone": "a push undid its fix",
  "fix-not-found": "a model called it fixed, but quoted no line that can be its fix",
  "fixed-earlier": "by an earlier push",
  "fixed-by-peer": "another run on this commit found the defect gone",
  "found-by-peer": "another run has it open",
  "left-change": "its lines are now the base's, and no part of this change",
  "back-in-change": "its lines are part of this change again",
  unchanged: "nothing that could fix it has changed, so no model looked again",
  "not-looked-at": "no model looked again at this commit; if it is fixed, ask for a recheck",
  upheld: "a model looked again at this commit, and did not find it fixed",
  "still-deleted": "the file is still deleted or empty, and no model looked again; if it is fixed, ask for a recheck",
  "needs-a-person": "only a person can clear it",
  lost: "they had neither a usable marker nor a thread",
  "not-rechecked": "a recheck is due, and no model has looked yet",
  "in-skipped-file": "its code is in a file that is not reviewed, so only a person can clear it",
  "no-model": "a recheck is due, but there is no model to make it",
  "check-passes": "the check no longer finds it",
  "recheck-failed": "its recheck failed, and will be tried again",
  "recheck-silent": "its recheck gave no answer, and will be tried again",
  "recheck-fixed": "the defect is gone",
  "recheck-present": "the defect is there",
  "recheck-unsure": "the defect was not shown to be gone",
  retracted: "the model dropped it once it had the code that it asked for",
  refuted: "refuted on a second reading",
};

/** Why a finding has its status, as a clause that can follow "still open:" or "fixed:". */
export function clauseOf(reason: Reason): string {
  if (reason.kind === "dismissed") return `dismissed by ${reason.by}`;
  const clause = reason.said || CLAUSES[reason.kind];
  if (reason.kind === "recheck-unsure") return `a model looked again, and could not tell: ${clause}`;
  return reason.kind === "recheck-present" ? `${clause} (a model looked again)` : clause;
}

export function secondReadingSentence({ status, reason, severity }: SecondReading): string {
  const verdict = status === "confirmed" ? "confirmed it" : "could not settle it";
  return `A second reading ${verdict}${severity ? `, but would call it a ${severity}` : ""}${reason ? `: ${reason}` : "."}`;
}
