import { merge, type RequestBody } from "./body.js";
import type { RequestForm } from "./family.js";

export const CAP_FIELDS = ["max_completion_tokens", "max_tokens"];
/** Other servers' names for the output cap, which win over the standard ones there. */
const CAP_ALIASES = ["max_output_tokens", "max_new_tokens", "n_predict", "num_predict"];
/** With these, settings could swap the priced model, lift the cap, or buy several replies for one reservation. */
const RESERVED = ["model", "stream", "stream_options", "n", "best_of", ...CAP_FIELDS];

/** `extra_body` may lower the cap, under any of its names. */
export function capIn(extra: RequestBody): number {
  const caps = [...CAP_FIELDS, ...CAP_ALIASES].map((field) => extra[field]);
  return Math.min(...caps.filter((cap): cap is number => Number.isInteger(cap) && Number(cap) > 0));
}

export function withExtra(body: RequestBody, { extra, cap }: RequestForm, reserved: readonly string[]): RequestBody {
  const allowed = Object.entries(extra)
    .filter(([key]) => !RESERVED.includes(key) && !reserved.includes(key))
    .map(([key, value]) => [key, CAP_ALIASES.includes(key) ? cap : value]);
  return merge(body, Object.fromEntries(allowed));
}
