import type { StoredFinding } from "@demur/marker";
import type { RulingPass } from "../../calls/pass.js";
import { claimOf } from "../../excerpts/notation.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import type { PromptSources } from "../prompt-sources.js";
import { claimsBlock, VERIFY_INSTRUCTIONS } from "./prompt.js";
import { VERIFY_RESULTS, type VerifyResult } from "./reply.js";
import type { Doubt } from "./rulings.js";

const MAX_FINDINGS = 25;

/** One pass for the findings that came from the same code, which it is given too. */
export function planVerification(
  doubts: readonly Doubt[],
  { briefing, allowance }: Pick<PromptSources, "briefing" | "allowance">,
): RulingPass<VerifyResult>[] {
  const byCode = new Map<string, Doubt[]>();
  for (const doubt of doubts) {
    const code = paragraphs(...doubt.code);
    byCode.set(code, [...(byCode.get(code) ?? []), doubt]);
  }
  return [...byCode].flatMap(([code, group]) => {
    const context = paragraphs(briefing.opening(pathsOf(group)), code);
    const room = allowance.prompt - Buffer.byteLength(VERIFY_INSTRUCTIONS + context);
    return batchesWithin(group, room).map((batch) => ({
      name: "verify",
      tier: "deep",
      instructions: VERIFY_INSTRUCTIONS,
      shape: VERIFY_RESULTS,
      findings: batch.map(({ finding }): StoredFinding => finding),
      paths: pathsOf(batch),
      prompt: paragraphs(context, claimsBlock(batch.map(({ finding }) => finding))),
    }));
  });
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
