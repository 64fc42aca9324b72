import { bySeverity, moreSevere, type SecondReading, type Severity } from "@demur/marker";
import type { PathMatcher } from "@demur/scope";
import type { Outcome } from "../../calls/outcome.js";
import type { Sighting } from "../../findings/sighting.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Masker } from "../../secrets/masker.js";
import { resultsOn } from "../claims.js";
import type { Doubt, Findings } from "./doubts.js";
import { joinedByCause, type Upheld } from "./one-cause.js";
import type { VerifyPass } from "./plan.js";

/** What came of verifying one finding. */
interface Verification {
  refuted?: string;
  confirmed: Severity[];
  secondReading?: SecondReading;
  sameAs?: string;
  isOwed: boolean;
  /** Kept for the run that pays the debt. */
  settledBy?: string[];
}

/** Only an explicit refutation withdraws a finding, and only an explicit confirmation raises one. Nothing lowers one. */
export function afterVerification(
  { earlier, sightings, blocks }: Omit<Findings, "rulings">,
  doubts: readonly Doubt[],
  outcomes: readonly Outcome<VerifyPass>[],
  { masker, mayShow }: { masker: Masker; mayShow: PathMatcher },
): { earlier: Tracked[]; sightings: Sighting[] } {
  const outcomeOn = new Map(
    outcomes.flatMap((each) =>
      each.isSuperseded ? [] : each.pass.findings.map(({ fingerprint }) => [fingerprint, each]),
    ),
  );
  const owed = new Set(earlier.flatMap(({ finding }) => (finding.verification === "owed" ? finding.fingerprint : [])));
  const onEarlier = new Map<string, Verification>();
  const upheld: Upheld[] = [];
  const apart: Sighting[] = [];
  for (const doubt of doubts) {
    const { fingerprint } = doubt.finding;
    const verification = verificationOf(doubt, outcomeOn.get(fingerprint), masker);
    const { refuted, confirmed, secondReading, sameAs, isOwed, settledBy } = verification;
    if (owed.has(fingerprint)) onEarlier.set(fingerprint, verification);
    const verified = doubt.sightings.map((sighting): Sighting => {
      const severity = confirmed.reduce(moreSevere, sighting.severity);
      return { ...sighting, refuted, severity, secondReading, settledBy, verification: isOwed ? "owed" : undefined };
    });
    // A recheck is shown every place of a joined finding, so one that may not be shown stays apart.
    if (doubt.isFirstSeen && refuted === undefined && !isOwed && mayShow(doubt.finding.path))
      upheld.push({ fingerprint, sameAs, sightings: verified });
    // An earlier finding is withdrawn itself, and need not be listed a second time.
    else if (refuted === undefined || !owed.has(fingerprint)) apart.push(...verified);
  }

  const doubted = new Set(doubts.flatMap((doubt) => doubt.sightings));
  return {
    earlier: earlier.map((each) => withVerification(each, onEarlier.get(each.finding.fingerprint))),
    sightings: [...sightings.filter((each) => !doubted.has(each)), ...apart, ...joinedByCause(upheld, blocks)],
  };
}

function verificationOf(doubt: Doubt, outcome: Outcome<VerifyPass> | undefined, masker: Masker): Verification {
  const answers = resultsOn(doubt.finding.fingerprint, outcome?.answers ?? [], masker);
  const confirmed = answers.flatMap(({ status, severity }) => (status === "confirmed" && severity) || []);
  // An answer that was to be followed by a round which failed is no last word, so it may raise but not withdraw or join.
  const last = outcome?.failure ? undefined : (answers.find(({ status }) => status !== "refuted") ?? answers[0]);
  if (!outcome || !last) {
    const { needsAnswer: isOwed, settledBy } = doubt;
    return { confirmed, isOwed, settledBy: isOwed && settledBy.length > 0 ? settledBy : undefined };
  }

  const { status, reason, severity, same_as: named } = last;
  if (status === "refuted") return { confirmed, refuted: reason, isOwed: false };
  const isLower = status === "confirmed" && severity && bySeverity(severity, doubt.finding.severity) > 0;
  return {
    confirmed,
    secondReading: { status, reason, severity: isLower ? severity : undefined },
    sameAs: outcome.pass.findings.some(({ fingerprint }) => fingerprint === named) ? named : undefined,
    isOwed: false,
  };
}

function withVerification(tracked: Tracked, verification: Verification | undefined): Tracked {
  if (!verification) return tracked;
  const { refuted, confirmed, secondReading, isOwed, settledBy } = verification;
  const finding = { ...tracked.finding, settledBy };
  if (refuted !== undefined)
    return { ...tracked, refuted, event: "left-change", finding: { ...finding, verification: "refuted" } };
  const severity = confirmed.reduce(moreSevere, finding.severity);
  return { ...tracked, finding: { ...finding, severity, secondReading, verification: isOwed ? "owed" : undefined } };
}
