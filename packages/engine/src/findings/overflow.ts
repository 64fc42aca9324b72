import { fingerprint } from "@demur/fingerprint";
import type { Memory, StoredFinding } from "@demur/marker";
import { count } from "../wording.js";
import type { BlockingRule } from "./blocking.js";
import type { Reconciled } from "./reconcile.js";
import { OVERFLOW_SOURCE } from "./sighting.js";

type Recovered = Pick<Reconciled, "stored" | "status" | "was">;
type Counted = Pick<Memory, "overflowedBlockers" | "overflowedFingerprints">;

/**
 * The blockers that were only counted, and that nothing brought back, become one finding. It has no lines to fix, so it
 * holds the gate until a person dismisses it, like any other blocker.
 */
export function unaccountedFor(
  reconciled: readonly Recovered[],
  counted: Counted,
  { blocks, path, head }: { blocks: BlockingRule; path: string; head: string },
): Reconciled[] {
  const lost = lostOf(counted, reconciled, blocks);
  if (lost <= 0) return [];

  const message = `${count(lost, "blocking finding")} of an earlier review could not be recovered`;
  const harm = "The record was damaged or too large to store. Check that review or its job summary, then dismiss this.";
  const stored: StoredFinding = {
    ...{ fingerprint: fingerprint({ path, symbol: head, message }), generation: 0, source: OVERFLOW_SOURCE },
    ...{ path, start: 1, end: 1, hashes: [], severity: "blocker", state: "open", message, harm },
  };
  return [{ stored, status: "new", reason: { kind: "lost" }, sightings: [] }];
}

/** A new blocker stands in for a lost one only if it has its fingerprint. Any other may be about other code. */
function lostOf(
  { overflowedBlockers, overflowedFingerprints }: Counted,
  reconciled: readonly Recovered[],
  blocks: BlockingRule,
): number {
  const recovered = reconciled.filter(
    ({ stored, status, was }) => blocks(stored) && (was === "open" || (overflowedFingerprints && status === "new")),
  );
  if (!overflowedFingerprints) return overflowedBlockers - recovered.length;
  // A record from before findings had `saidAt` took every number as it stands.
  const literal = (stored: StoredFinding): string =>
    fingerprint({ ...stored, symbol: stored.surroundings?.symbol ?? "", saidAt: undefined });
  const known = new Set(recovered.flatMap(({ stored }) => [stored.fingerprint, stored.saidAt && literal(stored)]));
  return overflowedFingerprints.filter((each) => !known.has(each)).length;
}
