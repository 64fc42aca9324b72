import { DemurError } from "../errors.js";
import type { Model } from "../ports.js";

/** How many bytes each part of a prompt may take, and how many tokens the reply. */
export interface Room {
  prompt: number;
  cluster: number;
  guidelines: number;
  description: number;
  known: number;
  replyTokens: number;
}

/** Code runs at three to four bytes a token. The low end keeps a prompt inside its window. */
const BYTES_PER_TOKEN = 3;
const INSTRUCTION_BYTES = 5_000;
const LEAST_USEFUL_BYTES = 2_000;

/** Sized for the smaller window, since any pass may step down to the triage model. */
export function roomFor(models: readonly Model[], maxTokens: number): Room {
  const window = Math.min(...models.map(({ contextWindow }) => contextWindow ?? Number.POSITIVE_INFINITY));
  const replyTokens = maxTokens <= window / 2 ? maxTokens : Math.floor(window / 4);
  const prompt = (window - replyTokens) * BYTES_PER_TOKEN;
  const free = prompt - INSTRUCTION_BYTES;
  if (free < LEAST_USEFUL_BYTES) {
    throw new DemurError(
      `A context_window of ${window} tokens leaves no room for code, so nothing was reviewed.\n` +
        "Use a model with a window of at least 4096 tokens.",
    );
  }
  const share = (fraction: number, most: number): number => Math.min(most, Math.floor(free * fraction));
  return {
    prompt,
    cluster: share(0.65, 50_000),
    guidelines: share(0.15, 16_000),
    description: share(0.07, 4_000),
    known: share(0.1, 16_000),
    replyTokens,
  };
}
