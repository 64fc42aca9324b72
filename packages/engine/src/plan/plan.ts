import type { Patch } from "@demur/scope";
import { owedMatcher } from "../change/scoped-change.js";
import { needsRuling, standingRulings } from "../findings/rulings.js";
import type { Tracked } from "../findings/track.js";
import type { Pass } from "../passes/pass.js";
import type { RecheckResult, ReportedFinding } from "../replies/shapes.js";
import type { Run } from "../run.js";
import { type Bench, benchOf } from "./bench.js";
import { Briefing } from "./briefing.js";
import { planReviews } from "./review-passes.js";
import { planRechecks, type RulingPass } from "./ruling-passes.js";

/** Rechecks come before reviews when money is short: they are cheap, and nothing else can turn the gate green. */
export interface Plan {
  bench: Bench;
  briefing: Briefing;
  rechecks: RulingPass<RecheckResult>[];
  reviews: Pass<ReportedFinding>[];
  /** Owed files that a person has waived, so that no pass is planned for them. */
  passedOver: string[];
  notices: string[];
}

export async function plan(run: Run, earlier: readonly Tracked[], models: Bench["models"]): Promise<Plan> {
  const bench = benchOf(run, models);
  const briefing = new Briefing(run, bench.room, earlier);

  const ruled = standingRulings(earlier, run);
  const edited = earlier.filter((each) => needsRuling(each) && !ruled.has(each.finding.fingerprint));
  const rechecks = await planRechecks(edited, run, bench);

  const isWaived = waivedAtThisHead(run);
  const { readable } = run.scoped;
  const { passes, notices } = await planReviews(
    readable.filter((patch) => !isWaived(patch)),
    run,
    bench,
    briefing,
  );
  const passedOver = readable.filter(isWaived).map(({ path }) => path);
  return { bench, briefing, rechecks, reviews: passes, passedOver, notices };
}

/** The cap for this pull request: the settings', unless a person has raised it. */
export function capOf({ request, memory }: Pick<Run, "request" | "memory">): number | undefined {
  const { unlimited, per_pr_usd } = request.settings.budget;
  return unlimited ? undefined : Math.max(per_pr_usd, highestRaise({ request, memory })?.usd ?? 0);
}

/** A raise never lowers the cap, so a re-run of an old comment's job cannot undo a later one. */
export function highestRaise({ request, memory }: Pick<Run, "request" | "memory">): Run["request"]["raise"] {
  const [asked, earlier] = [request.raise, memory.spend.raised];
  return asked && asked.usd > (earlier?.usd ?? 0) ? asked : earlier;
}

function waivedAtThisHead({ request, memory: { marker } }: Run): (patch: Patch) => boolean {
  if (request.waivedBy === undefined || marker?.head !== request.head) return () => false;
  const isOwed = owedMatcher(marker);
  return ({ path }) => isOwed(path);
}
