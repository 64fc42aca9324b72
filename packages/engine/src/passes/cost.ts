import type { ModelRequest, Price, Usage } from "../ports.js";

/** Role markers and whatever a provider adds to enforce the schema. */
const FRAMING_TOKENS = 200;

export function costOf(price: Price, usage: Usage): number {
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
 * twice as badly as code does. `extraTokens` allows for later rounds.
 */
export function worstUsage(request: ModelRequest, price: Price, extraTokens = 0): Usage {
  const text = textOf(request) + JSON.stringify(request.schema);
  // Text outside ASCII can take a token for every byte.
  const inputTokens = Math.ceil(text.length / 2 + (Buffer.byteLength(text) - text.length) * 1.25);
  const total = inputTokens + FRAMING_TOKENS + extraTokens;
  const cacheWriteTokens = price.cacheWrite > price.input ? total : 0;
  return { inputTokens: total, cachedTokens: 0, cacheWriteTokens, outputTokens: request.maxTokens };
}

/** For `--dry-run`: four bytes a token, and a reply with a little reasoning and a finding or two. */
export function likelyUsage(request: ModelRequest): Usage {
  const inputTokens = Math.ceil(Buffer.byteLength(textOf(request)) / 4) + FRAMING_TOKENS;
  return { inputTokens, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: Math.min(request.maxTokens, 1_000) };
}

/** Some servers cut a prompt to their window without a word. Far fewer tokens than any tokenizer gives shows it. */
export function droppedMostOfPrompt(request: ModelRequest, usage: Usage): boolean {
  const fallsShortOf = ({ length }: string): boolean =>
    usage.inputTokens < (length / 4) * 0.45 && length / 4 - usage.inputTokens > 1_500;
  const text = textOf(request);
  // A run of one character, as in indentation or a ruler, can be a single token. Few prompts need that closer look.
  return fallsShortOf(text) && fallsShortOf(text.replace(/(.)\1{1,63}/g, "$1"));
}

function textOf({ messages }: ModelRequest): string {
  return messages.map(({ text }) => text).join("\n");
}
