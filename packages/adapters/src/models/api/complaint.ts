import { isTable } from "./body.js";

/** What a server said was wrong, in whichever shape it chose to say it. */
export interface Complaint {
  status: number;
  message: string;
  /** The error's code, type and parameter, then its message, in lower case: what rules are matched against. */
  text: string;
  /** The parameter at fault, where the server gives it a field of its own. */
  param?: string;
  /** How long the body says to wait. A stream has no other place for it. */
  retryAfterMs?: number;
}

/** Bounds the work of every pattern that is tried on a server's words. */
const MAX_TEXT_LENGTH = 2000;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };
export const REFUSED =
  /unsupported|not support|n't support|unknown|unrecogni[sz]ed|unexpected|not (?:permitted|allowed|available|compatible|implemented)|unavailable|extra[ _](?:inputs|fields|forbidden)|deprecated|\binvalid\b|must be|instead/;
const CONTENT_REFUSED =
  /content[ _]?(?:filter|policy|management|exists risk)|responsibleai|invalid_prompt|(?:usage|cyber|safety)[ _]polic|flagged|moderation|guardrail|prohibited[ _]content|data_?inspection_?failed|(?:prompt|response) was blocked/;

export function complaintOf(status: number, json: unknown, raw: string): Complaint {
  const body = Array.isArray(json) ? json[0] : json;
  const error = errorIn(body) ?? body;
  const fields = isTable(error) ? error : {};
  // A gateway's own message may be no more than "Provider returned error", with the real one beside it.
  const upstream = isTable(fields.metadata) ? fields.metadata.raw : undefined;
  const said = [typeof error === "string" ? error : (fields.message ?? fields.detail), upstream].flatMap(wording);
  const message = (said.length > 0 ? said.join(" ") : raw).trim();
  const inner = isTable(fields.innererror) ? fields.innererror.code : undefined;
  const labels = [fields.code, inner, fields.type, fields.status, fields.param].filter(
    (label) => typeof label === "string",
  );
  const text = `${labels.join(" ")} ${message}`.slice(0, MAX_TEXT_LENGTH).toLowerCase();
  return {
    status: status < 300 ? (impliedStatus(fields.code, text) ?? status) : status,
    message,
    text,
    param: typeof fields.param === "string" ? fields.param : undefined,
    retryAfterMs: retryDelayIn(fields.details) ?? waitIn(text),
  };
}

/** An error that comes after status 200 may still tell which status it should have had. */
function impliedStatus(code: unknown, text: string): number | undefined {
  if (/^[45]\d\d$/.test(String(code))) return Number(code);
  if (/rate.?limit|too.many.requests|resource_exhausted|throttl/.test(text)) return 429;
  return /overloaded|slow_down|service.?unavailable|at capacity/.test(text) ? 529 : undefined;
}

/** "try again in 11.054s", "retry in 1m30s", "retry after 20 seconds". */
function waitIn(text: string): number | undefined {
  const [, after = ""] = text.split(/(?:try again|retry) (?:in|after) /);
  const parts = [...after.matchAll(/(\d+(?:\.\d+)?) ?(ms|milli|s|m|h)[a-z]*/gy)];
  const waits = parts.map(([, amount, unit = ""]) => Number(amount) * (UNIT_MS[unit] ?? 1));
  return waits.length > 0 ? Math.round(waits.reduce((sum, wait) => sum + wait)) : undefined;
}

function retryDelayIn(details: unknown): number | undefined {
  const delay = (Array.isArray(details) ? details : []).filter(isTable).find((entry) => entry.retryDelay)?.retryDelay;
  return /^\d+(?:\.\d+)?s$/.test(String(delay)) ? Math.ceil(Number.parseFloat(String(delay)) * 1000) : undefined;
}

/** The error that a body or an event holds: at its top, in its first choice, or in the response that it ends. */
export function errorIn(json: unknown): unknown {
  if (!isTable(json)) return undefined;
  const choice: unknown = Array.isArray(json.choices) ? json.choices[0] : undefined;
  return [json, choice, json.response].filter(isTable).find(({ error }) => error)?.error;
}

/** Servers that validate with pydantic send a list of places and messages, each beside a copy of the input. */
function wording(value: unknown): string[] {
  if (typeof value === "string") return [value];
  const items: unknown = isTable(value) ? value.detail : value;
  if (!Array.isArray(items)) return [];
  return items.filter(isTable).map(({ loc, msg }) => {
    const place = Array.isArray(loc) ? loc.filter((part) => typeof part === "string").join(".") : "";
    return `${place}: ${typeof msg === "string" ? msg : "invalid"}`;
  });
}

/** Names such as "store" and "user" are also plain words, so those must be set apart from the prose around them. */
export function blames({ param, text }: Complaint, name: string): boolean {
  if (param === name) return true;
  if (!REFUSED.test(text) || !/^\w+$/.test(name)) return false;
  const marked = `['"\`]${name}\\\\?['"\`]|(?:parameters?|argument|field|property|supplied|support|body)[:.]? ?${name}\\b|\\b${name}(?::| is (?:not|un))`;
  return new RegExp(name.includes("_") ? `\\b${name}\\b` : marked, "i").test(text);
}

export function isPromptTooLong({ status, text }: Complaint): boolean {
  return (
    status === 413 ||
    /context[ _]?(?:length|size|window|limit)|(?:prompt|input) (?:is )?too long|maximum prompt length|request[ _]too[ _]large|input token count/.test(
      text,
    )
  );
}

/** A filter, a moderator or a firewall declined what this request holds. Other requests may pass. */
export function isContentRefused({ status, text }: Complaint): boolean {
  if (status === 401 || status === 429 || status >= 500) return false;
  const isFirewall = /<html|<!doctype|firewall|\bwaf\b|error code: 10\d\d|request (?:was |has been )?blocked/;
  return CONTENT_REFUSED.test(text) || ((status === 403 || status === 406) && isFirewall.test(text));
}

/**
 * The model ran, and the server then choked on what it wrote. Such an error quotes that output, whose words must not
 * be taken for the server's own.
 */
export function isBadGeneration({ text }: Complaint): boolean {
  return /failed to parse input at pos|json_validate_failed/.test(text);
}
