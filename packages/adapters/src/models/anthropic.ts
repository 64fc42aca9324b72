import type { TextBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { Message, ModelReply, ModelRequest, Usage } from "@demur/engine";
import * as z from "zod";
import type { Dialect } from "./dialect.js";
import { type Body, messagesFor, type Protocol, type Target } from "./protocol.js";
import { contentText, plausible, replyOf } from "./reply.js";

const MAX_BREAKPOINTS = 4;
const MIN_THINKING_TOKENS = 1024;

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  dialect: () => ({ capField: "max_tokens", format: "json_schema", rejected: [] }),
  body,
  async load() {
    const { Anthropic } = await import("@anthropic-ai/sdk");
    // messages.create() is this call, plus advice on older models that it prints to the console every time.
    return (params, options) =>
      new Anthropic({ ...options, openTelemetry: false }).post("/v1/messages", { body: params }).asResponse();
  },
  read,
};

function body(request: ModelRequest, dialect: Dialect, { model }: Target): Body {
  const messages = messagesFor(request, dialect);
  const cached = new Set(dialect.rejected.includes("cache_control") ? [] : breakpoints(messages));
  const block = (message: Message): TextBlockParam => ({
    type: "text",
    text: message.text,
    ...(cached.has(message) && { cache_control: { type: "ephemeral" } }),
  });
  const system = messages.filter(({ role }) => role === "system").map(block);
  // The format has no name of its own, so the schema's title carries the pass's.
  const schema = { title: request.pass, ...request.schema };
  const format = dialect.format === "json_schema" ? { type: "json_schema", schema } : undefined;
  const effort = dialect.rejected.includes("effort") ? undefined : effortOf(model.reasoning_effort);
  return {
    model: model.name,
    max_tokens: request.maxTokens,
    system: system.length > 0 ? system : undefined,
    messages: messages
      .filter(({ role }) => role !== "system")
      .map((message) => ({ role: message.role, content: [block(message)] })),
    output_config: format || effort ? { format, effort } : undefined,
    thinking: thinking(model.thinking_budget, request.maxTokens, dialect),
  };
}

/** The first is what other passes share, and the latest are what the next round repeats. */
function breakpoints(messages: readonly Message[]): Message[] {
  const [first, ...later] = messages.filter(({ cache }) => cache);
  return first ? [first, ...later.slice(1 - MAX_BREAKPOINTS)] : [];
}

function effortOf(effort: string | undefined): string | undefined {
  return effort === "none" || effort === "minimal" ? "low" : effort;
}

function thinking(budget: number | undefined, cap: number, dialect: Dialect): Body | undefined {
  if (!budget) return undefined;
  if (dialect.rejected.includes("budget_tokens")) return { type: "adaptive" };
  // Thinking is spent out of the cap, which stays as it is: a budget that does not fit leaves a quarter for the answer.
  const tokens = Math.max(MIN_THINKING_TOKENS, budget < cap ? budget : Math.floor(cap * 0.75));
  return tokens < cap ? { type: "enabled", budget_tokens: tokens } : undefined;
}

function read(json: unknown): ModelReply | undefined {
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
    usage: usageOf(message.usage),
    note: category && `category "${category}".`,
  });
}

function usageOf(json: unknown): Usage | undefined {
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
