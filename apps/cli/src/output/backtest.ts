import {
  type Finding,
  formatUsd,
  isOpen,
  type PastChange,
  type PastCommit,
  plainText,
  type Review,
  roundUsd,
  toReport,
} from "@demur/engine";
import { outlookLines, outlookOf, type Sampled } from "./outlook.js";
import { paragraphs } from "./paragraphs.js";
import type { Terminal } from "./terminal.js";

export interface BacktestCase extends PastChange, Sampled {
  review?: Review;
  /** The findings behind the result. */
  counted: Finding[];
}

interface BacktestOutput {
  format: "text" | "json";
  budget: number;
  recent?: number;
  perMonth?: number;
  /** Why costs are unknown, where $0 would mislead. */
  unpriced?: string;
}

interface Group {
  title: string;
  cases: readonly BacktestCase[];
  /** The result of a case that no finding counts for. */
  otherwise: "missed" | "clean";
}

const RESULT_WIDTH = 12;
const MATCHED_BY_PLACE =
  "A finding counts when it lies where the fix changed the code. Read it to see whether it names the defect.";

export function labelOf({ id, subject }: PastCommit): string {
  return `${id.slice(0, 10)} ${plainText(subject)}`;
}

export function presentPlan(cases: readonly BacktestCase[], output: BacktestOutput, terminal: Terminal): void {
  const { format, budget, recent, unpriced } = output;
  const likelyUsd = cases.reduce((sum, each) => sum + each.usd, 0);
  const { data, lines } = foretell(cases, output);
  const notices = unpriced ? [unpriced] : [];
  if (likelyUsd > budget) notices.push("The budget would end the run early. Raise --budget to review every case.");
  if (format === "json") {
    const priced = (usd: number): object => ({ likely_usd: unpriced ? null : roundUsd(usd) });
    const reports = cases.map((each) => ({ ...caseOf(each), ...priced(each.usd) }));
    terminal.printJson({ version: 1, dry_run: true, cases: reports, ...priced(likelyUsd), ...data, notices });
    return;
  }
  const tables = groupsOf(cases, recent).map((group) => tableOf(group, ({ usd }) => (unpriced ? "" : formatUsd(usd))));
  const total = `About ${formatUsd(likelyUsd)}, of a budget of ${formatUsd(budget)}. Retrieval rounds and verification come on top.`;
  const closing = `No model was called${recent ? ", so the share that would be blocked is not known" : ""}.`;
  terminal.print(paragraphs([...tables, [...(unpriced ? [] : [total]), ...notices, ...lines, closing]]));
}

export function presentTrials(cases: readonly BacktestCase[], output: BacktestOutput, terminal: Terminal): void {
  const { format, budget, recent, unpriced } = output;
  const usd = cases.reduce((sum, each) => sum + each.usd, 0);
  const { data, lines } = foretell(cases, output);
  if (format === "json") {
    terminal.printJson({ version: 1, cases: cases.map(trialReport), usd: roundUsd(usd), ...data });
    return;
  }
  if (cases.length === 0) {
    terminal.print(`No cases: ${recent ? "no change was merged" : "no commit is blamed by a later one"}.\n`);
    return;
  }
  const groups = groupsOf(cases, recent);
  const tables = groups.map((group) => tableOf(group, ({ result }) => result));
  const spent = unpriced ?? `Spent ${formatUsd(usd)} of ${formatUsd(budget)}.`;
  terminal.print(paragraphs([...tables, [...groups.map(tally), spent, ...(recent ? lines : [MATCHED_BY_PLACE])]]));
}

/** Only recent changes are a fair sample of those to come. */
function foretell(cases: readonly Sampled[], output: BacktestOutput): { data: object; lines: string[] } {
  if (!output.recent) return { data: {}, lines: [] };
  const unknown = output.unpriced ? { usd_per_change: null, usd_per_month: null } : {};
  const forecast = { ...outlookOf(cases, output.perMonth), ...unknown };
  return { data: { forecast }, lines: outlookLines(forecast) };
}

function trialReport(trial: BacktestCase): object {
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

function caseOf({ commit, fix, problem }: BacktestCase): object {
  return {
    commit: commit.id,
    subject: commit.subject,
    fix: fix?.id ?? null,
    fix_subject: fix?.subject ?? null,
    problem: problem ?? null,
  };
}

function groupsOf(cases: readonly BacktestCase[], recent: number | undefined): Group[] {
  if (recent) return [{ title: "Recent changes", cases, otherwise: "clean" }];
  return [
    { title: "Regressions", cases: cases.filter(({ fix }) => fix), otherwise: "missed" },
    { title: "Commits that nothing blames", cases: cases.filter(({ fix }) => !fix), otherwise: "clean" },
  ];
}

function tableOf({ title, cases }: Group, leadOf: (each: BacktestCase) => string): string[] {
  const rows = cases.flatMap((each) =>
    linesOf(each).map((line, index) => `  ${(index === 0 ? leadOf(each) : "").padEnd(RESULT_WIDTH)}${line}`),
  );
  return rows.length > 0 ? [title, ...rows] : [];
}

function linesOf({ commit, fix, review, counted, problem }: BacktestCase): string[] {
  const elsewhere = review?.findings.filter((finding) => isOpen(finding) && !counted.includes(finding)) ?? [];
  const lineOf = ({ severity, path, start, message }: Finding): string =>
    plainText(`${severity} ${path}:${start} ${message}`);
  return [
    labelOf(commit),
    ...(fix ? [`fixed by ${labelOf(fix)}`] : []),
    ...counted.map(lineOf),
    ...elsewhere.map((finding) => `elsewhere: ${lineOf(finding)}`),
    ...(problem ? [`not reviewed: ${plainText(problem)}`] : []),
  ];
}

function tally({ title, cases, otherwise }: Group): string {
  const countOf = (wanted: string): number => cases.filter(({ result }) => result === wanted).length;
  const shown = ["blocked", "flagged", otherwise, ...(countOf("incomplete") > 0 ? ["incomplete"] : [])];
  return `${title}: ${shown.map((result) => `${countOf(result)} ${result}`).join(", ")}, of ${cases.length}.`;
}
