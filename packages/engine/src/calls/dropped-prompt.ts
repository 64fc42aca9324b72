import type { Message } from "../ports.js";

/** Words, groups of digits, runs of punctuation and gaps. Tokenizers split a text so, and seldom join two of them. */
const PIECE = /[^\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+\n*|\s+/gu;
const FEWEST_TOKENS_PER_PIECE = 0.9;
/** What a gateway that has no tokenizer reckons with. */
const ESTIMATED_CHARACTERS = 4;
const IMPLAUSIBLE_CHARACTERS = 7;
/** A server may leave instructions that it has cached out of its count. */
const TOLERATED_TOKENS = 1_500;

/**
 * Some servers cut a prompt to their window, or to half of it, and only their count of its tokens shows that. The count
 * must be below what any tokenizer gives. Since a server may only estimate, it must also be far below an estimate, or
 * be below one and lie where such a cut would leave it.
 */
export function droppedMuchOfPrompt(messages: readonly Message[], reportedTokens: number): boolean {
  // A run of one character, as in indentation or a ruler, can be a single token.
  const text = messages
    .map((message) => message.text)
    .join("\n")
    .replace(/(.)\1{1,63}/g, "$1");
  const shortfall = text.length / ESTIMATED_CHARACTERS - reportedTokens;
  const isFarShort = shortfall > TOLERATED_TOKENS && text.length > reportedTokens * IMPLAUSIBLE_CHARACTERS;
  if (!isFarShort && !(shortfall > 0 && isAtWindowEdge(reportedTokens))) return false;
  return reportedTokens < (text.match(PIECE)?.length ?? 0) * FEWEST_TOKENS_PER_PIECE;
}

/** Windows come in multiples of 2,048 tokens, and a server keeps or reserves a few of them. */
function isAtWindowEdge(tokens: number): boolean {
  return tokens > 1_000 && (tokens + 8) % 1_024 <= 16;
}
