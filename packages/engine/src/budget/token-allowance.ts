import { DemurError } from "../errors.js";
import type { Model, ModelRequest } from "../ports.js";

/** How many bytes each part of a prompt may take, and how many tokens the reply. */
export interface TokenAllowance {
  prompt: number;
  cluster: number;
  /** All the code of a recheck, which may have to hold what several passes named. */
  recheck: number;
  guidelines: number;
  description: number;
  known: number;
  otherFiles: number;
  replyTokens: number;
}

/** Code runs at three to four bytes a token. The low end keeps a prompt inside its window. */
const BYTES_PER_TOKEN = 3;
const INSTRUCTION_BYTES = 6_500;
const LEAST_USEFUL_BYTES = 2_000;

/** Sized for the smaller window, since any pass may step down to the triage model. */
export function allowanceFor(models: readonly Pick<Model, "contextWindow">[], maxTokens: number): TokenAllowance {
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
    recheck: share(0.75, 150_000),
    guidelines: share(0.15, 16_000),
    description: share(0.07, 4_000),
    known: share(0.1, 16_000),
    otherFiles: share(0.03, 2_500),
    replyTokens,
  };
}

export function bytesIn(messages: ModelRequest["messages"]): number {
  return messages.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
}

/** Twice the request's cap, as far as the model's window has room beside the prompt. */
export function doubledCap(
  { messages, maxTokens }: Pick<ModelRequest, "messages" | "maxTokens">,
  { contextWindow = Number.POSITIVE_INFINITY }: Pick<Model, "contextWindow">,
): number {
  const room = contextWindow - Math.ceil(bytesIn(messages) / BYTES_PER_TOKEN);
  return Math.max(maxTokens, Math.min(2 * maxTokens, room));
}
