import type { ModelRequest, Price } from "../ports.js";
import { DEFAULT_MAX_TOKENS, type Settings } from "../settings/schema.js";
import { costOf, worstUsage } from "./cost.js";

/** Below this, a model that thinks has too little left for its answer. */
const LEAST_CAP = 8_000;

export type CapSettings = Pick<Settings, "limits" | "wroteMaxTokens">;

/** A cap that the settings did not set may be raised for a long reply, and lowered for a short budget. */
export function isCapOurs({ limits, wroteMaxTokens }: CapSettings): boolean {
  return limits.max_tokens === DEFAULT_MAX_TOKENS && !wroteMaxTokens;
}

export function leastCapOf({ maxTokens }: ModelRequest, settings: CapSettings): number {
  return isCapOurs(settings) ? Math.min(maxTokens, LEAST_CAP) : maxTokens;
}

export function worstUsdAt(maxTokens: number, request: ModelRequest, price: Price): number {
  return costOf(price, worstUsage({ ...request, maxTokens }, price));
}

/** The highest cap, from `least` to the request's own, at which `usd` pays for the worst case. */
export function capPaidBy(usd: number, request: ModelRequest, price: Price, least: number): number {
  const missingUsd = worstUsdAt(request.maxTokens, request, price) - usd;
  return missingUsd > 0
    ? Math.max(least, request.maxTokens - Math.ceil((missingUsd * 1e6) / price.output))
    : request.maxTokens;
}
