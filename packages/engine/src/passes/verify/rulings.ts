import { moreSevere, type Severity } from "@demur/marker";
import type { Sighting } from "../../findings/sighting.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Masker } from "../../secrets/masker.js";
import { type RulingOutcome, saidIn } from "../claims.js";
import type { Doubt, Findings } from "./doubts.js";
import type { VerifyResult } from "./reply.js";

/** What came of verifying one finding. */
interface Verification {
  refuted?: string;
  confirmed: Severity[];
  isOwed: boolean;
}

/** Only an explicit refutation withdraws a finding, and only an explicit confirmation raises one. Nothing lowers one. */
export function afterVerification(
  { earlier, sightings }: Pick<Findings, "earlier" | "sightings">,
  doubts: readonly Doubt[],
  outcomes: readonly RulingOutcome<VerifyResult>[],
  masker: Masker,
): { earlier: Tracked[]; sightings: Sighting[] } {
  const outcomeOn = new Map(
    outcomes.flatMap((each) =>
      each.isSuperseded ? [] : each.pass.findings.map(({ fingerprint }) => [fingerprint, each]),
    ),
  );
  const owed = new Set(earlier.flatMap(({ finding }) => (finding.verification === "owed" ? finding.fingerprint : [])));
  const onSighting = new Map<Sighting, Verification>();
  const onEarlier = new Map<string, Verification>();
  const spent = new Set<Sighting>();
  for (const doubt of doubts) {
    const { fingerprint } = doubt.finding;
    const verification = verificationOf(doubt, outcomeOn.get(fingerprint), masker);
    for (const sighting of doubt.sightings) onSighting.set(sighting, verification);
    if (!owed.has(fingerprint)) continue;
    onEarlier.set(fingerprint, verification);
    // The earlier finding is withdrawn itself, and need not be listed a second time.
    if (verification.refuted !== undefined) for (const sighting of doubt.sightings) spent.add(sighting);
  }

  return {
    earlier: earlier.map((each) => withVerification(each, onEarlier.get(each.finding.fingerprint))),
    sightings: sightings
      .filter((sighting) => !spent.has(sighting))
      .map((sighting) => {
        const verification = onSighting.get(sighting);
        if (!verification) return sighting;
        const { refuted, confirmed, isOwed } = verification;
        const severity = confirmed.reduce(moreSevere, sighting.severity);
        return { ...sighting, refuted, severity, verification: isOwed ? "owed" : undefined };
      }),
  };
}

function verificationOf(doubt: Doubt, outcome: RulingOutcome<VerifyResult> | undefined, masker: Masker): Verification {
  const answers = outcome?.items.filter(({ id }) => id === doubt.finding.fingerprint) ?? [];
  // An answer that was to be followed by a round which failed is no last word, so it may raise but not withdraw.
  const [last] = outcome?.failure ? [] : answers;
  return {
    refuted: last && answers.every(({ status }) => status === "refuted") ? saidIn(last, masker) : undefined,
    confirmed: answers.flatMap(({ status, severity }) => (status === "confirmed" && severity) || []),
    isOwed: doubt.needsAnswer && !last,
  };
}

function withVerification(tracked: Tracked, verification: Verification | undefined): Tracked {
  if (!verification) return tracked;
  const { refuted, confirmed, isOwed } = verification;
  const { finding } = tracked;
  if (refuted !== undefined)
    return { ...tracked, refuted, event: "left-change", finding: { ...finding, verification: "refuted" } };
  const severity = confirmed.reduce(moreSevere, finding.severity);
  return { ...tracked, finding: { ...finding, severity, verification: isOwed ? "owed" : undefined } };
}
