import type { Answer } from "@demur/retrieval";
import { overlaps } from "@demur/scope";
import { LEAST_HALVED_BYTES } from "../../budget/token-allowance.js";
import { inTwo } from "../../calls/halving.js";
import type { Pass } from "../../calls/pass.js";
import { unaskedBlock } from "../../calls/retrieval-prompt.js";
import { clustersOf } from "../../excerpts/clusters.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import type { Section } from "../../excerpts/sections.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Briefing } from "../briefing.js";
import { changeBlock, DEFER_RULE, type Lens, lensesBlock, REVIEW_INSTRUCTIONS, SUMMARY_RULE } from "./prompt.js";
import { findingsShape, type ReportedFinding } from "./reply.js";

export interface ReviewPass extends Pass<ReportedFinding> {
  unasked: readonly Answer[];
  shown: readonly Section[];
  /** The findings that were kept from it after a refusal. As it cannot name them, it counts as naming them all. */
  untold: readonly string[];
  /** It is asked what its code does. */
  describes?: boolean;
  /** For a pass across the change: the same without these files, if it has others. */
  besides?(paths: ReadonlySet<string>): ReviewPass[];
}

/** What a pass is told besides its code. */
export interface ReviewTask {
  lenses: readonly Lens[];
  earlier: readonly Tracked[];
  briefing: Briefing;
  untold?: readonly string[];
}

interface ClusterTask extends ReviewTask {
  tier: ReviewPass["tier"];
  unasked?: readonly Answer[];
  /** `verify` follows, and can look up what a finding names. */
  defers?: boolean;
  describes?: boolean;
}

/** A little over half, so that a section's heading does not make a third piece. */
const HALF = 0.6;

export function reviewOf(sections: readonly Section[], task: ClusterTask): ReviewPass {
  const { lenses, earlier, briefing, tier, defers, describes, unasked = [], untold = [] } = task;
  const paths = pathsOf(sections);
  const code = paragraphs(
    changeBlock(sections),
    briefing.background(sections),
    briefing.otherFiles(paths),
    unaskedBlock(unasked),
  );
  const prompt = paragraphs(
    briefing.opening(paths),
    code,
    briefing.known(sections, earlier),
    lensesBlock(lenses),
    defers && DEFER_RULE,
    describes && SUMMARY_RULE,
  );
  const alone = (some: readonly Section[], isTold: (each: Tracked) => boolean): ReviewPass =>
    reviewOf(some, { ...leaner(task, isTold), tier, defers, describes });
  return {
    name: "review",
    lens: lenses.join(", "),
    instructions: REVIEW_INSTRUCTIONS,
    shape: findingsShape(task),
    ...{ paths, tier, prompt, unasked, untold, describes, parts: sections, shown: sections },
    within: (allowance) =>
      clustersOf(
        sections.flatMap((section) => section.cut(allowance.cluster)),
        allowance.cluster,
      ).map((part) => {
        const otherFiles = Math.min(allowance.otherFiles, briefing.allowance.otherFiles);
        return reviewOf(part.sections, {
          ...task,
          unasked: [],
          briefing: briefing.within({ ...allowance, otherFiles }),
        });
      }),
    halves: () => {
      const pieces = sections.flatMap((each) =>
        sections.length === 1 && each.bytes >= LEAST_HALVED_BYTES ? each.cut(each.bytes * HALF) : each,
      );
      // Findings on the lines shown are kept as long as can be, or they would be reported anew in other words.
      const halves = inTwo(pieces).map((half) =>
        alone(half, ({ finding }) => half.some((each) => each.path === finding.path && overlaps(each, finding))),
      );
      return halves.length > 1 || halves[0]?.prompt !== prompt ? halves : [alone(sections, () => false)];
    },
    withoutCode: () => alone([], () => false),
  };
}

/** With nothing from other files, any of which could carry refused text into a prompt. */
export function leaner(
  { lenses, earlier, briefing, untold = [] }: ReviewTask,
  isTold: (each: Tracked) => boolean,
): ReviewTask {
  return {
    lenses,
    earlier: earlier.filter(isTold),
    briefing: briefing.within({ ...briefing.allowance, otherFiles: 0 }),
    untold: [...untold, ...briefing.nameable(earlier.filter((each) => !isTold(each)))],
  };
}

export function pathsOf(sections: readonly Section[]): string[] {
  return [...new Set(sections.map(({ path }) => path))];
}
