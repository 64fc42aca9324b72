import type { ModelReply, ModelRequest, Usage } from "@demur/engine";
import type { ChatCompletionCreateParamsNonStreaming as Params } from "openai/resources/chat/completions";
import * as z from "zod";
import type { Dialect } from "./dialect.js";
import { type Body, messagesFor, type Protocol, type Target } from "./protocol.js";
import { contentText, plausible, replyOf } from "./reply.js";

/** Chat Completions, as OpenAI and the many servers that imitate it speak it. */
export const openai: Protocol = {
  dialect: (target) => ({
    // Some imitations ignore the newer name, which would leave no cap. OpenAI refuses the older one out loud.
    capField: isOpenAi(target) ? "max_completion_tokens" : "max_tokens",
    format: "json_schema",
    rejected: isOpenAi(target) ? [] : ["store"],
  }),
  body,
  async load() {
    const { OpenAI } = await import("openai");
    return (params, options) => new OpenAI(options).chat.completions.create(params as unknown as Params).asResponse();
  },
  read,
};

function isOpenAi({ model, endpoint }: Target): boolean {
  const host = new URL(endpoint.baseUrl).hostname;
  return (
    model.provider === "openai" || /(?:^|\.)openai\.(?:azure\.)?com$/.test(host) || /^(?:gpt-|o)\d/.test(model.name)
  );
}

function body(request: ModelRequest, dialect: Dialect, target: Target): Body {
  const formats: Record<Dialect["format"], Params["response_format"]> = {
    json_schema: { type: "json_schema", json_schema: { name: request.pass, strict: true, schema: request.schema } },
    json_object: { type: "json_object" },
    none: undefined,
  };
  return {
    model: target.model.name,
    // Plain strings, whatever `cache` says: caching is automatic here, and needs every round to repeat the last.
    messages: messagesFor(request, dialect).map(({ role, text }) => ({ role, content: text })),
    response_format: formats[dialect.format],
    [dialect.capField]: request.maxTokens,
    reasoning_effort: target.model.reasoning_effort,
    store: false,
    ...thinking(target),
  };
}

/** The protocol has no thinking budget. These two providers each added their own. */
function thinking({ model, endpoint }: Target): Body {
  const budget = model.thinking_budget;
  if (budget === undefined) return {};
  const host = new URL(endpoint.baseUrl).hostname;
  // Both refuse a budget beside an effort.
  if (model.provider === "openrouter" || host === "openrouter.ai") {
    return { reasoning_effort: undefined, reasoning: { max_tokens: budget } };
  }
  if (model.provider === "google" || host === "generativelanguage.googleapis.com") {
    return { reasoning_effort: undefined, extra_body: { google: { thinking_config: { thinking_budget: budget } } } };
  }
  return {};
}

function read(json: unknown): ModelReply | undefined {
  const choice = z.object({
    finish_reason: z.string().nullish(),
    message: z.object({ content: z.unknown().optional(), refusal: z.string().nullish() }).nullish(),
  });
  const completion = z.object({ choices: z.array(choice), usage: z.unknown().optional() }).safeParse(json).data;
  if (!completion) return undefined;
  const [first] = completion.choices;
  const refusal = first?.message?.refusal;
  return replyOf({
    reason: refusal ? "refusal" : first?.finish_reason,
    text: contentText(first?.message?.content),
    usage: usageOf(completion.usage),
    note: refusal,
  });
}

function usageOf(json: unknown): Usage | undefined {
  const count = z.number().nullish();
  const usage = z
    .object({
      prompt_tokens: z.number(),
      completion_tokens: z.number().nonnegative(),
      total_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    })
    .safeParse(json).data;
  if (!usage) return undefined;
  return plausible({
    inputTokens: usage.prompt_tokens,
    cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
    cacheWriteTokens: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
    // Gemini bills its thinking, but counts it only in the total.
    outputTokens: Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens),
  });
}
