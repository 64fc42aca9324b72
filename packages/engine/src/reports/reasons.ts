import type { Reason } from "../findings/reason.js";

const CLAUSES: Record<Exclude<Reason["kind"], "dismissed">, string> = {
  found: "found in this change",
  "found-roughly": "found in this change; its exact lines could not be confirmed",
  "found-again": "it was found again",
  "put-back": "a push put its lines back",
  "fix-undone": "a push undid its fix",
  "fix-not-found": "code near it was edited, but none of it was shown to be a fix",
  "fixed-earlier": "by an earlier push",
  "fixed-by-peer": "another run on this commit found the defect gone",
  unchanged: "its lines have not changed",
  "still-deleted": "the file is still deleted or empty",
  "needs-a-person": "only a person can clear it",
  lost: "they had neither a usable marker nor a thread",
  "not-rechecked": "code that bears on it was edited, and has not been read again",
  "in-skipped-file": "its code is in a file that is not reviewed, so only a person can clear it",
  "no-model": "code that bears on it was edited, but there is no model to read it again",
  "check-passes": "the check no longer finds it",
  "recheck-failed": "reading the edited code failed, and will be tried again",
  "recheck-silent": "the model gave no answer about the edited code, and will be asked again",
  "recheck-fixed": "the defect is gone",
  "recheck-present": "the defect was not shown to be gone",
  "recheck-unsure": "the defect was not shown to be gone",
  retracted: "left out by the pass once it had the code that it asked for",
  refuted: "refuted on a second reading",
};

/** Why a finding has its status, as a clause that can follow "still open:" or "fixed:". */
export function clauseOf(reason: Reason): string {
  if (reason.kind === "dismissed") return `dismissed by ${reason.by}`;
  const clause = reason.said || CLAUSES[reason.kind];
  return reason.kind === "recheck-unsure" ? `the model could not tell: ${clause}` : clause;
}
