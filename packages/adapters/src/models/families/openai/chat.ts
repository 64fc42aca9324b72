import type { ModelReply, ModelRequest, Usage } from "@demur/engine";
import * as z from "zod";
import type { Gathered } from "../../api/answer.js";
import { isFilled, type RequestBody } from "../../api/body.js";
import { blames } from "../../api/complaint.js";
import { CAP_FIELDS } from "../../api/extra-body.js";
import type { Family, ModelTarget, RequestForm } from "../../api/family.js";
import { blamesEffort, easeEffort, isCapTooHigh, type LastingStepDown, type Refusal } from "../../api/step-down.js";
import { contentText, plausible, replyOf } from "../../reply.js";
import {
  cacheCounts,
  cacheFieldsOf,
  client,
  count,
  effortOf,
  formatOf,
  isOpenAi,
  messagesOf,
  reroute,
  simplify,
} from "./conventions.js";
import { isOpenRouter, routingOf, withCharge } from "./openrouter.js";

const message = z
  .looseObject({ refusal: z.string().nullish().catch(undefined) })
  .nullish()
  .catch(undefined);
const choice = z.object({ finish_reason: z.string().nullish().catch(undefined), message, delta: message });
/** A whole reply, or one event of a stream. */
const completion = z.object({
  choices: z.array(choice).nullish(),
  usage: z.unknown().optional(),
  promptFeedback: z.object({ blockReason: z.string() }).optional().catch(undefined),
});
const OUTPUT_FIELDS = ["content", "refusal", "reasoning", "reasoning_content", "reasoning_details", "tool_calls"];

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
    ...cacheFieldsOf(request, target, refused),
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
  if (body.reasoning_effort && blamesEffort(complaint))
    return easeEffort("reasoning_effort", String(body.reasoning_effort), refusal);
  const [sent = "", other = ""] = body.max_tokens ? CAP_FIELDS.toReversed() : CAP_FIELDS;
  const isMisnamed = CAP_FIELDS.some(
    (field) => blames(complaint, field) || (text.includes(field) && text.includes("required")),
  );
  if (isMisnamed && !isCapTooHigh(complaint) && !refused.has(other)) return { refused: sent, instead: other };
  return simplify(refusal, target);
}

function gather(events: readonly RequestBody[]): Gathered {
  const chunks = events.flatMap((event) => completion.safeParse(event).data ?? []);
  const choices = chunks.flatMap((chunk) => chunk.choices?.[0] ?? []);
  const joined = (part: "delta" | "message", field: string): string =>
    choices.map((each) => contentText(each[part]?.[field])).join("");
  // Some gateways repeat the whole message after its pieces.
  const sum = (field: string): string => joined("delta", field) || joined("message", field);
  // A filter may speak after the model has stopped, and a gateway may add a stop of its own after any other reason.
  const reasons = choices.flatMap((each) => each.finish_reason || []);
  const finish_reason = reasons.find((reason) => reason !== "stop") ?? reasons[0];
  const promptFeedback = chunks.find((chunk) => chunk.promptFeedback)?.promptFeedback;
  // Some servers count as they go, and what a broken stream last said is less than was billed.
  const usage = finish_reason && chunks.findLast((chunk) => usageOf(chunk.usage))?.usage;
  const parts = choices.flatMap((each) => [each.delta, each.message]);
  return {
    json: {
      choices: [{ finish_reason, message: { content: sum("content"), refusal: sum("refusal") } }],
      usage,
      promptFeedback,
    },
    hasOutput: parts.some((part) => OUTPUT_FIELDS.some((field) => isFilled(part?.[field]))),
    hasStopReason: Boolean(finish_reason ?? promptFeedback),
  };
}

function read(json: unknown, target: ModelTarget): ModelReply | undefined {
  const { choices, usage, promptFeedback } = completion.safeParse(json).data ?? {};
  // A gateway to Gemini may pass on its word for a blocked prompt, which has no choices.
  if (promptFeedback) return replyOf({ reason: "content_filter", text: "", note: promptFeedback.blockReason });
  if (!choices) return undefined;
  const [first] = choices;
  const refusal = first?.message?.refusal;
  return replyOf({
    reason: refusal ? "refusal" : first?.finish_reason,
    text: contentText(first?.message?.content),
    usage: withCharge(usageOf(usage), usage, target),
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
