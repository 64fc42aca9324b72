import { moreSevere, type StoredFinding } from "@demur/marker";
import type { BlockingRule } from "../../findings/blocking.js";
import { reconcile } from "../../findings/reconcile.js";
import { MODEL_SOURCE, type Sighting } from "../../findings/sighting.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Masker } from "../../secrets/masker.js";
import { type RulingOutcome, saidIn } from "../claims.js";
import type { Origin } from "../review/sightings.js";
import type { VerifyResult } from "./reply.js";

/** A finding to be verified. */
export interface Doubt extends Pick<Origin, "code"> {
  finding: StoredFinding;
  sightings: Sighting[];
}

/** A model's new findings that block, or may. One that a push put back was already judged. */
export function doubtful(
  earlier: readonly Tracked[],
  { sightings, origins }: { sightings: readonly Sighting[]; origins: ReadonlyMap<Sighting, Origin> },
  blocks: BlockingRule,
): Doubt[] {
  return reconcile({ earlier, sightings, rulings: new Map(), blocks, commits: { head: "", mergeBase: "" } }).flatMap(
    ({ status, reason, stored: finding, sightings }) => {
      const isNew = status === "new" && reason.kind !== "put-back";
      const mayOutgrowDismissal = status === "dismissed" && !finding.accepted?.blocked && !blocks(finding);
      if (finding.source !== MODEL_SOURCE || !(isNew || mayOutgrowDismissal)) return [];
      const from = sightings.flatMap((sighting) => origins.get(sighting) ?? []);
      if (!blocks(finding) && !from.some(({ mayBlock }) => mayBlock)) return [];
      // Of several passes that saw it, the one that had read the most.
      const [best] = from.toSorted((a, b) => b.code.length - a.code.length);
      return best ? [{ finding, sightings, code: best.code }] : [];
    },
  );
}

/** Only an explicit refutation withdraws a finding, and only an explicit confirmation raises one. Nothing lowers one. */
export function afterVerification(
  sightings: readonly Sighting[],
  doubts: readonly Doubt[],
  outcomes: readonly RulingOutcome<VerifyResult>[],
  masker: Masker,
): Sighting[] {
  const answersById = new Map<string, VerifyResult[]>();
  for (const { pass, items, failure } of outcomes) {
    // An answer that was to be followed by a round which failed is no last word, so it may raise but not withdraw.
    const counted = failure ? items.filter(({ status }) => status !== "refuted") : items;
    for (const { fingerprint } of pass.findings) {
      answersById.set(
        fingerprint,
        counted.filter(({ id }) => id === fingerprint),
      );
    }
  }
  const answersOn = new Map(
    doubts.flatMap((doubt) => doubt.sightings.map((seen) => [seen, answersById.get(doubt.finding.fingerprint)])),
  );
  return sightings.map((sighting) => {
    const answers = answersOn.get(sighting) ?? [];
    const [first] = answers;
    if (!first) return sighting;
    if (answers.every(({ status }) => status === "refuted")) return { ...sighting, refuted: saidIn(first, masker) };
    const confirmed = answers.flatMap(({ status, severity }) => (status === "confirmed" && severity) || []);
    return { ...sighting, severity: confirmed.reduce(moreSevere, sighting.severity) };
  });
}
