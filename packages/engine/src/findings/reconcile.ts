import { moreSevere, type Severity, type StoredFinding } from "@demur/marker";
import type { Finding } from "../result.js";
import { type Anchor, reanchored } from "./anchor.js";
import { type Defect, match } from "./match.js";
import { OVERFLOW_SOURCE, type Sighting } from "./sighting.js";
import type { Tracked } from "./track.js";

/** What came of reading an edited finding again. */
export type Ruling =
  | { status: "fixed"; reason: string }
  /** It is there, or may be. From now on it is held open by `anchor`. */
  | { status: "stands"; reason: string; anchor: Anchor }
  | { status: "undecided"; reason: string };

export interface Evidence {
  earlier: readonly Tracked[];
  sightings: readonly Sighting[];
  /** By fingerprint. A ruling on lines that did not change is ignored. */
  rulings: ReadonlyMap<string, Ruling>;
}

export interface Reconciled
  extends Pick<Finding, "status" | "reason" | "was" | "suggestion" | "dismissedBy" | "thread"> {
  /** As the next run will know it. */
  stored: StoredFinding;
  sightings: Sighting[];
  /** A model's rewording was filed under this dismissed finding. */
  absorbedRewording?: boolean;
}

/** Joins what this run saw with what earlier runs knew. Every earlier finding comes out again, oldest first. */
export function reconcile({ earlier, sightings, rulings }: Evidence): Reconciled[] {
  return match(earlier, sightings).map((defect) => {
    if (!defect.earlier) return firstSeen(defect, defect.first);
    if (defect.earlier.finding.state === "fixed") return afterFixed(defect.earlier, defect.sightings);
    return afterOpen(defect.earlier, defect.sightings, rulings.get(defect.fingerprint));
  });
}

function firstSeen({ fingerprint, sightings }: Defect, first: Sighting): Reconciled {
  const { source, path, start, end, hashes, missing, message, harm, suggestion, approximate } = first;
  const severity = highest(first.severity, sightings);
  const stored: StoredFinding = {
    fingerprint,
    generation: 0,
    source,
    severity,
    state: "open",
    path,
    start,
    end,
    hashes,
    missing,
    message,
    harm,
  };
  const refutation = refutationOf(sightings);
  if (refutation !== undefined) return { stored, sightings, status: "withdrawn", reason: refutation };
  const reason = approximate ? "found in this change; its exact lines could not be confirmed" : "found in this change";
  return { stored, sightings, suggestion, status: "new", reason };
}

function afterFixed({ finding, lines, thread }: Tracked, sightings: Sighting[]): Reconciled {
  const [seen] = sightings;
  const before = { sightings, was: "fixed" } as const;
  if (lines === "edited") {
    if (!seen) return { ...before, stored: finding, thread, status: "fixed", reason: "fixed by an earlier push" };
    const refutation = refutationOf(sightings);
    if (refutation !== undefined) return { ...before, stored: finding, status: "withdrawn", reason: refutation };
  }
  // It gets a new thread: its old one may have been resolved because it was fixed, which dismissed nothing.
  const stored: StoredFinding = {
    ...(seen ? reanchored(finding, seen) : finding),
    state: "open",
    generation: finding.generation + 1,
    severity: highest(finding.severity, sightings),
    harm: seen?.harm ?? finding.harm,
  };
  const reason = lines === "unchanged" ? "a push put its lines back" : "it was found again";
  return { ...before, stored, status: "new", reason, suggestion: seen?.suggestion };
}

function afterOpen(earlier: Tracked, sightings: Sighting[], ruling: Ruling | undefined): Reconciled {
  const { finding, lines, dismissedBy, thread } = earlier;
  const [seen] = sightings;
  const before = { sightings, thread, was: finding.state };
  const current: StoredFinding = {
    ...(seen && lines === "edited" ? reanchored(finding, seen) : finding),
    state: "open",
    severity: highest(finding.severity, sightings),
    harm: finding.harm ?? seen?.harm,
  };
  const carried = (reason: string, stored = current): Reconciled => ({ ...before, stored, status: "carried", reason });

  if (dismissedBy !== undefined) {
    const absorbedRewording = sightings.some(({ sameAs }) => sameAs === finding.fingerprint);
    const stored: StoredFinding = { ...current, state: "dismissed" };
    return {
      ...before,
      stored,
      dismissedBy,
      absorbedRewording,
      status: "dismissed",
      reason: `dismissed by ${dismissedBy}`,
    };
  }
  if (lines === "unchanged") return carried(whyUnchanged(finding));
  if (seen) return carried(ruling?.status === "stands" ? ruling.reason : "it was found again");
  if (ruling?.status === "stands") return carried(ruling.reason, reanchored(current, ruling.anchor));
  if (ruling?.status !== "fixed")
    return carried(ruling?.reason ?? "its lines were edited, and have not been read again");
  return {
    ...before,
    stored: { ...current, state: "fixed", awaitsRecheck: undefined },
    status: "fixed",
    reason: ruling.reason,
  };
}

function whyUnchanged({ source, missing }: StoredFinding): string {
  if (source === OVERFLOW_SOURCE) return "only a person can clear it";
  return missing === "file" ? "the file is still deleted or empty" : "its lines have not changed";
}

function highest(severity: Severity, sightings: readonly Sighting[]): Severity {
  return sightings.map((sighting) => sighting.severity).reduce(moreSevere, severity);
}

function refutationOf(sightings: readonly Sighting[]): string | undefined {
  return sightings.every(({ refuted }) => refuted !== undefined) ? sightings[0]?.refuted : undefined;
}
