import { existsSync } from "node:fs";
import { join } from "node:path";
import { type LocalRepository, openRepository } from "@demur/adapters/git";
import { scorePastChange } from "@demur/engine";
import type { QualityOptions } from "../options.js";
import { connect, pendingLines, type ReviewerUnderTest, reviewRange, setupOf } from "../reviewer.js";
import { type Remark, readBaseline } from "./baseline.js";
import { type PastCase, pastCases } from "./cases.js";
import { caseLines, type Effort, type Scored, totalLines } from "./report.js";

type Attempt =
  { kind: "answered"; findings: Remark[]; effort?: Effort; failure?: string } | { kind: "pending"; awaited: string[] };

export async function runPastCases(
  clones: string,
  options: QualityOptions,
): Promise<{ lines: string[]; complete: boolean }> {
  const { baseline } = options;
  const cases = pastCases(clones, options);
  const nextReviewer = await connect(options);
  const scored: Scored[] = [];
  const awaited: string[] = [];
  for (const [index, subject] of cases.entries()) {
    const repository = await openRepository(subject.directory, { env: process.env });
    try {
      const attempt = baseline
        ? fromBaseline(subject, baseline)
        : await fromReview(subject, repository, nextReviewer());
      if (attempt.kind === "pending") awaited.push(...attempt.awaited);
      else {
        const score = await scorePastChange(subject, { ...attempt, complete: !attempt.failure }, repository);
        scored.push({ subject, ...attempt, ...score });
      }
    } finally {
      await repository.close();
    }
    if (process.stderr.isTTY) process.stderr.write(`${index + 1}/${cases.length}\r`);
  }
  const setup = baseline ? `replies from ${baseline}` : setupOf(options);
  return {
    lines: [
      ...scored.flatMap((each) => caseLines(each, options.verbose)),
      `${scored.length} of ${cases.length} cases scored: ${setup}`,
      ...(scored.length > 0 ? totalLines(scored, options.exchange !== undefined) : []),
      ...pendingLines(awaited),
    ],
    complete: awaited.length === 0 && scored.every(({ failure }) => failure === undefined),
  };
}

function fromBaseline({ name }: PastCase, folder: string): Attempt {
  const file = join(folder, `${name}.json`);
  return existsSync(file) ? { kind: "answered", findings: readBaseline(file) } : { kind: "pending", awaited: [file] };
}

async function fromReview(
  { commit }: PastCase,
  repository: LocalRepository,
  reviewer: ReviewerUnderTest,
): Promise<Attempt> {
  const change = { range: `${commit.parent}..${commit.id}`, today: commit.date };
  const { result, calls, failure } = await reviewRange(repository, change, reviewer);
  if (reviewer.unanswered?.size) return { kind: "pending", awaited: [...reviewer.unanswered] };
  const roundsOf = (name: string): number =>
    Math.max(0, ...calls.map(({ pass, messages }) => (pass === name ? Math.floor(messages.length / 2) : 0)));
  const effort = {
    rounds: roundsOf("review"),
    verifyRounds: roundsOf("verify"),
    calls: calls.length,
    spend: result.spend.passes,
  };
  return { kind: "answered", findings: result.findings, effort, failure };
}
