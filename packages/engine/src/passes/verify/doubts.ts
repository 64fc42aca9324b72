import type { StoredFinding } from "@demur/marker";
import { overlaps, type PathMatcher } from "@demur/scope";
import type { WholeChange } from "../../change/whole-change.js";
import type { BlockingRule } from "../../findings/blocking.js";
import { type Reconciled, reconcile } from "../../findings/reconcile.js";
import { MODEL_SOURCE, type Sighting } from "../../findings/sighting.js";
import type { Ruling } from "../../findings/standing.js";
import type { Tracked } from "../../findings/tracked.js";
import { isOpen } from "../../result.js";
import { citedCode } from "../cited-code.js";
import type { PromptSources } from "../prompt-sources.js";
import type { ReviewPass } from "../review/pass.js";
import { changeBlock } from "../review/prompt.js";
import type { Origin } from "../review/sightings.js";

/** A finding to be verified. */
export interface Doubt extends Pick<Origin, "code" | "shown"> {
  finding: StoredFinding;
  sightings: Sighting[];
  /** It does not block unless `verify` says so, so the change cannot pass until `verify` has answered. */
  needsAnswer: boolean;
}

/** What is known of the findings so far. */
export interface Findings {
  earlier: readonly Tracked[];
  sightings: readonly Sighting[];
  rulings: ReadonlyMap<string, Ruling>;
  blocks: BlockingRule;
}

interface DoubtSources extends PromptSources {
  origins: ReadonlyMap<Sighting, Origin>;
  /** The review passes that were answered. */
  read: readonly ReviewPass[];
  whole: WholeChange;
  mayShow: PathMatcher;
}

/** A model's new findings that block, or may, and those that an earlier run could not settle. */
export async function doubtful(findings: Findings, sources: DoubtSources): Promise<Doubt[]> {
  const { blocks } = findings;
  const owed = new Set(
    findings.earlier.flatMap(({ finding }) => (isUnsettled(finding, blocks) ? finding.fingerprint : [])),
  );
  const doubts: Doubt[] = [];
  for (const { status, reason, stored: finding, sightings } of standings(findings)) {
    const from = sightings.flatMap((sighting) => sources.origins.get(sighting) ?? []);
    const mayBlock = from.some((origin) => origin.mayBlock);
    // One that a push put back was already judged.
    const isNew = status === "new" && reason.kind !== "put-back";
    const mayOutgrowDismissal = status === "dismissed" && !finding.accepted?.blocked && !blocks(finding);
    const isFresh = from.length > 0 && (isNew || mayOutgrowDismissal) && (blocks(finding) || mayBlock);
    const isOwed = isOpen({ status }) && owed.has(finding.fingerprint);
    if (finding.source !== MODEL_SOURCE || !(isFresh || isOwed)) continue;

    // Of several passes that saw it, the one that had read the most.
    const [best] = from.toSorted((a, b) => b.code.length - a.code.length);
    const { code, shown } = best ?? (await codeAround(finding, sources));
    const needsAnswer = isOpen({ status }) && !blocks(finding) && blocks({ ...finding, severity: "blocker" });
    doubts.push({ finding, sightings, code, shown, needsAnswer });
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

/** For a finding that no pass reported this time: the code of one that read its lines, or else those lines. */
async function codeAround(finding: StoredFinding, sources: DoubtSources): Promise<Pick<Origin, "code" | "shown">> {
  const { path } = finding;
  const pass = sources.read.find(({ shown }) => shown.some((each) => each.path === path && overlaps(each, finding)));
  if (pass) return { code: [pass.code], shown: pass.shown };

  const codeWithin = await citedCode(finding, sources, sources);
  const shown = codeWithin(sources.allowance.cluster);
  return { code: [changeBlock(shown)], shown };
}
