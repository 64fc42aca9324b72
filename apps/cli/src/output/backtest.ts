import {
  type Finding,
  formatUsd,
  isOpen,
  type PastChange,
  type PastCommit,
  type PastScore,
  plainText,
  type Review,
  toReport,
} from "@demur/engine";
import type { Terminal } from "./terminal.js";

export interface Planned {
  change: PastChange;
  likelyUsd: number;
  problem?: string;
}

export interface ReplayedChange extends PastScore<Finding> {
  change: PastChange;
  review?: Review;
  /** Why not all of the commit was read. */
  problem?: string;
}

interface BacktestOutput {
  format: "text" | "json";
  budget: number;
}

const RESULT_WIDTH = 12;

export function labelOf({ id, subject }: PastCommit): string {
  return `${id.slice(0, 10)} ${plainText(subject)}`;
}

export function presentPlan(planned: readonly Planned[], { format, budget }: BacktestOutput, terminal: Terminal): void {
  const likelyUsd = planned.reduce((sum, each) => sum + each.likelyUsd, 0);
  if (format === "json") {
    const cases = planned.map((each) => ({ ...caseOf(each), likely_usd: rounded(each.likelyUsd) }));
    terminal.printJson({ version: 1, dry_run: true, cases, likely_usd: rounded(likelyUsd) });
    return;
  }
  const tables = tablesOf(planned, (each) => row(formatUsd(each.likelyUsd), each, []));
  const total = `About ${formatUsd(likelyUsd)}, of a budget of ${formatUsd(budget)}.`;
  terminal.print(`${tables}${total} Retrieval rounds and verification come on top. No model was called.\n`);
}

export function presentTrials(
  trials: readonly ReplayedChange[],
  { format, budget }: BacktestOutput,
  terminal: Terminal,
): void {
  const usd = trials.reduce((sum, { review }) => sum + (review?.spend.runUsd ?? 0), 0);
  if (format === "json") {
    terminal.printJson({ version: 1, cases: trials.map(trialReport), usd: rounded(usd) });
    return;
  }
  if (trials.length === 0) {
    terminal.print("No cases: no commit is blamed by a later one.\n");
    return;
  }
  const regressions = trials.filter(({ change }) => change.fix);
  const others = trials.filter(({ change }) => !change.fix);
  const summary = [
    `Regressions: ${tally(regressions, ["blocked", "flagged", "missed"])}.`,
    `Commits that nothing blames: ${tally(others, ["blocked", "flagged", "clean"])}.`,
    `Spent ${formatUsd(usd)} of ${formatUsd(budget)}.`,
    "A finding counts when it lies where the fix changed the code. Read it to see whether it names the defect.",
  ];
  terminal.print(
    `${tablesOf(trials, (trial) => row(trial.result, trial, findingLines(trial)))}${summary.join("\n")}\n`,
  );
}

function trialReport(trial: ReplayedChange): object {
  const report = trial.review && toReport(trial.review);
  return {
    ...caseOf(trial),
    result: trial.result,
    findings: report?.findings ?? [],
    counted: trial.counted.map(({ fingerprint }) => fingerprint),
    usd: report?.spend.run_usd ?? 0,
    notices: report?.notices ?? [],
  };
}

function caseOf({ change: { commit, fix }, problem }: Planned | ReplayedChange): object {
  return {
    commit: commit.id,
    subject: commit.subject,
    fix: fix?.id ?? null,
    fix_subject: fix?.subject ?? null,
    problem: problem ?? null,
  };
}

function tablesOf<Case extends Planned | ReplayedChange>(
  cases: readonly Case[],
  rowOf: (each: Case) => string,
): string {
  const table = (title: string, some: readonly Case[]): string =>
    some.length > 0 ? `${title}\n${some.map(rowOf).join("\n")}\n\n` : "";
  const regressions = cases.filter(({ change }) => change.fix);
  const others = cases.filter(({ change }) => !change.fix);
  return table("Regressions", regressions) + table("Commits that nothing blames", others);
}

function row(lead: string, { change: { commit, fix }, problem }: Planned | ReplayedChange, findings: string[]): string {
  const details = [
    ...(fix ? [`fixed by ${labelOf(fix)}`] : []),
    ...findings,
    ...(problem ? [`not reviewed: ${plainText(problem)}`] : []),
  ];
  return [labelOf(commit), ...details]
    .map((line, index) => `  ${(index === 0 ? lead : "").padEnd(RESULT_WIDTH)}${line}`)
    .join("\n");
}

function findingLines({ review, counted }: ReplayedChange): string[] {
  const elsewhere = review?.findings.filter((finding) => isOpen(finding) && !counted.includes(finding)) ?? [];
  const lineOf = ({ severity, path, start, message }: Finding): string =>
    plainText(`${severity} ${path}:${start} ${message}`);
  return [...counted.map(lineOf), ...elsewhere.map((finding) => `elsewhere: ${lineOf(finding)}`)];
}

function tally(trials: readonly ReplayedChange[], results: ReplayedChange["result"][]): string {
  const countOf = (wanted: ReplayedChange["result"]): number => trials.filter(({ result }) => result === wanted).length;
  const shown = countOf("incomplete") > 0 ? [...results, "incomplete" as const] : results;
  return `${shown.map((result) => `${countOf(result)} ${result}`).join(", ")}, of ${trials.length}`;
}

function rounded(usd: number): number {
  return Number(usd.toFixed(6));
}
