type Raised =
  "found" | "found-roughly" | "found-again" | "put-back" | "fix-undone" | "back-in-change" | "lost" | "found-by-peer";
type Unread = "unchanged" | "not-looked-at" | "upheld" | "still-deleted" | "needs-a-person" | "in-skipped-file";
type Waiting = "not-rechecked" | "no-model" | "recheck-failed" | "recheck-silent";
type Rechecked = "check-passes" | "recheck-fixed" | "recheck-present" | "recheck-unsure" | "fix-not-found";
type Closed = "fixed-earlier" | "fixed-by-peer" | "left-change" | "refuted" | "retracted";

/** Why a finding has its status. `said` is a model's own explanation, where it gave one. */
export type Reason =
  { kind: "dismissed"; by: string } | { kind: Raised | Unread | Waiting | Rechecked | Closed; said?: string };
