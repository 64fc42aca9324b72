import { openRepository } from "@demur/adapters/git";
import { type Models, type Progress, type Review, review, type Settings } from "@demur/engine";
import { encodeMarker, type History, type PassSpend } from "@demur/marker";
import type { Case } from "./cases.js";
import { type Score, scoreFirstPush, scoreSecondPush } from "./score.js";
import { stage } from "./stage.js";

export interface Reviewer {
  settings: Settings;
  models: Models;
  secrets?: readonly string[];
  privatePaths?: readonly string[];
  /** The requests that still await a reply, when replies come from files. */
  unanswered?: ReadonlySet<string>;
}

export type Outcome =
  | { kind: "scored"; score: Score; spend: PassSpend[] }
  | { kind: "pending"; requests: string[] }
  /** A pass failed or had no money, so a miss would say nothing about the model's judgement. */
  | { kind: "unfinished"; name: string; reason: string; spend: PassSpend[] };

/** Reviews a case's pushes in turn, with the marker of each review as the history of the next. */
export async function play(subject: Case, reviewer: Reviewer, env: NodeJS.ProcessEnv): Promise<Outcome> {
  const staged = stage(subject);
  try {
    const spend: PassSpend[] = [];
    let history: History = { reviews: [], threads: [] };
    let score: Score | undefined;
    for (const range of staged.ranges) {
      const { result, failures } = await reviewPush(
        { subject, directory: staged.directory, range, history },
        reviewer,
        env,
      );
      if (reviewer.unanswered?.size) return { kind: "pending", requests: [...reviewer.unanswered] };
      spend.push(...result.spend.passes);
      const reason = failures[0] ?? result.coverage.owed[0]?.reason;
      if (reason !== undefined) return { kind: "unfinished", name: subject.name, reason, spend };

      score = score ? scoreSecondPush(score, result.findings) : scoreFirstPush(subject, result.findings);
      if (!score.defects.some(({ blocked }) => blocked)) break;
      history = { reviews: [{ body: encodeMarker(result.marker), tampered: false }], threads: [] };
    }
    if (!score) throw new Error(`${subject.name} has no push.`);
    return { kind: "scored", score, spend };
  } finally {
    staged.remove();
  }
}

async function reviewPush(
  { subject, directory, range, history }: { subject: Case; directory: string; range: string; history: History },
  { settings, models, secrets, privatePaths }: Reviewer,
  env: NodeJS.ProcessEnv,
): Promise<{ result: Review; failures: string[] }> {
  // A failed verify or recheck leaves no file owed, and would pass for a finding that the model upheld.
  const failures: string[] = [];
  const onProgress = (event: Progress): void => {
    if (event.kind === "finished" && event.failure) failures.push(`${event.pass}: ${event.failure}`);
  };
  const repository = await openRepository(directory, { env });
  try {
    const target = await repository.target({ range, include: "commits" });
    const { head, base, mergeBase, baseRef } = target;
    const { title = target.title, description = target.description } = subject;
    const result = await review(
      { settings, head, base, mergeBase, baseRef, title, description, secrets, privatePaths },
      { repository, models, history: async (): Promise<History> => history, onProgress },
    );
    return { result, failures };
  } finally {
    await repository.close();
  }
}
