import type { ModelRequest, Price } from "../ports.js";
import { DEFAULT_MAX_TOKENS, type Settings } from "../settings/schema.js";
import { worstUsdOf } from "./cost.js";

/** Below this, a model that thinks has too little left for its answer. */
const LEAST_CAP = 8_000;

type CapSettings = Pick<Settings, "limits" | "wroteMaxTokens">;

/** A cap that the settings did not set may be raised for a long reply, and lowered for a short budget. */
export function isCapOurs({ limits, wroteMaxTokens }: CapSettings): boolean {
  return limits.max_tokens === DEFAULT_MAX_TOKENS && !wroteMaxTokens;
}

export function leastCapOf({ maxTokens }: ModelRequest, settings: CapSettings): number {
  return isCapOurs(settings) ? Math.min(maxTokens, LEAST_CAP) : maxTokens;
}

/** The worst case at the request's own cap and at `leastCap`, and the request at the highest cap that a sum pays for. */
export function pricingOf(
  request: ModelRequest,
  price: Price,
  leastCap: number,
): { mostUsd: number; leastUsd: number; paidBy(usd: number): ModelRequest } {
  const mostUsd = worstUsdOf(request, price);
  const paidBy = (usd: number): ModelRequest => {
    const unpaidTokens = usd < mostUsd ? Math.ceil(((mostUsd - usd) * 1e6) / price.output) : 0;
    return { ...request, maxTokens: Math.max(leastCap, request.maxTokens - unpaidTokens) };
  };
  return { mostUsd, leastUsd: worstUsdOf({ ...request, maxTokens: leastCap }, price), paidBy };
}
