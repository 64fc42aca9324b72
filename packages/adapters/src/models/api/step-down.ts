import type { RequestBody } from "./body.js";
import { blames, type Complaint, isBadGeneration, isContentRefused, isPromptTooLong, REFUSED } from "./complaint.js";
import type { Family, LastingStepDown, Refusal, RequestForm } from "./family.js";

export const SCHEMA_IN_PROMPT = "the schema in the prompt";
const PLAIN = "a request without streaming";
const READABLE = "to send a readable stream";
/** Proxies close a connection that stays silent for minutes, as one does while a model writes more than this. */
const LONGEST_PLAIN_REPLY = 16_000;
const SAMPLING = ["temperature", "top_p", "top_k"];
const NEARER_EFFORT: Record<string, string> = { none: "low", minimal: "low", xhigh: "high", max: "high" };
const MIN_CAP = 256;
/** Leaves a model with a small window room for the prompt, and still some to think. */
const MODEST_CAP = 8192;

/** How else the request can be put, if that might help. */
export function nextStep(family: Family, refusal: Refusal): LastingStepDown | undefined {
  if (!mayBeAboutParameter(refusal.complaint)) return makeRoomForPrompt(refusal) ?? family.reroute?.(refusal);
  return (
    dropSampling(refusal) ??
    switchStreaming(refusal) ??
    leaveOut(refusal, ["model", "stream", ...family.reserved, ...family.managed]) ??
    family.stepDown(refusal) ??
    lowerCap(refusal)
  );
}

/** llama.cpp and some gateways answer a parameter that they cannot handle with a server error. */
function mayBeAboutParameter(complaint: Complaint): boolean {
  const { status, text } = complaint;
  const refusal = status === 400 || status === 422 || ([200, 500, 501].includes(status) && REFUSED.test(text));
  return refusal && !isPromptTooLong(complaint) && !isContentRefused(complaint) && !isBadGeneration(complaint);
}

/** A stream without `stream_options` reports no usage, so a server that refuses those gets one only if it insists. */
export function shouldStream(cap: number, refused: ReadonlySet<string>): boolean {
  if (refused.has("stream")) return false;
  return refused.has(PLAIN) || (cap > LONGEST_PLAIN_REPLY && !refused.has("stream_options") && !refused.has(READABLE));
}

function switchStreaming({ body, complaint, refused }: Refusal): LastingStepDown | undefined {
  const { text } = complaint;
  if (body.stream_options && /stream_options|include_usage/.test(text)) return { refused: "stream_options" };
  if (!/\bstream(?:s|ing)?\b/.test(text) || refused.has("stream")) return undefined;
  return body.stream ? { refused: "stream" } : { refused: PLAIN, instead: "a streamed one", undoes: [READABLE] };
}

/** After a stream that could not be read. A server that only streams has no other form to offer. */
export function stopStreaming({ stream, refused }: RequestForm): LastingStepDown | undefined {
  return stream && !refused.has(PLAIN) ? { refused: READABLE, instead: PLAIN } : undefined;
}

export function samplingIn(body: RequestBody): string[] {
  return SAMPLING.filter((name) => name in body);
}

/** Such a complaint often names the reasoning too, which is worth more. */
function dropSampling({ body, complaint }: Refusal): LastingStepDown | undefined {
  const refused = samplingIn(body).find((name) => complaint.text.includes(name));
  return refused === undefined ? undefined : { refused };
}

function leaveOut({ body, complaint }: Refusal, kept: readonly string[]): LastingStepDown | undefined {
  const refused = Object.keys(body).find(
    (key) => body[key] !== undefined && !kept.includes(key) && blames(complaint, key),
  );
  return refused === undefined ? undefined : { refused };
}

/** In OpenAI's words, or in Ollama's old or new ones. */
export function blamesEffort({ text }: Complaint): boolean {
  return /reasoning.?effort|(?:support|enable) (?:thinking|reasoning)|(?:thinking|reasoning)\b.{0,20} not supported|think value/.test(
    text,
  );
}

export function blamesFormat({ text }: Complaint): boolean {
  return /response[_ ]format|json[_ ](?:schema|object|mode)|structured[ _-]output|(?:output_(?:config\.)?|text\.)format|output_config(?!\.)|grammar/.test(
    text,
  );
}

/** Few models take every level, and left out, the effort could be the opposite of what was asked for. */
export function easeEffort(field: string, effort: string, { complaint, refused }: Refusal): LastingStepDown {
  const nearer = NEARER_EFFORT[effort];
  const isAboutLevel = nearer && new RegExp(`\\b(?:${effort}|${nearer})\\b`).test(complaint.text);
  return isAboutLevel && !refused.has(level(effort))
    ? { refused: level(effort), instead: `"${nearer}"` }
    : { refused: field };
}

export function effortAfter(refused: ReadonlySet<string>, wanted: string | undefined): string | undefined {
  return wanted && refused.has(level(wanted)) ? NEARER_EFFORT[wanted] : wanted;
}

function level(effort: string): string {
  return `the effort "${effort}"`;
}

export function isCapTooHigh({ text }: Complaint): boolean {
  return (
    /max_?(?:completion_|output_?|new_)?tokens|(?:completion|output) tokens/.test(text) &&
    /too (?:large|high|big)|at most|maximum|exceed|less than|greater than|range|between|[<>]/.test(text) &&
    !/(?:unsupported|unknown) parameter|unrecogni[sz]ed|extra[ _]|instead of/.test(text)
  );
}

/** To the maximum that the server states, or else to half. */
function lowerCap({ cap, complaint }: Refusal): LastingStepDown | undefined {
  if (!isCapTooHigh(complaint)) return undefined;
  const stated = Math.max(0, ...numbersIn(complaint).filter((number) => number >= MIN_CAP && number < cap));
  const lower = stated ? stated - (complaint.text.includes("(exclusive)") ? 1 : 0) : Math.floor(cap / 2);
  return lower < MIN_CAP ? undefined : capAt(lower, cap);
}

/** vLLM and others count the whole cap against the window, and say so by quoting it. */
function makeRoomForPrompt({ cap, complaint }: Refusal): LastingStepDown | undefined {
  const blamesCap = complaint.status < 429 && isPromptTooLong(complaint) && numbersIn(complaint).includes(cap);
  return blamesCap && cap > MODEST_CAP ? capAt(MODEST_CAP, cap) : undefined;
}

function capAt(cap: number, refused: number): LastingStepDown {
  return { refused: `an output cap of ${refused} tokens`, instead: `${cap}`, cap };
}

/** Digits that belong to a name, such as a model's date, are no limit. */
function numbersIn({ text }: Complaint): number[] {
  const digits = text.match(/(?<![\w.-])(?:\d{1,3}(?:,\d{3})+|\d+)(?![\w-])/g) ?? [];
  return digits.map((number) => Number(number.replaceAll(",", "")));
}
