import type { ModelRequest } from "../ports.js";
import { BYTES_PER_TOKEN, mostTokensIn } from "./token-count.js";

/** How many bytes each part of a prompt may take. */
export interface TokenAllowance {
  prompt: number;
  cluster: number;
  /** All the code of a recheck, which may have to hold what several passes named. */
  recheck: number;
  guidelines: number;
  description: number;
  /** For the description and the issues that it closes, together. */
  intent: number;
  known: number;
  otherFiles: number;
}

/** In tokens. A smaller one has next to no room beside the instructions. */
export const LEAST_WINDOW = 4_096;
export const FULL_CLUSTER_BYTES = 50_000;
/** In less than this, a heading leaves no room for a line of code. */
export const LEAST_CLUSTER_BYTES = 400;
/** A refused prompt with less code than this is not too long for any server, so cutting it further would gain little. */
export const LEAST_HALVED_BYTES = 3_000;
const INSTRUCTION_BYTES = 6_500;

/** The output cap that leaves most of a window to the prompt. A window that is not known is infinite. */
export function replyTokensIn(window: number, maxTokens: number): number {
  return maxTokens <= window / 2 ? maxTokens : Math.floor(window / 4);
}

export function allowanceFor(window: number, maxTokens: number): TokenAllowance {
  const prompt = (window - replyTokensIn(window, maxTokens)) * BYTES_PER_TOKEN;
  const free = Math.max(0, prompt - INSTRUCTION_BYTES);
  const share = (fraction: number, most: number): number => Math.min(most, Math.floor(free * fraction));
  return {
    prompt,
    cluster: share(0.65, FULL_CLUSTER_BYTES),
    recheck: share(0.75, 150_000),
    guidelines: share(0.15, 16_000),
    description: share(0.07, 4_000),
    intent: share(0.07, 8_000),
    known: share(0.1, 16_000),
    otherFiles: share(0.03, 2_500),
  };
}

/** For text that takes more tokens than code does. */
export function shrunk(allowance: TokenAllowance, factor: number): TokenAllowance {
  const parts = Object.entries(allowance).map(([part, bytes]) => [part, Math.floor(bytes * factor)]);
  return Object.fromEntries(parts);
}

/** Whether a window holds the prompt and the longest reply. */
export function fitsIn(window: number, { messages, maxTokens }: ModelRequest): boolean {
  return !Number.isFinite(window) || mostTokensIn(messages) + maxTokens <= window;
}

/** Twice the request's cap, as far as the window has room beside the prompt. */
export function doubledCap({ messages, maxTokens }: ModelRequest, window: number): number {
  return Math.max(maxTokens, Math.min(2 * maxTokens, window - mostTokensIn(messages)));
}
