import { bySeverity, type StoredFinding } from "@demur/marker";
import { pathMatcher } from "@demur/scope";
import type { Settings } from "../settings/schema.js";
import { OVERFLOW_SOURCE } from "./sighting.js";

/** Whether a finding holds the gate while it is open. */
export type BlockingRule = (finding: Pick<StoredFinding, "path" | "severity"> & { source?: string }) => boolean;

/** The last `[[paths]]` entry that matches and has a `block_on` replaces the repository's severities. */
export function blockingRule({ block_on, paths }: Pick<Settings, "block_on" | "paths">): BlockingRule {
  const entries = paths.flatMap(({ match, block_on: own }) => (own ? [{ matches: pathMatcher(match), own }] : []));
  return ({ path, severity, source }) =>
    // Blockers that were lost have no path of their own.
    source === OVERFLOW_SOURCE ||
    (entries.findLast(({ matches }) => matches(path))?.own ?? block_on.severities).includes(severity);
}

/** The gravest first, and among equals the newest. `findings` are oldest first, as a marker keeps them. */
export function byUrgency(findings: readonly StoredFinding[]): StoredFinding[] {
  return findings.toReversed().sort((a, b) => bySeverity(a.severity, b.severity));
}
