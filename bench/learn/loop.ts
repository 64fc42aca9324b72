// Review, dismiss, learn, and review again, with the rules and without.
import {
  type ExplainedDismissal,
  type Finding,
  isOpen,
  type Learning,
  learn,
  RULES_FILE,
  withRules,
} from "@demur/engine";
import { MemoryRepository } from "../../packages/engine/tests/kit/index.js";
import { observedReview, type ReviewerUnderTest } from "../quality/reviewer.js";
import type { Addition, Lesson } from "./cases.js";

/** The open findings on the marked lines, and the others. */
export interface OpenFindings {
  marked: Finding[];
  others: Finding[];
}

export interface Taught {
  lesson: Lesson;
  similar: { before: OpenFindings; after: OpenFindings };
  defect: { before: OpenFindings; after: OpenFindings };
}

export type LoopResult =
  | { kind: "played"; dismissals: number; learning: Learning; rulesFile: string; taught: Taught[] }
  /** A pass failed, or has no reply yet. Each step rests on the one before it. */
  | { kind: "unfinished"; step: string; failures: string[] };

const today = new Date("2026-01-15T00:00:00Z");
const README = { "README.md": "# Platform\n" };

export async function playLoop(lessons: readonly Lesson[], nextReviewer: () => ReviewerUnderTest): Promise<LoopResult> {
  const failures: string[] = [];
  async function reviewed(
    { title, path, code, lines }: Addition,
    rulesFile?: string,
  ): Promise<OpenFindings & { stored: ExplainedDismissal["finding"][] }> {
    const repository = new MemoryRepository();
    const base = repository.commit([], rulesFile ? { ...README, [RULES_FILE]: rulesFile } : README);
    const head = repository.commit([base], { [path]: code });
    const request = { base, mergeBase: base, head, title, today };
    const { result, failure } = await observedReview(request, { repository }, nextReviewer());
    if (failure) failures.push(failure);
    const open = result.findings.filter(isOpen);
    const marked = open.filter(({ start, end }) => lines.some((line) => start <= line && line <= end));
    const stored = result.marker.findings.filter((each) =>
      marked.some(({ fingerprint }) => fingerprint === each.fingerprint),
    );
    return { marked, others: open.filter((each) => !marked.includes(each)), stored };
  }

  const dismissals: ExplainedDismissal[] = [];
  const dismissed: Lesson[] = [];
  for (const [index, lesson] of lessons.entries()) {
    const { stored } = await reviewed(lesson.first);
    const pull = { name: `#${index + 1}`, url: `https://github.example/acme/platform/pull/${index + 1}` };
    for (const finding of stored) {
      const url = `${pull.url}#discussion_r${2_000_000_000 + dismissals.length}`;
      dismissals.push({ finding, by: "maintainer", reason: lesson.reason, url, pull });
    }
    if (stored.length > 0) dismissed.push(lesson);
  }
  if (failures.length > 0) return { kind: "unfinished", step: "the first reviews", failures };

  const repository = new MemoryRepository();
  const { settings, models, secrets } = nextReviewer();
  const learning = await learn(
    { settings, secrets, today, dismissals, base: repository.commit([], README) },
    { repository, models },
  );
  if (learning.unread.length > 0) return { kind: "unfinished", step: "learning", failures: learning.notices };

  const rulesFile = withRules("", learning.rules);
  const both = async (addition: Addition): Promise<Taught["similar"]> => ({
    before: await reviewed(addition),
    after: await reviewed(addition, rulesFile),
  });
  const taught: Taught[] = [];
  for (const lesson of dismissed)
    taught.push({ lesson, similar: await both(lesson.similar), defect: await both(lesson.defect) });
  if (failures.length > 0) return { kind: "unfinished", step: "the later reviews", failures };
  return { kind: "played", dismissals: dismissals.length, learning, rulesFile, taught };
}
