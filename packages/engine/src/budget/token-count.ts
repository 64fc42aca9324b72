import type { Message } from "../ports.js";

/** Letters and digits too many to be a word, a word or a syllable of a name, a run of blanks, or any other character. */
const PIECE = /[A-Za-z\d]{24,}| ?[A-Z]?[a-z]+| ?[A-Z]+(?![a-z])| +|[\s\S]/y;
const LONGEST_WORD = 23;
const LETTERS_PER_TOKEN = 4;
const CAPITALS_PER_TOKEN = 1.5;
const BLANKS_PER_TOKEN = 4;
/** Code runs at three to four bytes a token, and some servers reckon by that alone. */
export const BYTES_PER_TOKEN = 3;
/** What a chat template puts around each message. */
const FRAMING_TOKENS = 12;

/**
 * About the most tokens that a tokenizer makes of `messages`. Bytes alone will not do: local models take a token for
 * each digit, and small ones for each byte outside ASCII.
 */
export function mostTokensIn(messages: readonly Message[]): number {
  const tokens = messages.reduce((sum, message) => sum + FRAMING_TOKENS + tokensOf(message), 0);
  const bytes = messages.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  return Math.ceil(Math.max(tokens, bytes / BYTES_PER_TOKEN));
}

/** One message is weighed for the window, for each model's price, and again in every round. */
const counted = new WeakMap<Message, number>();

function tokensOf(message: Message): number {
  const { text } = message;
  let tokens = counted.get(message);
  if (tokens !== undefined) return tokens;
  tokens = Buffer.byteLength(text) - text.length;
  // A match for each piece would be a hundred times the text in garbage.
  for (let start = 0; PIECE.test(text); start = PIECE.lastIndex) tokens += tokensInPiece(text, start, PIECE.lastIndex);
  counted.set(message, tokens);
  return tokens;
}

function tokensInPiece(text: string, start: number, end: number): number {
  const length = end - start;
  const last = text.charAt(end - 1);
  if (length === 1) return 1;
  if (last === " ") return Math.ceil(length / BLANKS_PER_TOKEN);
  const isSpaced = text[start] === " ";
  if (!isSpaced && length > LONGEST_WORD) return length;
  return Math.max(1, (length - Number(isSpaced)) / (last >= "a" ? LETTERS_PER_TOKEN : CAPITALS_PER_TOKEN));
}
