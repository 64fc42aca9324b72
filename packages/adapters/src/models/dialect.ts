import { type Complaint, isBadGeneration, isPromptTooLong } from "./complaint.js";
import { isTable } from "./extra-body.js";
import type { Body } from "./protocol.js";

/** The form of request that one model's server accepts, as far as this run has learnt. */
export interface Dialect {
  capField: "max_completion_tokens" | "max_tokens";
  /** The most output tokens that may be asked for. */
  capLimit?: number;
  format: "json_schema" | "json_object" | "none";
  /** Parameters not to send. The list only grows, so adapting always ends. */
  rejected: readonly string[];
}

/** Without these there is no request, no cap, or none of the routing and privacy rules that the user gave OpenRouter. */
const ESSENTIAL = new Set(["model", "messages", "system", "max_tokens", "max_completion_tokens", "provider"]);
/** These have a simpler form to try before they are left out. */
const STRUCTURAL = new Set(["response_format", "output_config"]);
const REFUSED =
  /unsupported|not support|n't support|unknown|unrecogni[sz]ed|unexpected|not (?:permitted|allowed|available|compatible|implemented)|unavailable|extra[ _](?:inputs|fields|forbidden)|deprecated|\binvalid\b|must be|instead/;
const TOO_HIGH = /too (?:large|high|big)|at most|maximum|exceed|less than|greater than|range|between|[<>]/;
const FORMAT =
  /response[_ ]format|json[_ ](?:schema|object|mode)|structured[ _-]output|output_(?:config\.)?format|output_config(?!\.)|grammar/;
const MIN_CAP = 256;

/** The next dialect to try after `body` drew this complaint, or undefined if it is not about a parameter. */
export function adapt(dialect: Dialect, body: Body, complaint: Complaint): Dialect | undefined {
  // llama.cpp and some gateways answer a parameter that they cannot handle with a server error.
  const refusal = complaint.status === 400 || complaint.status === 422;
  const disguised = [200, 500, 501].includes(complaint.status) && REFUSED.test(complaint.text);
  if (!(refusal || disguised) || isPromptTooLong(complaint) || isBadGeneration(complaint)) return undefined;
  return (
    adaptOption(dialect, body, complaint) ?? adaptCap(dialect, body, complaint) ?? adaptFormat(dialect, body, complaint)
  );
}

function adaptOption(dialect: Dialect, body: Body, complaint: Complaint): Dialect | undefined {
  const { text } = complaint;
  const without = (name: string): Dialect | undefined =>
    dialect.rejected.includes(name) ? undefined : { ...dialect, rejected: [...dialect.rejected, name] };

  if (isTable(body.thinking) && /thinking|budget_tokens/.test(text)) {
    return (body.thinking.type === "enabled" ? without("budget_tokens") : undefined) ?? without("thinking");
  }
  if (isTable(body.output_config) && body.output_config.effort && /\beffort\b/.test(text)) return without("effort");
  if ("reasoning_effort" in body && /reasoning.?effort|support (?:thinking|reasoning)/.test(text))
    return without("reasoning_effort");
  if (text.includes("cache_control") && JSON.stringify(body).includes('"cache_control":'))
    return without("cache_control");

  const name = Object.keys(body).find((key) => !ESSENTIAL.has(key) && !STRUCTURAL.has(key) && blames(complaint, key));
  return name === undefined ? undefined : without(name);
}

/** Names such as "store" and "user" are also plain words, so those must be set apart from the prose around them. */
function blames({ param, text }: Complaint, name: string): boolean {
  if (param === name) return true;
  if (!REFUSED.test(text) || !/^\w+$/.test(name)) return false;
  const marked = `['"\`]${name}\\\\?['"\`]|(?:parameters?|argument|field|property|supplied|support|body)[:.]? ?${name}\\b|\\b${name}(?::| is (?:not|un))`;
  return new RegExp(name.includes("_") ? `\\b${name}\\b` : marked, "i").test(text);
}

function adaptCap(dialect: Dialect, body: Body, { text, param }: Complaint): Dialect | undefined {
  const field = "max_tokens" in body ? "max_tokens" : "max_completion_tokens";
  const cap = Number(body[field]);
  if (!/max_?(?:completion_|output_?|new_)?tokens|(?:completion|output) tokens/.test(text)) return undefined;

  if (TOO_HIGH.test(text) && !/(?:unsupported|unknown) parameter|unrecogni[sz]ed|extra[ _]|instead of/.test(text)) {
    // Digits that belong to a name, such as a model's date, are no limit.
    const numbers = [...text.matchAll(/(?<![\w.-])(?:\d{1,3}(?:,\d{3})+|\d+)(?![\w-])/g)].map(([digits]) =>
      Number(digits.replaceAll(",", "")),
    );
    const stated = Math.max(0, ...numbers.filter((number) => number >= MIN_CAP && number < cap));
    const capLimit = stated ? stated - (text.includes("(exclusive)") ? 1 : 0) : Math.floor(cap / 2);
    return capLimit >= MIN_CAP ? { ...dialect, capLimit } : undefined;
  }

  const other = field === "max_tokens" ? "max_completion_tokens" : "max_tokens";
  const refused = param === field || REFUSED.test(text) || text.includes("required");
  if (!refused || field !== dialect.capField || dialect.rejected.includes(other)) return undefined;
  return { ...dialect, capField: other, rejected: [...dialect.rejected, field] };
}

function adaptFormat(dialect: Dialect, body: Body, { text }: Complaint): Dialect | undefined {
  if (dialect.format === "none" || !FORMAT.test(text)) return undefined;
  return { ...dialect, format: dialect.format === "json_schema" && "response_format" in body ? "json_object" : "none" };
}
