import type { StoredFinding } from "@demur/marker";
import type { BlockingRule } from "../../findings/blocking.js";
import { type Reconciled, reconcile } from "../../findings/reconcile.js";
import { MODEL_SOURCE, type Sighting } from "../../findings/sighting.js";
import type { Ruling } from "../../findings/standing.js";
import type { Tracked } from "../../findings/tracked.js";
import { isOpen } from "../../result.js";
import type { Settings } from "../../settings/schema.js";
import type { Origin } from "../review/sightings.js";

export function isVerified(profile: Settings["profile"]): boolean {
  return profile !== "quick";
}

/** A finding to be verified. */
export interface Doubt extends Omit<Origin, "mayBlock"> {
  finding: StoredFinding;
  sightings: Sighting[];
  /** It does not block unless `verify` says so, so the change cannot pass until `verify` has answered. */
  needsAnswer: boolean;
  /** No earlier run knew it, so it has no thread yet. */
  isFirstSeen: boolean;
}

/** What is known of the findings so far. */
export interface Findings {
  earlier: readonly Tracked[];
  sightings: readonly Sighting[];
  rulings: ReadonlyMap<string, Ruling>;
  blocks: BlockingRule;
}

/** A model's new findings that block, or may, and those that an earlier run could not settle. */
export function doubtful(findings: Findings, origins: ReadonlyMap<Sighting, Origin>): Doubt[] {
  const { blocks } = findings;
  const owed = new Set(
    findings.earlier.flatMap(({ finding }) => (isUnsettled(finding, blocks) ? finding.fingerprint : [])),
  );
  const doubts: Doubt[] = [];
  for (const { status, was, reason, stored: finding, sightings } of standings(findings)) {
    const from = sightings.flatMap((sighting) => origins.get(sighting) ?? []);
    const mayBlock = from.some((origin) => origin.mayBlock);
    // One that a push put back was already judged.
    const isNew = status === "new" && reason.kind !== "put-back";
    const mayOutgrowDismissal = status === "dismissed" && !finding.accepted?.blocked && !blocks(finding);
    const isFresh = from.length > 0 && (isNew || mayOutgrowDismissal) && (blocks(finding) || mayBlock);
    const isOwed = isOpen({ status }) && owed.has(finding.fingerprint);
    if (finding.source !== MODEL_SOURCE || !(isFresh || isOwed)) continue;

    const unasked = from.flatMap((origin) => origin.unasked);
    const asked = from.flatMap((origin) => origin.asked);
    const settledBy = [...new Set([finding, ...from].flatMap((each) => each.settledBy ?? []))];
    const needsAnswer = isOpen({ status }) && !blocks(finding) && blocks({ ...finding, severity: "blocker" });
    doubts.push({ finding, sightings, unasked, asked, settledBy, needsAnswer, isFirstSeen: was === undefined });
  }
  return doubts;
}

/** The open findings that may block, and that `verify` has still not answered for. */
export function unsettled(findings: Findings): StoredFinding[] {
  const { earlier, sightings, blocks } = findings;
  if (![...earlier.map(({ finding }) => finding), ...sightings].some(({ verification }) => verification === "owed"))
    return [];
  return standings(findings).flatMap((each) => (isOpen(each) && isUnsettled(each.stored, blocks) ? each.stored : []));
}

export function isUnsettled(finding: StoredFinding, blocks: BlockingRule): boolean {
  return finding.verification === "owed" && !blocks(finding);
}

function standings(findings: Findings): Reconciled[] {
  return reconcile({ ...findings, commits: { head: "", mergeBase: "" } });
}
