import type { ModelReply, ModelRequest, Usage } from "@demur/engine";
import * as z from "zod";
import type { RequestBody } from "../../api/body.js";
import { blames, errorIn } from "../../api/complaint.js";
import { CAP_FIELDS } from "../../api/extra-body.js";
import type { Family, ModelTarget, RequestForm } from "../../api/family.js";
import { easeEffort, isCapTooHigh, type LastingStepDown, type Refusal } from "../../api/step-down.js";
import { contentText, plausible, replyOf } from "../../reply.js";
import {
  cacheCounts,
  cacheKeyOf,
  client,
  count,
  effortOf,
  formatOf,
  isOpenAi,
  messagesOf,
  reroute,
  simplify,
} from "./conventions.js";
import { isOpenRouter, routingOf } from "./openrouter.js";

const message = z.object({ content: z.unknown().optional(), refusal: z.string().nullish() }).nullish();
/** A whole reply, or one event of a stream. */
const completion = z.object({
  choices: z.array(z.object({ finish_reason: z.string().nullish(), message, delta: message })).nullish(),
  usage: z.unknown().optional(),
});

/** Chat Completions, as OpenAI and the many servers that imitate it speak it. */
export const chat: Family = {
  path: "/chat/completions",
  suffix: /\/chat\/completions$/,
  keyHeader: "authorization",
  reserved: ["messages", "system", "response_format", ...CAP_FIELDS],
  // "provider" holds the routing and privacy rules that the user gave OpenRouter.
  managed: ["reasoning_effort", "provider"],
  client,
  body,
  stepDown,
  reroute,
  gather,
  read,
};

function body(request: ModelRequest, target: ModelTarget, { stream, refused }: RequestForm): RequestBody {
  // Some imitations ignore the newer name, which would leave no cap. OpenAI refuses the older one out loud.
  const usual = isOpenAi(target) ? CAP_FIELDS : CAP_FIELDS.toReversed();
  const capFields = [...CAP_FIELDS.filter((field) => field in target.extra), ...usual];
  const type = formatOf(target, refused);
  const json_schema = type === "json_schema" ? { name: request.pass, strict: true, schema: request.schema } : undefined;
  return {
    model: target.model.name,
    messages: messagesOf(request, target, refused, "text"),
    response_format: type === "text" ? undefined : { type, json_schema },
    [capFields.find((field) => !refused.has(field)) ?? "max_tokens"]: request.maxTokens,
    ...(thinkingBudget(target) ?? { reasoning_effort: effortOf(target, refused) }),
    ...(stream && { stream, stream_options: { include_usage: true } }),
    store: isOpenAi(target) ? false : undefined,
    prompt_cache_key: cacheKeyOf(request, target),
    provider: routingOf(target),
  };
}

/** The protocol has no thinking budget. These two providers each added their own, and refuse an effort beside it. */
function thinkingBudget(target: ModelTarget): RequestBody | undefined {
  const { provider, thinking_budget } = target.model;
  if (thinking_budget === undefined) return undefined;
  if (isOpenRouter(target)) return { reasoning: { max_tokens: thinking_budget } };
  const isGoogle = provider === "google" || new URL(target.endpoint.baseUrl).hostname.endsWith(".googleapis.com");
  return isGoogle ? { extra_body: { google: { thinking_config: { thinking_budget } } } } : undefined;
}

function stepDown(refusal: Refusal, target: ModelTarget): LastingStepDown | undefined {
  const { body, complaint, refused } = refusal;
  const { text } = complaint;
  if (
    body.reasoning_effort &&
    /reasoning.?effort|(?:support|enable) (?:thinking|reasoning)|(?:thinking|reasoning)\b.{0,20} not supported/.test(
      text,
    )
  )
    return easeEffort("reasoning_effort", String(body.reasoning_effort), refusal);
  const [sent = "", other = ""] = body.max_tokens ? CAP_FIELDS.toReversed() : CAP_FIELDS;
  const isMisnamed = CAP_FIELDS.some(
    (field) => blames(complaint, field) || (text.includes(field) && text.includes("required")),
  );
  if (isMisnamed && !isCapTooHigh(complaint) && !refused.has(other)) return { refused: sent, instead: other };
  return simplify(refusal, target);
}

async function gather(events: AsyncIterable<unknown>): Promise<unknown> {
  const sum = { content: "", refusal: "" };
  let finish_reason: string | undefined;
  let usage: unknown;
  for await (const json of events) {
    if (errorIn(json)) return json;
    const event = completion.safeParse(json).data;
    const choice = event?.choices?.[0];
    const part = choice?.delta ?? choice?.message;
    sum.content += contentText(part?.content);
    sum.refusal += part?.refusal ?? "";
    finish_reason ||= choice?.finish_reason ?? undefined;
    usage = event?.usage ?? usage;
  }
  // Some servers count as they go, and what a broken stream last said is less than was billed.
  return { choices: [{ finish_reason, message: sum }], usage: finish_reason && usage };
}

function read(json: unknown): ModelReply | undefined {
  const { choices, usage } = completion.safeParse(json).data ?? {};
  if (!choices) return undefined;
  const [first] = choices;
  const refusal = first?.message?.refusal;
  return replyOf({
    reason: refusal ? "refusal" : first?.finish_reason,
    text: contentText(first?.message?.content),
    usage: usageOf(usage),
    note: refusal,
  });
}

function usageOf(json: unknown): Usage | undefined {
  const usage = z
    .object({
      prompt_tokens: z.number(),
      completion_tokens: z.number().nonnegative(),
      total_tokens: count,
      prompt_tokens_details: cacheCounts,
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
