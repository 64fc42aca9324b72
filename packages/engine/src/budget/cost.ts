import type { ModelRequest, Price, Usage } from "../ports.js";
import { mostTokensIn } from "./token-count.js";

export const MAX_ATTEMPTS = 4;
const LONG_ANSWER_TOKENS = 4_000;
/** Role markers and whatever a provider adds to enforce the schema. */
const FRAMING_TOKENS = 200;

export function costOf(price: Price, usage: Usage): number {
  if (usage.usd !== undefined) return usage.usd;
  const uncached = Math.max(0, usage.inputTokens - usage.cachedTokens - usage.cacheWriteTokens);
  const perMillion =
    uncached * price.input +
    usage.cachedTokens * price.cachedInput +
    usage.cacheWriteTokens * price.cacheWrite +
    usage.outputTokens * price.output;
  return perMillion / 1e6;
}

/**
 * What a call reserves, and is charged when no usage comes back: the longest reply, and a prompt that tokenizes about
 * twice as badly as code does, or worse if it is dense. `extraTokens` allows for later rounds.
 */
export function worstUsage(request: ModelRequest, price: Price, extraTokens = 0): Usage {
  const text = textOf(request) + JSON.stringify(request.schema);
  // Text outside ASCII can take a token for every byte.
  const usual = Math.ceil(text.length / 2 + (Buffer.byteLength(text) - text.length) * 1.25);
  const total = Math.max(usual, mostTokensIn(request.messages)) + FRAMING_TOKENS + extraTokens;
  const cacheWriteTokens = price.cacheWrite > price.input ? total : 0;
  return { inputTokens: total, cachedTokens: 0, cacheWriteTokens, outputTokens: request.maxTokens };
}

export function worstUsdOf(request: ModelRequest, price: Price, extraTokens = 0): number {
  return costOf(price, worstUsage(request, price, extraTokens));
}

/** For `--dry-run`: four bytes a token, and a reply with a little reasoning and a finding or two. */
export function likelyUsage(request: ModelRequest): Usage {
  const inputTokens = Math.ceil(Buffer.byteLength(textOf(request)) / 4) + FRAMING_TOKENS;
  return { inputTokens, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: Math.min(request.maxTokens, 1_000) };
}

/**
 * What is kept for a pass while later ones run beside it: enough for each of its calls at its worst, or for every retry
 * of one with replies of the usual length. Keeping enough for every retry at its worst would take most of a default
 * budget for one pass, and the passes would run one by one.
 */
export function earmarkFor(
  request: ModelRequest,
  price: Price,
  rounds: { maxRounds: number; maxBytes: number },
): number {
  const { maxRounds, maxBytes } = rounds;
  const first = worstUsage(request, price);
  // Each round adds the reply before it, which leaves out the thinking, and the rounds together add the excerpts.
  const added = maxRounds === 0 ? 0 : maxRounds * Math.min(request.maxTokens, LONG_ANSWER_TOKENS) + maxBytes / 2;
  const last = worstUsdOf(request, price, added);
  const usual = costOf(price, { ...first, outputTokens: likelyUsage(request).outputTokens });
  return last + Math.max(maxRounds * last, (MAX_ATTEMPTS - 1 + maxRounds) * usual);
}

function textOf({ messages }: ModelRequest): string {
  return messages.map(({ text }) => text).join("\n");
}
