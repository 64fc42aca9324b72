export const SEVERITIES = ["blocker", "warning", "note"] as const;

export type Severity = (typeof SEVERITIES)[number];

/** A comparator that puts the more severe first. */
export function bySeverity(a: Severity, b: Severity): number {
  return SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);
}

export function moreSevere(a: Severity, b: Severity): Severity {
  return bySeverity(a, b) <= 0 ? a : b;
}
