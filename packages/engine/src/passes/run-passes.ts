import type { StoredFinding } from "@demur/marker";
import type { PathMatcher } from "@demur/scope";
import { isRefused, type Outcome, outcomeNotices, superseded } from "../calls/outcome.js";
import type { PassRunner } from "../calls/runner.js";
import { showable } from "../change/disclosure.js";
import type { Change } from "../change/read-change.js";
import { pathsOf } from "../excerpts/notation.js";
import { blockingRule } from "../findings/blocking.js";
import { match } from "../findings/match.js";
import type { Ruling } from "../findings/standing.js";
import { type Tracked, withLeads } from "../findings/tracked.js";
import type { Debt } from "../notices.js";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import type { PromptSources } from "./prompt-sources.js";
import { debts, type Groundwork, type Reading } from "./reading.js";
import { type RecheckPass, RecheckPlanner } from "./recheck/plan.js";
import { recheckRulings } from "./recheck/rulings.js";
import { earlyRechecks, finalRulings } from "./recheck/schedule.js";
import { namedIn, newsOf } from "./review/naming.js";
import type { ReviewPass } from "./review/pass.js";
import { planReviews } from "./review/plan.js";
import { onlyRetracted, sightingsOf } from "./review/sightings.js";
import { descriptionsIn } from "./review/summary.js";
import { doubtful, isVerified, unsettled } from "./verify/doubts.js";
import { planVerification } from "./verify/plan.js";
import { afterVerification } from "./verify/rulings.js";

/** Has the models read the change, recheck the findings that it may bear on, and verify what newly blocks or may. */
export async function runPasses(
  request: ReviewRequest,
  repository: Repository,
  change: Change,
  { memory, earlier, checked, waived }: Groundwork & { waived: readonly string[] },
  runner: PassRunner,
  sources: PromptSources,
): Promise<Reading> {
  const { settings } = request;
  const { marker } = memory;
  const { models } = runner.run;
  const blocks = blockingRule(settings);
  const verifies = isVerified(settings.profile);
  const mayShow = showable(request, repository, change);
  const isNews = await newsOf(change.scoped, marker, earlier.diffs);
  const before = verifies && waived.length === 0 ? earlier.tracked : earlier.tracked.map(withoutDebt);
  const planned = await planReviews(change, { marker, tracked: before, waived }, models, sources);

  const rechecker = new RecheckPlanner(request, repository, change, { diffs: earlier.diffs, marker }, sources);
  const first = earlyRechecks(before, planned.passes, runner, sources);
  const early = await rechecker.plan(first.subjects);
  runner.announce(early.passes.length + planned.passes.length);
  // One that is refused is planned again below, when the reviews have found out which files are at fault.
  const [tried, firstReviews] = await Promise.all([
    runner.submit(early.passes.map(undivided)),
    runner.submit(planned.passes),
  ]);
  const refused = new Set(firstReviews.flatMap((each) => (isRefused(each) && each.pass.parts ? each.pass.paths : [])));
  const reviews = await crossExaminedAgain(firstReviews, refused, runner);
  const reported = await sightingsOf(reviews, change);
  const seen = [...checked, ...reported.standing.keys()];

  const named = namedIn(reviews, before, isNews);
  const turnedAway = subjectsOf(tried.filter(isRefused));
  const rechecked = tried.map((each) => (isRefused(each) ? superseded(each) : each));
  const done = new Map(
    first.subjects
      .map((each) => [each.finding.fingerprint, each] as const)
      .filter(([id]) => !turnedAway.has(id) && (first.seeAll || !named.has(id))),
  );
  const tracked = before.map((each) => {
    const leads = named.get(each.finding.fingerprint);
    return done.get(each.finding.fingerprint) ?? (leads ? withLeads(each, leads, settings.gate.nearby_fixes) : each);
  });
  // A pass that reports an open finding again has answered for it.
  const settled = new Set([
    ...done.values(),
    ...match(tracked, seen, blocks).flatMap(({ earlier, sightings }) =>
      sightings[0] && earlier?.was.kind !== "fixed" ? (earlier ?? []) : [],
    ),
  ]);
  const left = tracked.filter((each) => !settled.has(each));
  const late = await rechecker.plan(left, refused);
  const rulingsOf = (outcomes: readonly Outcome<RecheckPass>[]): [string, Ruling][] =>
    outcomes.flatMap((each) => (each.isSuperseded ? [] : recheckRulings(each, change)));
  const earlyRulings = [...early.rulings, ...rulingsOf(rechecked)];

  const ruled = new Map(earlyRulings.filter(([id]) => done.has(id)));
  const sofar = { earlier: tracked, sightings: seen, blocks, rulings: ruled };
  const doubts = verifies ? doubtful(sofar, reported.standing) : [];
  const isAccepted: PathMatcher = (path) =>
    mayShow(path) && (!refused.has(path) || doubts.some(({ finding }) => finding.path === path));
  const verifying = await planVerification(doubts, { ...change, mayShow: isAccepted }, sources);
  if (late.passes.length + verifying.passes.length > 0) runner.announce(late.passes.length + verifying.passes.length);
  const [recheckedLate, verified] = await Promise.all([runner.submit(late.passes), runner.submit(verifying.passes)]);

  const unpaid = subjectsOf(recheckedLate.filter(({ failure }) => failure?.kind === "unpaid"));
  const rulings = finalRulings(earlyRulings, [...late.rulings, ...rulingsOf(recheckedLate)], unpaid);
  const after = afterVerification(sofar, doubts, verified, { masker: change.masker, mayShow });
  const outcomes: Outcome[] = [...rechecked, ...reviews, ...recheckedLate, ...verified];
  const unread = reviews.toReversed().flatMap(({ pass, failure }) => (failure ? debts(pass.paths, failure) : []));
  return {
    tracked: after.earlier,
    sightings: [...after.sightings, ...onlyRetracted(reported.retracted, seen, tracked, blocks)],
    rulings,
    owed: new Map([
      ...unverified(unsettled({ ...after, rulings, blocks }), change),
      ...debts(waived, { kind: "not-yet-read" }),
      ...inDoubt(tracked, rulings),
      ...unread,
    ]),
    outcomes,
    descriptions: await descriptionsIn(reviews, change.masker),
    notices: [
      ...planned.notices,
      ...sources.briefing.notices(),
      ...reported.notices,
      ...verifying.notices,
      ...outcomeNotices(outcomes, models),
    ],
  };
}

/** A waiver accepts this debt with the others, and a profile without `verify` could never pay it. */
function withoutDebt(tracked: Tracked): Tracked {
  const { finding } = tracked;
  if (finding.verification !== "owed") return tracked;
  return { ...tracked, finding: { ...finding, verification: undefined, settledBy: undefined } };
}

function undivided(pass: RecheckPass): RecheckPass {
  return { ...pass, halves: undefined, within: async (allowance) => (await pass.within(allowance)).map(undivided) };
}

function subjectsOf(outcomes: readonly Outcome<RecheckPass>[]): Set<string> {
  return new Set(outcomes.flatMap(({ pass }) => pass.subjects.map(({ finding }) => finding.fingerprint)));
}

/** A pass across the change that was refused is made again without the files at fault, or it would leave all owed. */
async function crossExaminedAgain(
  reviews: Outcome<ReviewPass>[],
  refused: ReadonlySet<string>,
  runner: PassRunner,
): Promise<Outcome<ReviewPass>[]> {
  const cross = reviews.find((each) => isRefused(each) && each.pass.besides);
  const again = cross?.pass.besides?.(refused) ?? [];
  if (again.length === 0) return reviews;
  runner.announce(again.length);
  const outcomes = await runner.submit(again);
  return [...reviews.map((each) => (each === cross ? superseded(each) : each)), ...outcomes];
}

/** Only files in scope can be owed, so those stand in for a finding that lies outside them. */
function unverified(findings: readonly StoredFinding[], { scoped }: Change): [string, Debt][] {
  const paths = findings.map(({ path }) => path);
  const isInScope = paths.every((path) => scoped.readable.has(path));
  return debts(isInScope ? paths : [...scoped.readable.keys()], { kind: "not-verified" });
}

/** Edits that may have brought a fixed finding back must not pass while its recheck is still to be made. */
function inDoubt(tracked: readonly Tracked[], rulings: ReadonlyMap<string, Ruling>): [string, Debt][] {
  const doubted = tracked.filter(
    ({ was, event, finding }) =>
      was.kind === "fixed" && event === "none" && rulings.get(finding.fingerprint)?.status === "undecided",
  );
  return debts(pathsOf(doubted.flatMap(({ finding }) => finding.leads ?? [])), { kind: "not-rechecked" });
}
