import type { Answer } from "@demur/retrieval";
import { overlaps } from "@demur/scope";
import { LEAST_HALVED_BYTES, type TokenAllowance } from "../../budget/token-allowance.js";
import type { Pass } from "../../calls/pass.js";
import { unaskedBlock } from "../../calls/retrieval-prompt.js";
import { clustersOf } from "../../excerpts/clusters.js";
import { pathsOf } from "../../excerpts/notation.js";
import { inTwo } from "../../excerpts/portions.js";
import { paragraphs, sectionsBlock } from "../../excerpts/prompt-blocks.js";
import type { Section } from "../../excerpts/sections.js";
import type { Briefing } from "../briefing.js";
import { type KnownFinding, knownBlock } from "./known.js";
import { DEFER_RULE, type Lens, lensesBlock, REVIEW_INSTRUCTIONS, SUMMARY_RULE } from "./prompt.js";
import { findingsShape, type ReportedFinding } from "./reply.js";

export interface ReviewPass extends Pass<ReportedFinding> {
  task: ReviewTask;
  shown: readonly Section[];
  /** For a pass across the change: the same without these files, if it has others. */
  besides?(paths: ReadonlySet<string>): ReviewPass[];
}

/** What a pass is told besides its code. */
export interface ReviewTask {
  lenses: readonly Lens[];
  known: readonly KnownFinding[];
  briefing: Briefing;
  allowance: TokenAllowance;
  tier: Pass["tier"];
  unasked?: readonly Answer[];
  /** The findings that were kept from it after a refusal. As it cannot name them, it counts as naming them all. */
  untold?: readonly string[];
  /** `verify` follows, and can look up what a finding names. */
  defers?: boolean;
  /** It is asked what its code does. */
  describes?: boolean;
}

/** A little over half, so that a section's heading does not make a third piece. */
const HALF = 0.6;

export function reviewOf(sections: readonly Section[], task: ReviewTask): ReviewPass {
  const { lenses, known, briefing, allowance, tier, defers, describes, unasked = [] } = task;
  const paths = pathsOf(sections);
  const prompt = paragraphs(
    briefing.opening(paths, allowance),
    changeBlock(sections, task),
    unaskedBlock(unasked),
    knownBlock(known, sections, allowance.known),
    lensesBlock(lenses),
    defers && DEFER_RULE,
    describes && SUMMARY_RULE,
  );
  return {
    name: "review",
    lens: lenses.join(", "),
    instructions: REVIEW_INSTRUCTIONS,
    shape: findingsShape(task),
    ...{ paths, tier, prompt, task, parts: sections, shown: sections },
    within: (smaller) => {
      const pieces = sections.flatMap((section) => section.cut(smaller.cluster));
      const otherFiles = Math.min(smaller.otherFiles, allowance.otherFiles);
      const lesser = { ...task, unasked: [], allowance: { ...smaller, otherFiles } };
      return clustersOf(pieces, smaller.cluster).map((cluster) => reviewOf(cluster.sections, lesser));
    },
    halves: () => {
      const pieces = sections.flatMap((each) =>
        sections.length === 1 && each.bytes >= LEAST_HALVED_BYTES ? each.cut(each.bytes * HALF) : each,
      );
      // Findings on the lines shown are kept as long as can be, or they would be reported anew in other words.
      const halves = inTwo(pieces).map((half) => reviewOf(half, leaner(task, half)));
      return halves.length > 1 || halves[0]?.prompt !== prompt ? halves : [reviewOf(sections, leaner(task))];
    },
    withoutCode: () => reviewOf([], leaner(task)),
  };
}

export function changeBlock(sections: readonly Section[], { briefing, allowance }: ReviewTask): string {
  return paragraphs(
    `The change:\n${sectionsBlock("change", sections)}`,
    briefing.background(sections, allowance),
    briefing.otherFiles(pathsOf(sections), allowance),
  );
}

/** With nothing from other files, any of which could carry refused text into a prompt, and only the findings in `kept`. */
export function leaner(task: ReviewTask, kept: readonly Section[] = []): ReviewTask {
  const { known, allowance, untold = [] } = task;
  const isTold = ({ finding }: KnownFinding): boolean =>
    kept.some((section) => section.path === finding.path && overlaps(section, finding));
  const dropped = known.filter((each) => each.mayBeNamed && !isTold(each));
  return {
    ...task,
    known: known.filter(isTold),
    allowance: { ...allowance, otherFiles: 0 },
    unasked: [],
    untold: [...untold, ...dropped.map(({ finding }) => finding.fingerprint)],
  };
}
