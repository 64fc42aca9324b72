import type { PassSpend } from "@demur/marker";
import type { Outcome } from "./pass.js";

/** The passes that used anything, and what they cost together. */
export function spendOf(outcomes: readonly Outcome<unknown>[]): { runUsd: number; passes: PassSpend[] } {
  const passes = outcomes.map(({ spend }) => spend).filter(({ inputTokens, usd }) => inputTokens > 0 || usd > 0);
  return { runUsd: passes.reduce((sum, { usd }) => sum + usd, 0), passes };
}
