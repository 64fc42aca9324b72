import { findPastChanges, findRecentChanges, type LocalRepository, type PastChanges } from "@demur/adapters/git";
import {
  count,
  createMasker,
  DemurError,
  estimate,
  formatUsd,
  type PastChange,
  review,
  scorePastChange,
} from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { type BacktestCase, labelOf, presentPlan, presentTrials } from "../output/backtest.js";
import { mendable } from "../output/failure.js";
import { maskedTerminal } from "../output/masked-terminal.js";
import { withProgress } from "../output/progress.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import type { SettingsFlags } from "../settings/load.js";
import { loadReviewer, type Reviewer } from "../settings/reviewer.js";

interface BacktestFlags extends SettingsFlags {
  limit: number;
  recent?: number;
  budget: number;
  dryRun?: boolean;
  format: "text" | "json";
}

/** What all the cases share. Only these are today's: guidelines, retrieval and the description are the commit's own. */
interface Backtester extends Reviewer {
  repository: LocalRepository;
  dryRun?: boolean;
}

export function backtestCommand(range: string | undefined, flags: BacktestFlags, given: Session): Promise<number> {
  return withRepository(given, async (repository) => {
    const reviewer = await connect(repository, flags, given);
    const masker = createMasker(reviewer.secrets);
    const terminal = maskedTerminal(given.terminal, masker);
    const session = { ...given, terminal };
    const { limit, recent } = flags;
    const found = await (recent
      ? findRecentChanges(session.directory, { ...session, range, count: recent })
      : findPastChanges(session.directory, { ...session, range, limit }));
    const output = { ...flags, perMonth: found.perMonth, unpriced: whyUnpriced(reviewer) };
    for (const { commit, fix } of found.changes) await masker.learn(`${commit.subject}\n${fix?.subject ?? ""}`);
    for (const remark of remarksOn(found, flags)) terminal.tell(`demur: ${remark}`);
    const cases = await tryAll(found.changes, reviewer, flags.budget, session);
    // A review masks what it says, but not the paths that it names.
    await masker.learn(
      JSON.stringify(cases.map(({ review, problem }) => [review?.findings, review?.notices, problem])),
    );
    if (flags.dryRun) presentPlan(cases, output, terminal);
    else presentTrials(cases, output, terminal);
    return EXIT.passed;
  });
}

async function connect(repository: LocalRepository, flags: BacktestFlags, session: Session): Promise<Backtester> {
  const reviewer = await loadReviewer(repository.root, flags, session);
  const { models, settings } = reviewer;
  if (models.kind === "none" && !flags.dryRun) {
    throw new DemurError(
      'No model is configured, so there is nothing to try on past commits.\nPass --model PROVIDER/NAME, or run "demur init".',
    );
  }
  if (models.kind === "ready" && settings.budget.unlimited && models.deep.price.output === 0) {
    session.terminal.tell(
      `demur: the model has no price, so --budget bounds nothing. ${flags.recent ? "--recent" : "--limit"} does.`,
    );
  }
  return { ...reviewer, repository, dryRun: flags.dryRun };
}

function whyUnpriced({ models }: Reviewer): string | undefined {
  if (models.kind !== "ready") {
    return 'No model is configured, so the cost cannot be estimated. Pass --model PROVIDER/NAME, or run "demur init".';
  }
  if (models.deep.price.output > 0 || models.deep.price.input > 0) return undefined;
  return `${models.deep.name} has no price, so no cost is given. If it is not free, pass --input-price and --output-price.`;
}

function remarksOn({ changes, commitsRead, shallow }: PastChanges, { recent }: BacktestFlags): string[] {
  const read = `${count(commitsRead, "commit")} read`;
  const none = recent
    ? `no change was merged (${read}), so there is nothing to replay.`
    : `no commit is blamed by a later one (${read}), so there is nothing to test.\n` +
      'A message blames with "Fixes: SHA", "This reverts commit SHA", "regression from #123" and the like. ' +
      "Trivial reverts do not count.";
  const cutOff = `this clone is shallow (${read}), so older commits are out of sight. Run "git fetch --unshallow".`;
  return [...(changes.length === 0 ? [none] : []), ...(shallow ? [cutOff] : [])];
}

/** One at a time, so that each case knows what the earlier ones left of the budget. */
async function tryAll(
  changes: readonly PastChange[],
  reviewer: Backtester,
  budgetUsd: number,
  session: Session,
): Promise<BacktestCase[]> {
  const { settings, dryRun } = reviewer;
  const cases: BacktestCase[] = [];
  let spentUsd = 0;
  for (const change of changes) {
    if (dryRun) {
      cases.push(await tryOne(change, reviewer, session));
      continue;
    }
    session.terminal.tell(`Case ${cases.length + 1} of ${changes.length}: ${labelOf(change.commit)}`);
    const left = { unlimited: false, per_pr_usd: Math.max(0, budgetUsd - spentUsd) };
    const isShort = settings.budget.unlimited || left.per_pr_usd < settings.budget.per_pr_usd;
    const capped = isShort ? { ...reviewer, settings: { ...settings, budget: left } } : reviewer;
    const tried = await tryOne(change, capped, session);
    spentUsd += tried.usd;
    session.terminal.tell(`  ${tried.result} · ${formatUsd(spentUsd)} of ${formatUsd(budgetUsd)} spent`);
    cases.push({ ...tried, starved: isShort && lackedMoney(tried) });
  }
  return cases;
}

/** A commit that cannot be reviewed, as one past the size limits, must not cost the others their results. */
async function tryOne(change: PastChange, reviewer: Backtester, { terminal, signal }: Session): Promise<BacktestCase> {
  const { repository, models, dryRun, ...given } = reviewer;
  const { id, parent, date } = change.commit;
  const ports = { repository, models, signal };
  const tried: BacktestCase = { ...change, result: "incomplete", counted: [], usd: 0 };
  try {
    const target = await repository.target({ range: `${parent}..${id}`, include: "commits" });
    const request = { ...target, ...given, today: date };
    if (dryRun) return { ...tried, usd: (await estimate(request, ports)).likelyUsd };
    tried.review = await withProgress(terminal, (onProgress) => review(request, { ...ports, onProgress }));
    const { findings, coverage, spend } = tried.review;
    tried.usd = spend.runUsd;
    const score = await scorePastChange(change, { findings, complete: coverage.owed.length === 0 }, repository);
    return { ...tried, ...score, problem: coverage.owed[0]?.reason };
  } catch (error) {
    signal.throwIfAborted();
    return { ...tried, problem: mendable(error).message };
  }
}

function lackedMoney({ review, problem }: BacktestCase): boolean {
  return review?.notices.some(({ kind }) => kind === "stepped-down" || (kind === "passes-failed" && problem)) ?? false;
}
