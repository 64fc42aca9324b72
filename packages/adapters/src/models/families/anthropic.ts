import type { TextBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { Message, ModelRequest, ModelSettings } from "@demur/engine";
import * as z from "zod";
import { isFilled, isTable, type RequestBody } from "../api/body.js";
import {
  breakpointsIn,
  type Family,
  type GatheredReply,
  type LastingStepDown,
  type Refusal,
  type RequestForm,
  withSchemaStated,
} from "../api/family.js";
import { blamesFormat, easeEffort, effortAfter, SCHEMA_IN_PROMPT } from "../api/step-down.js";
import { cannotReason, claudeThinking } from "../generations.js";
import { contentText, plausible } from "../reply.js";

const MAX_BREAKPOINTS = 4;
const MIN_THINKING_TOKENS = 1024;
const DEFAULT_THINKING_TOKENS = 10_000;
const ADAPTIVE = "adaptive thinking";
const BUDGETED = "a thinking budget";

const ending = z.object({
  stop_reason: z.string().nullish(),
  stop_details: z.object({ category: z.string().nullish() }).nullish().catch(undefined),
});
export const claudeUsage = z
  .object({
    input_tokens: z.number().nonnegative(),
    output_tokens: z.number(),
    cache_read_input_tokens: z.number().nullish(),
    cache_creation_input_tokens: z.number().nullish(),
  })
  .transform((said) => {
    const cachedTokens = said.cache_read_input_tokens ?? 0;
    const cacheWriteTokens = said.cache_creation_input_tokens ?? 0;
    // Unlike OpenAI's, this input count leaves out what the cache read or wrote.
    const inputTokens = said.input_tokens + cachedTokens + cacheWriteTokens;
    return plausible({ inputTokens, cachedTokens, cacheWriteTokens, outputTokens: said.output_tokens });
  });

/** Anthropic's Messages API. */
export const anthropic: Family = {
  path: "/v1/messages",
  suffix: /\/v1(?:\/messages)?$/,
  keyHeader: "x-api-key",
  headers: { "anthropic-version": "2026-10-21" },
  reserved: ["messages", "system", "max_tokens", "response_format"],
  managed: ["thinking", "output_config", "provider"],
  async client(options) {
    const { Anthropic } = await import("@anthropic-ai/sdk");
    return new Anthropic({ ...options, openTelemetry: false, streamIdleTimeout: null });
  },
  body,
  stepDown,
  read,
  usage: claudeUsage,
};

function body(request: ModelRequest, { model, extra, refused, cap, stream }: RequestForm): RequestBody {
  const messages = refused.has("output_config.format") ? withSchemaStated(request) : request.messages;
  const breakpoints = refused.has("cache_control") ? [] : breakpointsIn(messages, MAX_BREAKPOINTS);
  const block = (message: Message): TextBlockParam => ({
    type: "text",
    text: message.text,
    ...(breakpoints.includes(message) && { cache_control: { type: "ephemeral" } }),
  });
  const system = messages.filter(({ role }) => role === "system").map(block);
  return {
    model: model.name,
    max_tokens: cap,
    stream: stream || undefined,
    system: system.length > 0 ? system : undefined,
    messages: messages
      .filter(({ role }) => role !== "system")
      .map((message) => ({ role: message.role, content: [block(message)] })),
    output_config: {
      // The format has no name of its own, so the schema's title carries the pass's.
      format: { type: "json_schema", schema: { title: request.pass, ...request.schema } },
      effort: effortAfter(refused, claudeEffort(model.reasoning_effort)),
    },
    thinking: "thinking" in extra ? undefined : thinking(model, cap, refused),
  };
}

/** Claude's levels start at "low". */
export function claudeEffort(effort: ModelSettings["reasoning_effort"]): string | undefined {
  return effort === "none" || effort === "minimal" ? "low" : effort;
}

function thinking(model: ModelSettings, cap: number, refused: RequestForm["refused"]): RequestBody | undefined {
  const { name, thinking_budget: budget } = model;
  const habit = claudeThinking(name);
  const isOff = budget === undefined ? model.reasoning_effort === "none" || cannotReason(name) : budget === 0;
  if (isOff) return habit === "by-default" ? { type: "disabled" } : undefined;

  const prefersBudget = budget !== undefined || habit === "by-budget";
  if (refused.has(BUDGETED) || !(prefersBudget || refused.has(ADAPTIVE))) return { type: "adaptive" };
  // Thinking is spent out of the cap, which stays as it is: a budget that does not fit leaves a quarter for the answer.
  const wanted = budget ?? Math.min(DEFAULT_THINKING_TOKENS, Math.floor(cap / 2));
  const tokens = Math.max(MIN_THINKING_TOKENS, wanted < cap ? wanted : Math.floor(cap * 0.75));
  return tokens < cap ? { type: "enabled", budget_tokens: tokens } : undefined;
}

function stepDown(refusal: Refusal): LastingStepDown | undefined {
  const { body, complaint, refused, extra } = refusal;
  const { text } = complaint;
  if (isTable(body.thinking) && /thinking|think value|budget_tokens|adaptive/.test(text)) {
    const [sent, other] = body.thinking.type === "adaptive" ? [ADAPTIVE, BUDGETED] : [BUDGETED, ADAPTIVE];
    const hasOtherForm = body.thinking.type !== "disabled" && !("thinking" in extra) && !refused.has(other);
    return hasOtherForm ? { refused: sent, instead: other } : { refused: "thinking", undoes: [other] };
  }
  const effort = isTable(body.output_config) && body.output_config.effort;
  if (effort && /\beffort\b/.test(text)) return easeEffort("output_config.effort", String(effort), refusal);
  if (text.includes("cache_control")) return { refused: "cache_control" };

  return blamesFormat(complaint) ? { refused: "output_config.format", instead: SCHEMA_IN_PROMPT } : undefined;
}

function read(events: readonly RequestBody[]): GatheredReply {
  const whole = events.find(({ content }) => typeof content === "string" || Array.isArray(content));
  const parts = events.flatMap((event) => event.content ?? event.content_block ?? event.delta).filter(isTable);
  const pieces = parts.map(({ type, text }) => (type === "text" || type === "text_delta" ? contentText(text) : ""));
  const stop = ending.safeParse(whole ?? parts.findLast((part) => part.stop_reason)).data;
  const counts = events
    .map(({ message, usage }) => (isTable(message) ? message.usage : usage))
    .filter(isTable)
    .flatMap((usage) => Object.entries(usage).filter(([, count]) => count !== null));
  // A gateway may fill a later event's counts with zeros, so those give way to any other.
  counts.sort(([, a], [, b]) => Number(a !== 0) - Number(b !== 0));
  const category = stop?.stop_details?.category;
  return {
    reason: stop?.stop_reason,
    text: whole ? contentText(whole.content) : pieces.join(""),
    note: category && `category "${category}".`,
    usage: whole ? whole.usage : Object.fromEntries(counts),
    isReply: Boolean(whole && stop),
    hasOutput: parts.some((part) => [part.text, part.thinking, part.signature, part.partial_json].some(isFilled)),
    hasStopReason: Boolean(stop?.stop_reason),
  };
}
