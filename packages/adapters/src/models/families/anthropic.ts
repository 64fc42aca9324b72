import type { TextBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { Message, ModelReply, ModelRequest, ModelSettings, Usage } from "@demur/engine";
import * as z from "zod";
import type { Gathered } from "../api/answer.js";
import { isFilled, isTable, type RequestBody } from "../api/body.js";
import { breakpointsIn, type Family, type ModelTarget, type RequestForm, withSchemaStated } from "../api/family.js";
import {
  blamesFormat,
  easeEffort,
  effortAfter,
  type LastingStepDown,
  type Refusal,
  SCHEMA_IN_PROMPT,
} from "../api/step-down.js";
import { cannotReason, claudeThinking } from "../generations.js";
import { contentText, plausible, replyOf } from "../reply.js";
import { withCharge } from "./openai/openrouter.js";

const MAX_BREAKPOINTS = 4;
const MIN_THINKING_TOKENS = 1024;
const DEFAULT_THINKING_TOKENS = 10_000;
const ADAPTIVE = "adaptive thinking";
const BUDGETED = "a thinking budget";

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
  gather,
  read,
};

function body(request: ModelRequest, { model, extra }: ModelTarget, { stream, refused }: RequestForm): RequestBody {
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
    max_tokens: request.maxTokens,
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
    thinking: "thinking" in extra ? undefined : thinking(model, request.maxTokens, refused),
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

function stepDown(refusal: Refusal, { extra }: ModelTarget): LastingStepDown | undefined {
  const { body, complaint, refused } = refusal;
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

function gather(events: readonly RequestBody[]): Gathered {
  const whole = events.find(({ content }) => Array.isArray(content));
  const parts = events.flatMap((event) => event.content ?? event.content_block ?? event.delta).filter(isTable);
  const hasOutput = parts.some((part) => [part.text, part.thinking, part.signature, part.partial_json].some(isFilled));
  if (whole) return { json: whole, hasOutput, hasStopReason: Boolean(whole.stop_reason) };

  const content = parts
    .map(({ type, text }) => (type === "text" || type === "text_delta" ? contentText(text) : ""))
    .join("");
  const ending = parts.findLast((part) => part.stop_reason);
  const counts = events
    .map(({ message, usage }) => (isTable(message) ? message.usage : usage))
    .filter(isTable)
    .flatMap((usage) => Object.entries(usage).filter(([, count]) => count !== null));
  // A gateway may fill a later event's counts with zeros, so those give way to any other.
  counts.sort(([, a], [, b]) => Number(a !== 0) - Number(b !== 0));
  // Until the end, the count of output tokens is that of the first event.
  return {
    json: { ...ending, content, usage: ending && Object.fromEntries(counts) },
    hasOutput,
    hasStopReason: Boolean(ending),
  };
}

function read(json: unknown, target: ModelTarget): ModelReply | undefined {
  const message = z
    .object({
      content: z.union([z.string(), z.array(z.unknown())]),
      stop_reason: z.string().nullish(),
      stop_details: z.object({ category: z.string().nullish() }).nullish().catch(undefined),
      usage: z.unknown().optional(),
    })
    .safeParse(json).data;
  if (!message) return undefined;
  const category = message.stop_details?.category;
  return replyOf({
    reason: message.stop_reason,
    text: contentText(message.content),
    usage: withCharge(claudeUsage(message.usage), message.usage, target),
    note: category && `category "${category}".`,
  });
}

export function claudeUsage(json: unknown): Usage | undefined {
  const usage = z
    .object({
      input_tokens: z.number().nonnegative(),
      output_tokens: z.number(),
      cache_read_input_tokens: z.number().nullish(),
      cache_creation_input_tokens: z.number().nullish(),
    })
    .safeParse(json).data;
  if (!usage) return undefined;
  const cachedTokens = usage.cache_read_input_tokens ?? 0;
  const cacheWriteTokens = usage.cache_creation_input_tokens ?? 0;
  // Unlike OpenAI's, this input count leaves out what the cache read or wrote.
  const inputTokens = usage.input_tokens + cachedTokens + cacheWriteTokens;
  return plausible({ inputTokens, cachedTokens, cacheWriteTokens, outputTokens: usage.output_tokens });
}
