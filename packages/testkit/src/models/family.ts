import type { IncomingHttpHeaders } from "node:http";

// biome-ignore lint/suspicious/noExplicitAny: tests reach into request bodies freely, and a wrong guess fails the test.
export type Json = any;

/** One message, or one block of one. */
export interface MessageBlock {
  role: string;
  text: string;
  breakpoint: boolean;
}

export interface Tokens {
  /** The whole prompt, with what the cache read and wrote. */
  input: number;
  cached: number;
  written: number;
  output: number;
}

/** One provider family's side of the conversation. */
export interface ServedFamily {
  path: RegExp;
  key(headers: IncomingHttpHeaders): string | undefined;
  /** Why the real provider would answer 400, if it would. */
  objection(body: Json, headers: IncomingHttpHeaders): string | undefined;
  schemaName(body: Json): string | undefined;
  blocks(body: Json): MessageBlock[];
  /** Makes a prompt cache: a function that says how much of each prompt was read from it and written to it. */
  cache(): (blocks: readonly MessageBlock[], body: Json) => Pick<Tokens, "cached" | "written">;
  usage(tokens: Tokens): object;
  reply(parts: { model: string; content: unknown; finish?: string | null; usage: unknown }): object;
  /** The same reply as a stream. */
  events(reply: Json, body: Json): Json[];
  error(message: string, fields?: object): object;
}

/** Both providers leave shorter prompts uncached. */
export const MIN_CACHED_TOKENS = 1024;

export function countTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

export function blocksOf(role: string, content: Json): MessageBlock[] {
  const parts: Json[] = typeof content === "string" ? [{ text: content }] : (content ?? []);
  return parts.map((part) => ({ role, text: part.text ?? "", breakpoint: "cache_control" in part }));
}

export function halves(text: string): string[] {
  return [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
}
