import type { Memory, Recalled } from "@demur/marker";
import { moreSevere } from "@demur/marker";

/**
 * The findings to reconcile with when another run posted while this one was reading. What either run holds open stays
 * open, unless this run's own recheck clears it.
 */
export function joinMemories(ours: Memory, theirs: Memory): Recalled[] {
  const joined = new Map(ours.findings.map((each) => [each.finding.fingerprint, each]));
  for (const other of theirs.findings) {
    const own = joined.get(other.finding.fingerprint);
    if (!own || other.finding.generation > own.finding.generation) {
      joined.set(other.finding.fingerprint, other);
      continue;
    }
    // If they read it at this same head and it stood, their lines are unchanged here and outweigh our "fixed".
    const kept = other.finding.state === "fixed" ? own : other;
    const severity = moreSevere(own.finding.severity, other.finding.severity);
    const { thread, dismissedBy, dismissalReason, mayBeDismissed } = other;
    joined.set(other.finding.fingerprint, {
      ...kept,
      finding: { ...kept.finding, severity },
      thread,
      dismissedBy,
      dismissalReason,
      mayBeDismissed,
    });
  }
  return [...joined.values()];
}
