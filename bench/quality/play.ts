import { openRepository } from "@demur/adapters/git";
import { encodeMarker, type History, type PassSpend } from "@demur/marker";
import type { Case } from "./cases.js";
import { type ReviewerUnderTest, reviewRange } from "./reviewer.js";
import { type Score, scoreFirstPush, scoreSecondPush } from "./score.js";
import { DATE, stage } from "./stage.js";

export type CaseOutcome =
  | { kind: "scored"; score: Score; spend: PassSpend[] }
  | { kind: "pending"; requests: string[] }
  /** A pass failed or had no money, so a miss would say nothing about the model's judgement. */
  | { kind: "unfinished"; name: string; reason: string; spend: PassSpend[] };

/** Reviews a case's pushes in turn, with the marker of each review as the history of the next. */
export async function play(subject: Case, reviewer: ReviewerUnderTest, env: NodeJS.ProcessEnv): Promise<CaseOutcome> {
  const staged = stage(subject);
  const repository = await openRepository(staged.directory, { env });
  try {
    const { title, description } = subject;
    const spend: PassSpend[] = [];
    let history: History = { reviews: [], threads: [] };
    let score: Score | undefined;
    for (const range of staged.ranges) {
      const push = { range, history, title, description, today: new Date(DATE) };
      const { result, failure } = await reviewRange(repository, push, reviewer);
      if (reviewer.unanswered?.size) return { kind: "pending", requests: [...reviewer.unanswered] };
      spend.push(...result.spend.passes);
      if (failure !== undefined) return { kind: "unfinished", name: subject.name, reason: failure, spend };

      score = score ? scoreSecondPush(score, result.findings) : scoreFirstPush(subject, result.findings);
      if (!score.defects.some(({ blocked }) => blocked)) break;
      history = { reviews: [{ body: encodeMarker(result.marker), tampered: false }], threads: [] };
    }
    if (!score) throw new Error(`${subject.name} has no push.`);
    return { kind: "scored", score, spend };
  } finally {
    await repository.close();
    staged.remove();
  }
}
