import { bySeverity } from "@demur/marker";
import type { Answer } from "@demur/retrieval";
import type { Outcome } from "../../calls/outcome.js";
import { askedNames } from "../../calls/rounds.js";
import type { Change } from "../../change/read-change.js";
import type { BlockingRule } from "../../findings/blocking.js";
import { match } from "../../findings/match.js";
import type { Sighting } from "../../findings/sighting.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Notice } from "../../notices.js";
import type { ReviewPass } from "./pass.js";
import { Placer, spellingsOf } from "./place.js";
import type { ReportedFinding } from "./reply.js";
import { leftOut } from "./rounds.js";

/** Where a sighting came from. */
export interface Origin {
  /** Both are what its pass was given besides the change. */
  unasked: readonly Answer[];
  asked: readonly Answer[];
  /** It would block if something that the pass could not see is so. */
  mayBlock: boolean;
  /** The names of code that would settle that. */
  settledBy: string[];
}

interface Reported {
  /** The findings of each pass's last round. */
  standing: Map<Sighting, Origin>;
  /** Those that only an earlier round made. */
  retracted: Sighting[];
  notices: Notice[];
}

const MAX_FINDINGS = 100;

/** What the review passes reported, at real lines. */
export async function sightingsOf(
  outcomes: readonly Outcome<ReviewPass>[],
  { whole, scoped, files, masker }: Change,
): Promise<Reported> {
  const all = outcomes.flatMap(({ answers }) => answers.flatMap(({ items }) => mostSevere(items)));
  await files.load(all.flatMap(({ path }) => spellingsOf(path)).filter((path) => !whole.isIgnored(path)));
  for (const { message, harm, suggestion, settled_by: names } of all) {
    await masker.learn([message, harm, suggestion, names].flat().join("\n"));
  }

  const placer = new Placer({ files, masker }, whole.readable, scoped.readable);
  const reported: Reported = { standing: new Map(), retracted: [], notices: [] };
  for (const { pass, answers, retrieved = [] } of outcomes) {
    const items = answers.at(-1)?.items ?? [];
    const dropped = items.length - MAX_FINDINGS;
    if (dropped > 0) reported.notices.push({ kind: "findings-dropped", pass, dropped });
    const place = (finding: ReportedFinding): Sighting => placer.place(finding, pass.paths);
    const last = mostSevere(items).map((finding) => {
      const sighting = place(finding);
      reported.standing.set(sighting, {
        unasked: pass.task.unasked ?? [],
        asked: retrieved,
        mayBlock: finding.may_block === true,
        settledBy: askedNames(finding.settled_by ?? [], masker),
      });
      return sighting;
    });
    const earlier = answers.slice(0, -1).map((round) => mostSevere(round.items).map(place));
    reported.retracted.push(...leftOut(earlier, last).map((sighting) => ({ ...sighting, retracted: true })));
  }
  return reported;
}

/** The retracted sightings of defects that nothing else knows. The others must neither keep open nor raise a finding. */
export function onlyRetracted(
  retracted: readonly Sighting[],
  standing: readonly Sighting[],
  earlier: readonly Tracked[],
  blocks: BlockingRule,
): Sighting[] {
  if (retracted.length === 0) return [];
  return match(earlier, [...standing, ...retracted], blocks)
    .filter((defect) => !defect.earlier && defect.sightings.every((sighting) => sighting.retracted))
    .flatMap(({ sightings }) => sightings);
}

function mostSevere(findings: ReportedFinding[]): ReportedFinding[] {
  if (findings.length <= MAX_FINDINGS) return findings;
  return findings.toSorted((a, b) => bySeverity(a.severity, b.severity)).slice(0, MAX_FINDINGS);
}
