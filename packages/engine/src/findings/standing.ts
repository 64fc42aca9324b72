// What becomes of a finding. `advance` is the whole table. The last two functions read and write the marker's flags.
import type { Anchor } from "@demur/fingerprint";
import type { Accepted, FixedBy, StoredFinding } from "@demur/marker";
import type { Reason } from "./reason.js";

/** Why a recheck is due: the cited lines were edited, or something "elsewhere" was, and then the fix must be quoted. */
export type Due = "lines" | "elsewhere";

export type Standing =
  /** It keeps what a person `accepted` while its thread cannot be read. */
  | { kind: "open"; due?: Due; accepted?: Accepted }
  | { kind: "dismissed"; due?: Due; accepted?: Accepted }
  | { kind: "fixed"; due?: Due; by?: FixedBy; commit?: string }
  | { kind: "withdrawn"; due?: undefined; accepted?: Accepted };

/** What code can tell has happened to a finding since the last review. */
export type CodeEvent = "left-change" | "put-back" | "fix-undone" | "lines-edited" | "file-edited" | "none";

export type ThreadState = { kind: "open" | "unreadable" } | { kind: "resolved"; by: string; reason?: string };

/** What came of reading a finding again. */
export type Ruling =
  /** `isQuoted`: code found the line that it gave as the fix. `by` is that line, unless it replaced the cited ones. */
  | { status: "fixed"; reason: Reason; isQuoted?: boolean; by?: FixedBy }
  /** `anchor` is where, if its own lines are not intact. */
  | { status: "present"; reason: Reason; anchor?: Anchor }
  /** "unsure" is an answer. An "undecided" recheck is still to be made. */
  | { status: "unsure" | "undecided"; reason: Reason };

/** All that decides a finding's next standing. */
export interface Facts {
  event: CodeEvent;
  thread: ThreadState;
  due?: Due;
  /** Ignored unless a recheck was due. */
  ruling?: Ruling;
  /** A pass or a check reported it in this run. */
  isSeen: boolean;
  /** What its dismissal covers, if it has one. */
  accepted?: Accepted;
  head: string;
}

/** The first row that applies decides. Without a `reason`, nothing has happened. */
export function advance(was: Standing, facts: Facts): { standing: Standing; reason?: Reason } {
  const { event, thread, isSeen, accepted, head } = facts;
  const ruling = believed(facts);
  const due = ruling?.status === "undecided" && !isSeen ? facts.due : undefined;

  if (event === "left-change") return { standing: { kind: "withdrawn", accepted }, reason: { kind: "left-change" } };
  if (was.kind === "fixed") {
    const reopened = (reason: Reason): ReturnType<typeof advance> => ({ standing: { kind: "open", due }, reason });
    if (event === "put-back") return reopened({ kind: "put-back" });
    if (isSeen) return reopened({ kind: "found-again" });
    if (event === "fix-undone" && ruling?.status !== "fixed") return reopened({ kind: "fix-undone" });
    if (ruling?.status === "present") return reopened(ruling.reason);
    if (event !== "fix-undone") return { standing: { ...was, due }, reason: { kind: "fixed-earlier" } };
  }
  // This comes before the dismissal, as people also resolve a thread out of habit after a fix.
  if (ruling?.status === "fixed" && !isSeen) {
    return { standing: { kind: "fixed", by: ruling.by, commit: head }, reason: ruling.reason };
  }
  if (thread.kind === "resolved") {
    return { standing: { kind: "dismissed", accepted, due }, reason: { kind: "dismissed", by: thread.by } };
  }
  const isOverruled = isSeen && facts.due !== undefined && ruling?.status !== "present";
  return { standing: { kind: "open", accepted, due }, reason: isOverruled ? { kind: "found-again" } : ruling?.reason };
}

/** Whatever a model says, a finding whose lines were left alone is fixed only by a line that code has found. */
function believed({ due, ruling }: Facts): Ruling | undefined {
  if (!due) return undefined;
  if (!ruling) return { status: "undecided", reason: { kind: "not-rechecked" } };
  const isUnproven = due === "elsewhere" && ruling.status === "fixed" && !ruling.isQuoted;
  return isUnproven ? { status: "unsure", reason: { kind: "fix-not-found" } } : ruling;
}

export function standingIn({ state, awaits, awaitsRecheck, accepted, fixedBy, fixedIn }: StoredFinding): Standing {
  const isForLines = awaits === "resolved" || (state === "open" && awaitsRecheck && !awaits);
  const due = awaits === "nearby" ? "elsewhere" : isForLines ? "lines" : undefined;
  if (state === "withdrawn") return { kind: state, accepted };
  return state === "fixed" ? { kind: state, due, by: fixedBy, commit: fixedIn } : { kind: state, due, accepted };
}

export function withStanding(finding: StoredFinding, standing: Standing): StoredFinding {
  const { kind, due } = standing;
  const isUnplaced = kind === "open" && finding.awaitsRecheck;
  const forLines = isUnplaced ? undefined : "resolved";
  // Until a model has said where edited code went, a later recheck needs to see where it may have.
  const keepsDestinations = kind !== "fixed" && finding.awaitsRecheck;
  const destinations = keepsDestinations ? finding.leads?.filter(({ isDestination }) => isDestination) : undefined;
  return {
    ...finding,
    state: kind,
    awaits: due === "elsewhere" ? "nearby" : due ? forLines : isUnplaced ? "push" : undefined,
    leads: due ? finding.leads : destinations,
    accepted: "accepted" in standing ? standing.accepted : undefined,
    // It has no thread to tell of it when its lines become the change's again.
    dismissal: kind === "dismissed" || kind === "withdrawn" ? finding.dismissal : undefined,
    fixedBy: standing.kind === "fixed" ? standing.by : undefined,
    fixedIn: standing.kind === "fixed" ? standing.commit : undefined,
    suggestion: kind === "fixed" ? undefined : finding.suggestion,
  };
}
