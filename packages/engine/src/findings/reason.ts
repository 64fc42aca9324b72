type Raised = "found" | "found-roughly" | "found-again" | "put-back" | "fix-undone" | "lost";
type Standing = "unchanged" | "still-deleted" | "needs-a-person" | "in-skipped-file" | "fix-not-found";
type Waiting = "not-rechecked" | "no-model" | "recheck-failed" | "recheck-silent";
type Rechecked = "check-passes" | "fixed-by-peer" | "recheck-fixed" | "recheck-present" | "recheck-unsure";

/** Why a finding has its status. `said` is a model's own explanation, where it gave one. */
export type Reason =
  | { kind: "dismissed"; by: string }
  | { kind: Raised | Standing | Waiting | Rechecked | "fixed-earlier" | "refuted" | "retracted"; said?: string };
