import { type FixedBy, moreSevere, type Severity, type StoredFinding } from "@demur/marker";
import type { Place } from "@demur/scope";
import type { Finding } from "../result.js";
import { type Anchor, reanchored } from "./anchor.js";
import type { BlockingRule } from "./blocking.js";
import { type Defect, match } from "./match.js";
import type { Reason } from "./reason.js";
import { MODEL_SOURCE, OVERFLOW_SOURCE, type Sighting } from "./sighting.js";
import { type Tracked, wasDismissed } from "./track.js";

/** What came of reading a finding again. */
export type Ruling =
  | { status: "fixed"; reason: Reason; fixedBy?: FixedBy }
  /** It is there, or may be. If its lines were edited, `anchor` holds it open from now on, where that is known. */
  | { status: "stands"; reason: Reason; anchor?: Anchor }
  /** `place` is where its code seems to have gone. */
  | { status: "undecided"; reason: Reason; place?: Place };

export interface Evidence {
  earlier: readonly Tracked[];
  sightings: readonly Sighting[];
  /** By fingerprint. One on a finding that was not due for a recheck is ignored. */
  rulings: ReadonlyMap<string, Ruling>;
  blocks: BlockingRule;
  head: string;
}

export interface Reconciled extends Pick<Finding, "status" | "was" | "dismissedBy" | "dismissalReason" | "thread"> {
  /** As the next run will know it. */
  stored: StoredFinding;
  reason: Reason;
  sightings: Sighting[];
  /** For a dismissed finding: an attempt to fix it failed, or a pass raised it again. */
  persists?: "after-edit" | "raised-again";
}

/** Joins what this run saw with what earlier runs knew. Every earlier finding comes out again, oldest first. */
export function reconcile({ earlier, sightings, rulings, blocks, head }: Evidence): Reconciled[] {
  return match(earlier, sightings, blocks).map((defect) => {
    if (!defect.earlier) return firstSeen(defect, defect.first, head);
    const ruling = rulingOn(defect.earlier, rulings.get(defect.fingerprint));
    if (defect.earlier.finding.state === "fixed") return afterFixed(defect.earlier, defect.sightings, ruling, head);
    const open = afterOpen(defect.earlier, defect.sightings, ruling, head);
    const { dismissedBy, mayBeDismissed, finding } = defect.earlier;
    if (dismissedBy !== undefined) return afterDismissal(defect.earlier, open, ruling, blocks);
    if (!mayBeDismissed || !wasDismissed(finding) || open.status === "fixed") return open;
    // It counts in this run. The next may find it dismissed after all, and must not take that for a new dismissal.
    const { stored } = afterDismissal(defect.earlier, open, undefined, blocks);
    return { ...open, stored: { ...stored, state: "open" } };
  });
}

/** Whatever a model says, lines that still stand are fixed only by other lines that code has found. */
function rulingOn({ recheck }: Tracked, ruling: Ruling | undefined): Ruling | undefined {
  if (!recheck) return undefined;
  if (!ruling) return { status: "undecided", reason: { kind: "not-rechecked" } };
  const isUnproven = recheck === "nearby" && ruling.status === "fixed" && !ruling.fixedBy;
  return isUnproven ? { status: "stands", reason: { kind: "fix-not-found" } } : ruling;
}

function firstSeen({ fingerprint, sightings }: Defect, first: Sighting, head: string): Reconciled {
  const { source, path, start, end, hashes, missing, surroundings, related, message, harm, suggestion } = first;
  const stored: StoredFinding = {
    ...{ fingerprint, generation: 0, source, severity: highest(first.severity, sightings), state: "open" },
    ...{ path, start, end, hashes, missing, surroundings, related, raisedAt: head, message, harm },
  };
  const refutation = refutationOf(sightings);
  if (refutation) return { stored, sightings, status: "withdrawn", reason: refutation };
  const reason: Reason = { kind: first.approximate ? "found-roughly" : "found" };
  return { stored: { ...stored, suggestion }, sightings, status: "new", reason };
}

function afterFixed(earlier: Tracked, sightings: Sighting[], ruling: Ruling | undefined, head: string): Reconciled {
  const { finding, lines, thread } = earlier;
  const before = { sightings, was: "fixed" } as const;
  const refutation = refutationOf(sightings);
  const seen = refutation ? undefined : sightings[0];
  if (lines === "edited" && !seen) {
    if (ruling?.status === "fixed") {
      return {
        ...before,
        thread,
        stored: fixed(finding, ruling.fixedBy, head),
        status: "fixed",
        reason: ruling.reason,
      };
    }
    if (!ruling && refutation) return { ...before, stored: finding, status: "withdrawn", reason: refutation };
    if (!ruling) return { ...before, thread, stored: finding, status: "fixed", reason: { kind: "fixed-earlier" } };
  }
  // It gets a new thread: its old one may have been resolved because it was fixed, which dismissed nothing.
  const stored: StoredFinding = {
    ...(seen ? seenAgain(finding, seen) : afterRuling(earlier, ruling)),
    ...{ state: "open", generation: finding.generation + 1, severity: highest(finding.severity, sightings) },
    ...{ fixedBy: undefined, fixedIn: undefined, copies: undefined, accepted: undefined, dismissal: undefined },
    // A recheck that is still due has to be able to quote this push.
    raisedAt: ruling?.status === "undecided" && !seen ? finding.raisedAt : head,
    harm: seen?.harm ?? finding.harm,
  };
  const kind = lines === "unchanged" ? "put-back" : ruling ? "fix-undone" : "found-again";
  return { ...before, stored, status: "new", reason: { kind } };
}

function afterOpen(earlier: Tracked, sightings: Sighting[], ruling: Ruling | undefined, head: string): Reconciled {
  const { finding, lines, thread } = earlier;
  const [seen] = sightings;
  const before = { sightings, thread, was: finding.state };
  if (!seen && ruling?.status === "fixed") {
    return { ...before, stored: fixed(finding, ruling.fixedBy, head), status: "fixed", reason: ruling.reason };
  }
  const stored: StoredFinding = {
    ...(seen && lines === "edited" ? seenAgain(finding, seen) : afterRuling(earlier, ruling)),
    ...{ state: "open", accepted: undefined, severity: highest(finding.severity, sightings) },
    harm: finding.harm ?? seen?.harm,
  };
  const isOverruled = seen && ruling && ruling.status !== "stands";
  const reason: Reason = isOverruled ? { kind: "found-again" } : (ruling?.reason ?? whyUnchanged(finding));
  return { ...before, stored, status: "carried", reason };
}

/** `open` is what would have become of the finding had nobody dismissed it. */
function afterDismissal(
  earlier: Tracked,
  open: Reconciled,
  ruling: Ruling | undefined,
  blocks: BlockingRule,
): Reconciled {
  if (open.status === "fixed") return open;
  const { finding, recheck, justDismissed, dismissed, dismissedBy = "", dismissalReason } = earlier;
  const isReported = open.sightings.some(({ source }) => source === MODEL_SOURCE);
  const isPending = ruling?.status === "undecided" && open.sightings.length === 0;
  const isStillThere = ruling?.reason.kind === "recheck-present" || (recheck && open.sightings.length > 0);
  // Once it is dismissed, an edit of its lines has to stay an edit, since the dismissal does not cover them.
  const anchored = justDismissed || finding.source !== MODEL_SOURCE ? open.stored : finding;
  const stored: StoredFinding = {
    ...anchored,
    state: "dismissed",
    severity: open.stored.severity,
    accepted: { blocked: finding.accepted?.blocked ?? blocks(finding), definition: dismissed?.definitionSeen ?? "" },
    awaits: isPending ? (recheck === "lines" ? "resolved" : "nearby") : undefined,
  };
  const persists = isStillThere ? "after-edit" : isReported ? "raised-again" : undefined;
  const reason: Reason = { kind: "dismissed", by: dismissedBy };
  return { ...open, stored, dismissedBy, dismissalReason, persists, status: "dismissed", reason };
}

function afterRuling({ finding, recheck }: Tracked, ruling: Ruling | undefined): StoredFinding {
  if (!ruling) return { ...finding, awaits: finding.awaitsRecheck ? finding.awaits : undefined };
  if (ruling.status !== "stands") {
    const place = ruling.status === "undecided" && recheck === "lines" ? ruling.place : undefined;
    return { ...finding, ...place, awaits: recheck === "nearby" ? "nearby" : undefined };
  }
  if (ruling.anchor) return { ...reanchored(finding, ruling.anchor), awaits: undefined };
  return { ...finding, awaits: recheck === "lines" ? "push" : undefined };
}

function seenAgain(finding: StoredFinding, seen: Sighting): StoredFinding {
  const related = seen.related?.length ? seen.related : finding.related;
  return { ...reanchored(finding, seen), related, suggestion: seen.suggestion, awaits: undefined };
}

/** With a fix elsewhere its lines are followed on, so `awaitsRecheck` goes on telling whether they were edited. */
function fixed(finding: StoredFinding, fixedBy: FixedBy | undefined, head: string): StoredFinding {
  const awaitsRecheck = fixedBy && finding.awaitsRecheck;
  const closed = { awaits: undefined, accepted: undefined, dismissal: undefined, suggestion: undefined };
  return { ...finding, ...closed, state: "fixed", fixedBy, fixedIn: head, awaitsRecheck };
}

function whyUnchanged({ source, missing, awaitsRecheck }: StoredFinding): Reason {
  if (awaitsRecheck) return { kind: "recheck-present" };
  if (source === OVERFLOW_SOURCE) return { kind: "needs-a-person" };
  return { kind: missing === "file" ? "still-deleted" : "unchanged" };
}

function highest(severity: Severity, sightings: readonly Sighting[]): Severity {
  return sightings.map((sighting) => sighting.severity).reduce(moreSevere, severity);
}

function refutationOf(sightings: readonly Sighting[]): Reason | undefined {
  if (sightings[0]?.retracted) return { kind: "retracted" };
  const said = sightings.every(({ refuted }) => refuted !== undefined) ? sightings[0]?.refuted : undefined;
  return said === undefined ? undefined : { kind: "refuted", said };
}
