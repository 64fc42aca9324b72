// Dismissals that have no thread, and are kept in the finding itself.
import { bySeverity, type StoredFinding } from "@demur/marker";

/** Whether a decision on `seen` holds for `copy` too: the same finding on the same code, and no more severe. */
export function standsFor(seen: StoredFinding, copy: StoredFinding): boolean {
  const isSameCode = seen.hashes.includes(copy.hashes[0] ?? "") || copy.hashes.length === 0;
  return seen.fingerprint === copy.fingerprint && isSameCode && bySeverity(seen.severity, copy.severity) <= 0;
}

/** Without a dismissal, the finding is open. */
export function withDismissal(finding: StoredFinding, dismissal: StoredFinding["dismissal"]): StoredFinding {
  return { ...finding, state: dismissal ? "dismissed" : "open", dismissal, accepted: dismissal && finding.accepted };
}
