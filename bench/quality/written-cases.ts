import { plainText } from "@demur/engine";
import { bundledCases, loadCase } from "./cases.js";
import type { QualityOptions } from "./options.js";
import { type CaseOutcome, play } from "./play.js";
import { detailLines, qualityLines, spendLines } from "./report.js";
import { connect, pendingLines, setupOf } from "./reviewer.js";

export async function runWrittenCases(options: QualityOptions): Promise<{ lines: string[]; complete: boolean }> {
  const cases = options.files.length > 0 ? options.files.map(loadCase) : options.splits.flatMap(bundledCases);
  const nextReviewer = await connect(options);
  const outcomes: CaseOutcome[] = [];
  for (const subject of cases) {
    outcomes.push(await play(subject, nextReviewer(), process.env));
    if (process.stderr.isTTY) process.stderr.write(`${outcomes.length}/${cases.length}\r`);
  }
  return { lines: present(outcomes, options), complete: outcomes.every(({ kind }) => kind === "scored") };
}

function present(outcomes: readonly CaseOutcome[], options: QualityOptions): string[] {
  const scores = outcomes.flatMap((outcome) => (outcome.kind === "scored" ? [outcome.score] : []));
  const spend = outcomes.flatMap((outcome) => (outcome.kind === "pending" ? [] : outcome.spend));
  const unfinished = outcomes.filter((outcome) => outcome.kind === "unfinished");
  return [
    ...(options.verbose ? scores.flatMap((score) => [...detailLines(score), ""]) : []),
    `${scores.length} of ${outcomes.length} cases scored: ${setupOf(options)}`,
    ...(scores.length > 0 ? [...qualityLines(scores), ...spendLines(spend, options.exchange !== undefined)] : []),
    ...unfinished.map(({ name, reason }) => `Not scored, as its review is incomplete: ${name}: ${plainText(reason)}`),
    ...pendingLines(outcomes.flatMap((outcome) => (outcome.kind === "pending" ? outcome.requests : []))),
  ];
}
