import type { Severity } from "./marker.js";

const RANK: Record<Severity, number> = { blocker: 0, warning: 1, note: 2 };

/** A comparator that puts the more severe first. */
export function bySeverity(a: Severity, b: Severity): number {
  return RANK[a] - RANK[b];
}

export function moreSevere(a: Severity, b: Severity): Severity {
  return bySeverity(a, b) <= 0 ? a : b;
}
