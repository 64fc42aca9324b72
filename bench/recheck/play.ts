import { DemurError, type Finding, type Review, type ReviewRequest, review, type Settings } from "@demur/engine";
import { claimsIn, Page, reporting, scriptedModel } from "../../packages/engine/tests/kit/index.js";
import { observedReview, type ReviewerUnderTest } from "../quality/reviewer.js";
import type { FixTrial, TrialStage } from "./trial.js";

export interface TrialScore {
  kind: "scored";
  cleared: boolean;
  /** The engine's account of the target's status. */
  reason: string;
  /** The second push leaves the target's file wholly untouched. */
  elsewhere: boolean;
  rechecked: boolean;
  /** The names of the findings that a recheck was asked about. */
  askedAbout: string[];
  /** Findings that the push cleared without targeting them. */
  strays: Finding[];
  newBlockers: Finding[];
}

export type TrialOutcome =
  | TrialScore
  | { kind: "pending"; requests: string[] }
  /** A pass failed or had no money, so an open finding would say nothing about the model's judgement. */
  | { kind: "unfinished"; reason: string };

/** `reviewer` must be this trial's own, since an exchange holds `verify` back once any of its replies is missing. */
export async function playTrial(trial: FixTrial, reviewer: ReviewerUnderTest): Promise<TrialOutcome> {
  const stage = await trial.stage();
  try {
    const first = await reviewFirstPush(stage, reviewer.settings);
    const given = byName(stage, first);
    const page = new Page();
    page.publish(first);
    const second = requestAt(stage.second, stage, reviewer.settings);
    const ports = { repository: stage.repository, history: page.history() };
    const { result, calls, failure } = await observedReview(second, ports, reviewer);
    const { findings } = result;
    if (reviewer.unanswered?.size) return { kind: "pending", requests: [...reviewer.unanswered] };
    if (failure !== undefined) return { kind: "unfinished", reason: failure };

    const target = trial.target === undefined ? undefined : given.get(trial.target);
    const now = findings.find(({ fingerprint }) => fingerprint === target?.fingerprint);
    const rechecks = calls.filter(({ pass }) => pass === "recheck");
    const claims = rechecks.flatMap(({ messages }) => messages.flatMap(({ text }) => claimsIn(text)));
    const isClaimed = ({ fingerprint }: Finding): boolean => claims.some(({ id }) => id === fingerprint);
    return {
      kind: "scored",
      cleared: now?.status === "fixed",
      reason: now?.reason ?? "",
      elsewhere: target !== undefined && !stage.touched.includes(target.path),
      rechecked: rechecks.length > 0,
      askedAbout: [...given].flatMap(([name, finding]) => (isClaimed(finding) ? [name] : [])),
      strays: findings.filter((each) => each.status === "fixed" && each !== now),
      newBlockers: findings.filter(({ status, blocking }) => status === "new" && blocking),
    };
  } finally {
    await stage.close();
  }
}

/** A script reports the given findings. It is free, which leaves the whole budget to the model under test. */
export function reviewFirstPush(stage: TrialStage, settings: Settings): Promise<Review> {
  const reported = stage.findings.map(({ path, start, end, quote, severity, message, harm }) => {
    return { path, start_line: start, end_line: end, quote, severity, message, harm };
  });
  const model = scriptedModel("script", 0, reporting(...reported));
  return review(requestAt(stage.first, stage, settings), {
    repository: stage.repository,
    models: { kind: "ready", deep: model, triage: model },
    history: async () => new Page().history(),
  });
}

function requestAt(head: string, { base, title, description, today }: TrialStage, settings: Settings): ReviewRequest {
  return { settings, head, base, mergeBase: base, baseRef: "main", title, description, today };
}

function byName({ title, findings: given }: TrialStage, { findings }: Review): Map<string, Finding> {
  const pairs = given.map(({ name, path, message }): [string, Finding] => {
    const finding = findings.find((each) => each.path === path && each.message === message && each.status === "new");
    if (!finding) throw new DemurError(`The first push of "${title}" did not open the finding "${message}".`);
    return [name, finding];
  });
  return new Map(pairs);
}
