import { moreSevere, type Severity, type StoredFinding } from "@demur/marker";
import type { Finding } from "../result.js";
import { anchoredTo, citationOf } from "./anchors.js";
import type { BlockingRule } from "./blocking.js";
import { coversEdit } from "./dismissal.js";
import { type Defect, match } from "./match.js";
import { tradedPlaces } from "./other-places.js";
import type { Reason } from "./reason.js";
import { MODEL_SOURCE, OVERFLOW_SOURCE, type Sighting, saidAtOf } from "./sighting.js";
import { advance, type Ruling, withStanding } from "./standing.js";
import type { Tracked } from "./tracked.js";

export interface Evidence {
  earlier: readonly Tracked[];
  sightings: readonly Sighting[];
  /** By fingerprint. */
  rulings: ReadonlyMap<string, Ruling>;
  blocks: BlockingRule;
  /** Whether the lines that an edited finding is placed on have become the base's. */
  hasLeft?(finding: StoredFinding): boolean;
  commits: { head: string; mergeBase: string };
}

export interface Reconciled extends Pick<Finding, "status" | "was" | "dismissedBy" | "dismissalReason" | "thread"> {
  /** As the next run will know it. */
  stored: StoredFinding;
  reason: Reason;
  sightings: Sighting[];
  /** For a dismissed finding: an attempt to fix it failed, or a pass raised it again. */
  persists?: "after-edit" | "raised-again";
}

const MODEL_LOOKED: readonly (Reason["kind"] | undefined)[] = ["recheck-present", "recheck-unsure", "recheck-fixed"];

/** Joins what this run saw with what earlier runs knew. Every earlier finding comes out again, oldest first. */
export function reconcile(evidence: Evidence): Reconciled[] {
  const { earlier, sightings, rulings, blocks, commits } = evidence;
  return match(earlier, sightings, blocks).map((defect) =>
    defect.earlier
      ? carriedOn(defect.earlier, defect.sightings, rulings.get(defect.fingerprint), evidence)
      : firstSeen(defect, defect.first, commits),
  );
}

function firstSeen({ fingerprint, sightings }: Defect, first: Sighting, commits: Evidence["commits"]): Reconciled {
  const { source, message, harm, suggestion, verification, settledBy, also, secondReading } = first;
  const stored: StoredFinding = {
    ...{ fingerprint, generation: 0, source, severity: highest(first.severity, sightings), state: "open" },
    ...{ ...citationOf(first), ...raisedIn(commits), message, harm, saidAt: saidAtOf(first) },
  };
  const refutation = refutationOf(sightings);
  if (refutation) return { stored, sightings, status: "withdrawn", reason: refutation };
  const reason: Reason = { kind: first.approximate ? "found-roughly" : "found" };
  const verified = { verification, settledBy, also, secondReading };
  return { stored: { ...stored, suggestion, ...verified }, sightings, status: "new", reason };
}

function carriedOn(
  earlier: Tracked,
  reported: Sighting[],
  given: Ruling | undefined,
  { commits, hasLeft, blocks }: Evidence,
): Reconciled {
  const { was, thread, due, cover, link } = earlier;
  const { head } = commits;
  // `verify` has a say only where a report would make a finding new.
  const sightings = was.kind === "fixed" && refutationOf(reported) ? [] : reported;
  const [seen] = sightings;
  const ruling = due && given;
  const there = placed(earlier, seen, ruling);
  // That it is still at a place which does not block does not show that the place which does was mended.
  const moved = there.also && blocks(earlier.finding) && !blocks(there) ? earlier.finding : there;
  const isBases = was.kind !== "fixed" && moved !== earlier.finding && hasLeft?.(moved);
  const event = isBases ? "left-change" : earlier.event;
  const isSeen = seen !== undefined;
  const { standing, reason } = advance(was, { event, thread, due, ruling, isSeen, accepted: cover?.accepted, head });
  const refuted = earlier.finding.verification === "refuted" && { kind: "refuted" as const, said: earlier.refuted };
  const outcome = {
    sightings: reported,
    was: was.kind,
    thread: link,
    reason: refuted || (reason ?? whyUnchanged(earlier, isSeen, head)),
  };
  if (standing.kind === "fixed" || standing.kind === "withdrawn") {
    return { ...outcome, status: standing.kind, stored: withStanding(isBases ? moved : earlier.finding, standing) };
  }

  const isConfirmed = isSeen || ruling?.status === "present";
  const finding: StoredFinding = {
    ...moved,
    severity: highest(earlier.finding.severity, sightings),
    harm: earlier.finding.harm ?? seen?.harm,
    secondReading: seen?.secondReading ?? (was.kind === "fixed" ? undefined : earlier.finding.secondReading),
    verification: earlier.finding.verification ?? seen?.verification,
    settledBy: earlier.finding.settledBy ?? seen?.settledBy,
    upheldAt:
      seen || MODEL_LOOKED.includes(ruling?.reason.kind) || earlier.finding.upheldAt === head ? head : undefined,
  };
  if (was.kind === "fixed") {
    // Once a model has seen the defect at this head, only a later edit can fix it. A fix that still stands and was got
    // past stays among the edits since it was raised, as the next recheck has to see it.
    const isRaisedAnew = isConfirmed && !(was.by && event === "none");
    const renewed = { generation: finding.generation + 1, harm: seen?.harm ?? finding.harm };
    const back = { ...finding, ...(isRaisedAnew && raisedIn(commits)), ...renewed };
    // It gets a new thread: its old one may have been resolved because it was fixed, which dismissed nothing.
    return { ...outcome, thread: undefined, status: "new", stored: withStanding(back, standing) };
  }
  const stored = withStanding(finding, standing);
  if (thread.kind !== "resolved") return { ...outcome, status: "carried", stored };
  const isReported = sightings.some(({ source }) => source === MODEL_SOURCE);
  const persists = due && isConfirmed ? "after-edit" : isReported ? "raised-again" : undefined;
  return { ...outcome, status: "dismissed", stored, dismissedBy: thread.by, dismissalReason: thread.reason, persists };
}

/** A finding whose lines were edited goes to where its defect was seen. */
function placed(
  { finding, lines, cover }: Tracked,
  seen: Sighting | undefined,
  ruling: Ruling | undefined,
): StoredFinding {
  const anchor = seen ?? (ruling?.status === "present" ? ruling.anchor : undefined);
  if (lines === "intact" || !anchor) return finding;
  // An edit that a dismissal does not cover has to stay an edit, or the dismissal would come to cover it.
  const symbol = seen?.symbol ?? anchor.surroundings?.symbol;
  if (cover && finding.source === MODEL_SOURCE && !coversEdit(cover, finding, { ...anchor, symbol })) return finding;
  return tradedPlaces(finding, { ...anchoredTo(finding, anchor), suggestion: seen?.suggestion });
}

function raisedIn({ head, mergeBase }: Evidence["commits"]): Partial<StoredFinding> {
  return { raisedAt: head, raisedOn: mergeBase, raisedAmong: undefined };
}

function whyUnchanged({ finding: { source, missing, upheldAt }, was }: Tracked, isSeen: boolean, head: string): Reason {
  if (was.kind === "withdrawn") return { kind: "back-in-change" };
  if (source !== MODEL_SOURCE) return { kind: source === OVERFLOW_SOURCE ? "needs-a-person" : "unchanged" };
  if (isSeen) return { kind: "found-again" };
  if (upheldAt === head) return { kind: "upheld" };
  return { kind: missing === "file" ? "still-deleted" : "not-looked-at" };
}

function highest(severity: Severity, sightings: readonly Sighting[]): Severity {
  return sightings.map((sighting) => sighting.severity).reduce(moreSevere, severity);
}

function refutationOf(sightings: readonly Sighting[]): Reason | undefined {
  if (sightings[0]?.retracted) return { kind: "retracted" };
  const said = sightings.every(({ refuted }) => refuted !== undefined) ? sightings[0]?.refuted : undefined;
  return said === undefined ? undefined : { kind: "refuted", said };
}
