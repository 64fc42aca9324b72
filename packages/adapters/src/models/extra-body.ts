import type { Dialect } from "./dialect.js";
import type { Body } from "./protocol.js";

/** With these, settings could swap the prompt or the priced model, or buy several replies for one reservation. */
const RESERVED = new Set(["model", "messages", "system", "stream", "stream_options", "n", "best_of"]);
const CAP_FIELDS = ["max_completion_tokens", "max_tokens"] as const;
/** Other servers' names for the output cap, which win over the standard ones there. */
const CAP_ALIASES = new Set(["max_output_tokens", "max_new_tokens", "n_predict", "num_predict"]);

/** Tables merge key by key; any other value is replaced. */
export function merge(base: Body, extra: Body): Body {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(extra)) {
    const old = merged.get(key);
    merged.set(key, isTable(old) && isTable(value) ? merge(old, value) : value);
  }
  return Object.fromEntries(merged);
}

/** What `extra_body` says about the cap and the reply's format only chooses where adapting starts. */
export function preferredDialect(dialect: Dialect, extra: Body): Dialect {
  const capField = CAP_FIELDS.find((field) => field in extra);
  const limits = [...CAP_FIELDS, ...CAP_ALIASES].map((field) => extra[field]).filter(isCount);
  const format = isTable(extra.response_format) ? extra.response_format.type : undefined;
  return {
    ...dialect,
    ...(capField && { capField }),
    ...(limits.length > 0 && { capLimit: Math.min(...limits) }),
    ...(format === "json_object" && { format }),
    ...(format === "text" && { format: "none" }),
  };
}

/** The body to send: `extra_body` laid over ours, less what the server has refused. */
export function finalBody(body: Body, extra: Body, dialect: Dialect, cap: number): Body {
  const allowed = Object.entries(extra)
    .filter(([key]) => !RESERVED.has(key) && key !== "response_format" && !CAP_FIELDS.some((field) => field === key))
    .map(([key, value]) => [key, CAP_ALIASES.has(key) ? cap : value]);
  const entries = Object.entries(merge(body, Object.fromEntries(allowed)));
  return Object.fromEntries(entries.filter(([key, value]) => value !== undefined && !dialect.rejected.includes(key)));
}

export function isTable(value: unknown): value is Body {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) > 0;
}
