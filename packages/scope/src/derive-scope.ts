/** Whether one commit is another or among its ancestors. "unknown" when one of them cannot be read. */
export type Ancestry = "ancestor" | "diverged" | "unknown";

export type ScopeReason =
  | "first-review"
  | "since-last-review"
  | "history-rewritten"
  | "state-unusable"
  | "base-changed"
  | "settings-changed"
  | "requested";

export type Scope =
  | { kind: "full"; reason: Exclude<ScopeReason, "since-last-review"> }
  | { kind: "delta"; reason: "since-last-review"; since: string };

/** What the newest review holds. */
export type Prior =
  | { kind: "none" }
  | { kind: "unusable" }
  | {
      kind: "found";
      head: string;
      /** Of its head, to the current head. */
      ancestry: Ancestry;
      /** Of its merge base, to the current merge base. */
      mergeBaseAncestry: Ancestry;
      baseRef: string;
      settings: string;
    };

export interface Current {
  /** The base branch's name. With "" on either side, only the merge bases are compared. */
  baseRef: string;
  /** Any digest of the settings that decide what gets read. */
  settings: string;
  full?: boolean;
  reuseAfterRewrite?: boolean;
}

/** Doubt widens scope: a review that was narrowed wrongly misses a defect for good. */
export function deriveScope(prior: Prior, current: Current): Scope {
  if (current.full) return { kind: "full", reason: "requested" };
  if (prior.kind === "none") return { kind: "full", reason: "first-review" };
  if (prior.kind === "unusable") return { kind: "full", reason: "state-unusable" };
  if (prior.settings !== current.settings) return { kind: "full", reason: "settings-changed" };

  const retargeted = prior.baseRef !== "" && current.baseRef !== "" && prior.baseRef !== current.baseRef;
  if (retargeted || prior.mergeBaseAncestry !== "ancestor") return { kind: "full", reason: "base-changed" };

  const comparable = prior.ancestry === "ancestor" || (prior.ancestry === "diverged" && current.reuseAfterRewrite);
  if (!comparable) return { kind: "full", reason: "history-rewritten" };
  return { kind: "delta", reason: "since-last-review", since: prior.head };
}
