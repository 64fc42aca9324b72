import { normalizeMessage } from "@demur/fingerprint";
import { bySeverity } from "@demur/marker";
import { overlaps } from "@demur/scope";
import type { Sighting } from "../../findings/sighting.js";

type Seen = Pick<Sighting, "path" | "start" | "end" | "symbol" | "message" | "severity">;

/** Of the shorter message's words. */
const SHARED_WORDS = 0.5;

const isAtSameLines = (a: Seen, b: Seen): boolean => a.path === b.path && overlaps(a, b);
const saysTheSame = (a: Seen, b: Seen): boolean => normalizeMessage(a.message) === normalizeMessage(b.message);
/** On a weak sign, a note must not stand in for a blocker. */
const isNoMilder = (earlier: Seen, later: Seen): boolean => bySeverity(later.severity, earlier.severity) <= 0;

/** Signs that a later round repeats a finding, the surest first. With more code in sight it may reword or move it. */
const SIGNS: ((earlier: Seen, later: Seen) => boolean)[] = [
  (a, b) => isAtSameLines(a, b) && saysTheSame(a, b),
  (a, b) => saysTheSame(a, b) && (a.path === b.path || isNoMilder(a, b)),
  (a, b) => isAtSameLines(a, b) && isNoMilder(a, b),
  (a, b) => a.path === b.path && a.symbol === b.symbol && sharesWords(a.message, b.message),
];

/** What earlier rounds reported and the last one left out. A later finding accounts for only one of each round's. */
export function leftOut<Found extends Seen>(earlierRounds: readonly Found[][], last: readonly Found[]): Found[] {
  const missing: Found[] = [];
  for (const round of earlierRounds.toReversed()) {
    const unclaimed = [...last, ...missing];
    let unmatched = round;
    for (const isRepeat of SIGNS) {
      unmatched = unmatched.filter((earlier) => {
        const index = unclaimed.findIndex((later) => isRepeat(earlier, later));
        if (index >= 0) unclaimed.splice(index, 1);
        return index < 0;
      });
    }
    missing.push(...unmatched);
  }
  return missing;
}

function sharesWords(a: string, b: string): boolean {
  const wordsOf = (message: string): Set<string> => new Set(message.toLowerCase().match(/[\p{L}\p{M}\p{N}_]{4,}/gu));
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return shared > SHARED_WORDS * Math.min(ours.size, theirs.size);
}
