import type { StoredFinding } from "@demur/marker";
import { overlaps } from "@demur/scope";
import { LEAST_HALVED_BYTES } from "../../budget/token-allowance.js";
import { inTwo } from "../../calls/halving.js";
import type { RulingPass } from "../../calls/pass.js";
import { claimOf, withShortHarm } from "../../excerpts/notation.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import type { Section } from "../../excerpts/sections.js";
import { takeWithin } from "../../excerpts/take-within.js";
import type { Briefing } from "../briefing.js";
import { changeBlock } from "../review/prompt.js";
import type { Doubt } from "./doubts.js";
import { claimsBlock, VERIFY_INSTRUCTIONS } from "./prompt.js";
import { VERIFY_RESULTS, type VerifyResult } from "./reply.js";

const MAX_FINDINGS = 25;

/** One pass for the findings that came from the same code, which it is given too. */
export function planVerification(doubts: readonly Doubt[], briefing: Briefing): RulingPass<VerifyResult>[] {
  const { allowance } = briefing;
  const byCode = new Map<string, Doubt[]>();
  for (const doubt of doubts) {
    const code = paragraphs(...doubt.code);
    const finding = withShortHarm(doubt.finding, allowance.cluster);
    byCode.set(code, [...(byCode.get(code) ?? []), { ...doubt, finding }]);
  }
  return [...byCode].flatMap(([code, group]) => {
    const context = paragraphs(briefing.opening(pathsOf(group)), code);
    const room = allowance.prompt - Buffer.byteLength(VERIFY_INSTRUCTIONS + context);
    const bytes = Buffer.byteLength(code);
    return batchesWithin(group, room).map((batch): RulingPass<VerifyResult> => {
      const narrowed = (maxBytes: number): Doubt[] => batch.map((doubt) => withNearestCode(doubt, maxBytes));
      return {
        name: "verify",
        tier: "deep",
        instructions: VERIFY_INSTRUCTIONS,
        shape: VERIFY_RESULTS,
        findings: batch.map(({ finding }): StoredFinding => finding),
        paths: pathsOf(batch),
        prompt: paragraphs(context, claimsBlock(batch.map(({ finding }) => finding))),
        within: (smaller) => planVerification(narrowed(smaller.cluster), briefing.within(smaller)),
        halves: () =>
          inTwo(bytes < LEAST_HALVED_BYTES ? batch : narrowed(bytes / 2)).flatMap((half) =>
            planVerification(half, briefing),
          ),
      };
    });
  });
}

/** With only as much of the change as fits, beginning with the finding's own lines. */
function withNearestCode(doubt: Doubt, maxBytes: number): Doubt {
  const { finding } = doubt;
  const distanceOf = (section: Section): number => {
    if (section.path !== finding.path) return Number.MAX_SAFE_INTEGER;
    return overlaps(section, finding) ? 0 : Math.abs(section.start - finding.start);
  };
  // Of smaller pieces, those on both sides of the finding fit.
  const pieces = doubt.shown.flatMap((section) => (section.bytes > maxBytes ? section.cut(maxBytes / 2) : section));
  const nearest = pieces.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  const kept = new Set([...nearest.slice(0, 1), ...takeWithin(nearest, maxBytes, ({ bytes }) => bytes)]);
  const shown = pieces.filter((piece) => kept.has(piece));
  return { ...doubt, shown, code: [changeBlock(shown)] };
}

function pathsOf(doubts: readonly Doubt[]): string[] {
  return [...new Set(doubts.map(({ finding }) => finding.path))];
}

function batchesWithin(doubts: readonly Doubt[], maxBytes: number): Doubt[][] {
  const batches: Doubt[][] = [];
  let left = 0;
  for (const doubt of doubts) {
    const bytes = Buffer.byteLength(claimOf(doubt.finding));
    const last = batches.at(-1);
    if (last && last.length < MAX_FINDINGS && bytes <= left) last.push(doubt);
    else {
      batches.push([doubt]);
      left = maxBytes;
    }
    left -= bytes;
  }
  return batches;
}
