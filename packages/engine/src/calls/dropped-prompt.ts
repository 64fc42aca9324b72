// Some servers cut a prompt to their window and answer all the same. Only their count of its tokens shows that.
import { mostTokensIn } from "../budget/token-count.js";
import type { Message } from "../ports.js";

/** Words, groups of digits, runs of punctuation and gaps. Tokenizers split a text so, and seldom join two of them. */
const PIECE = /[^\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+\n*|\s+/gu;
const FEWEST_TOKENS_PER_PIECE = 0.9;
/** What a gateway that has no tokenizer reckons with. */
const ESTIMATED_CHARACTERS = 4;
const IMPLAUSIBLE_CHARACTERS = 7;
/** A server may leave instructions that it has cached out of its count. */
const TOLERATED_TOKENS = 1_500;
/** A server keeps or reserves a few of its window's tokens. */
const EDGE_TOKENS = 8;
/** Of what a round added, at its fewest tokens. Code and instructions are not counted quite alike. */
const LEAST_GROWTH = 0.85;
const TOLERATED_GROWTH_TOKENS = 32;

/** A prompt, and what the server says that it read of it. */
interface CountedPrompt {
  messages: readonly Message[];
  tokens: number;
}

/** `before` is the same model's answer in the last round. A count that is "doubtful" is to be tested by asking again. */
export function judgeCount(
  prompt: CountedPrompt,
  window: number,
  before?: { messages: readonly Message[]; tokens?: number; items: readonly unknown[] },
): "cut" | "doubtful" | "whole" {
  const earlier = before?.tokens === undefined ? undefined : { ...before, tokens: before.tokens };
  if (droppedMuchOfPrompt(prompt) || (earlier && failedToGrow(earlier, prompt))) return "cut";
  // The test costs a call, which is worth it only if this round could take a claim back.
  const mayHaveLost = !Number.isFinite(window) && earlier?.items.length && mayLackQuestion(earlier, prompt);
  return mayHaveLost || mayBeCut(prompt, window) ? "doubtful" : "whole";
}

/**
 * The count must be below what any tokenizer gives. Since a server may only estimate, it must also be far below an
 * estimate, or be below one and lie where a cut to a window, or to half of one, would leave it.
 */
export function droppedMuchOfPrompt({ messages, tokens }: CountedPrompt): boolean {
  const text = squashed(messages);
  const shortfall = text.length / ESTIMATED_CHARACTERS - tokens;
  const isFarShort = shortfall > TOLERATED_TOKENS && text.length > tokens * IMPLAUSIBLE_CHARACTERS;
  if (!isFarShort && !(shortfall > 0 && windowShownBy(tokens) !== undefined)) return false;
  return tokens < tokenizedAtLeast(text);
}

/** The count is just a window's size, and the prompt may be longer. An honest count can land there too. */
function mayBeCut({ messages, tokens }: CountedPrompt, knownWindow: number): boolean {
  // Prompts are fitted well inside a window that is known.
  if (Math.abs(tokens - knownWindow) <= EDGE_TOKENS) return true;
  // Each count that is doubted costs a call, so only the commonest sizes are given an edge.
  const isSize = windowShownBy(tokens) === tokens || (tokens + EDGE_TOKENS / 2) % 2_048 <= EDGE_TOKENS / 2;
  return isSize && tokens > 2_000 && mostTokensIn(messages) > tokens;
}

/** Whether a round's count grew by less than its last message, as when a server drops earlier ones to make room. */
export function failedToGrow(before: CountedPrompt, round: CountedPrompt): boolean {
  // A server that counts low does so in both rounds. A model's own reply is left out, as templates strip its thinking.
  const scale = Math.min(1, before.tokens / fewestTokensIn(before.messages));
  const leastGrowth = fewestTokensIn(round.messages.slice(-1)) * scale * LEAST_GROWTH - TOLERATED_GROWTH_TOKENS;
  return round.tokens - before.tokens < leastGrowth && round.tokens < mostTokensIn(round.messages);
}

/**
 * Whether a round's count is short of what the round before lets one expect, by half of the first question or more. Beside
 * a large attachment, a small diff is within the error of any estimate, so this is a reason to test and no proof.
 */
function mayLackQuestion(before: CountedPrompt, round: CountedPrompt): boolean {
  const question = before.messages.filter(({ role }) => role === "user").slice(0, 1);
  const excessBy = (sizeOf: (text: string) => number): number => {
    const size = (messages: readonly Message[]): number => sizeOf(messages.map(({ text }) => text).join("\n"));
    const read = (size(before.messages) * round.tokens) / before.tokens;
    return (read - size(round.messages)) / size(question);
  };
  const byLength = excessBy(({ length }) => length);
  // A count that fits the text's length is a gateway's estimate of all of it.
  return Math.abs(byLength) > 0.5 && Math.min(byLength, excessBy(tokenizedAtLeast)) < -0.5;
}

/** Windows, and their halves, come in multiples of 1,024 tokens, unless a person typed a round number. */
export function windowShownBy(tokens: number): number | undefined {
  if (tokens > 1_000 && tokens % 1_000 === 0) return tokens;
  const window = Math.round(tokens / 1_024) * 1_024;
  return window > 0 && Math.abs(tokens - window) <= EDGE_TOKENS ? window : undefined;
}

function fewestTokensIn(messages: readonly Message[]): number {
  const text = squashed(messages);
  return Math.min(text.length / ESTIMATED_CHARACTERS, tokenizedAtLeast(text));
}

function tokenizedAtLeast(text: string): number {
  return (text.match(PIECE)?.length ?? 0) * FEWEST_TOKENS_PER_PIECE;
}

/** A run of one character, as in indentation or a ruler, can be a single token. */
function squashed(messages: readonly Message[]): string {
  return messages
    .map(({ text }) => text)
    .join("\n")
    .replace(/(.)\1{1,63}/g, "$1");
}
