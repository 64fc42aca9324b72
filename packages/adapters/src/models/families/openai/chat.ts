import type { ModelRequest } from "@demur/engine";
import * as z from "zod";
import { isFilled, type RequestBody } from "../../api/body.js";
import { blames } from "../../api/complaint.js";
import { CAP_FIELDS } from "../../api/extra-body.js";
import type { Family, GatheredReply, LastingStepDown, Refusal, RequestForm } from "../../api/family.js";
import { blamesEffort, easeEffort, isCapTooHigh } from "../../api/step-down.js";
import { isOpenRouter } from "../../openrouter.js";
import { contentText, plausible } from "../../reply.js";
import {
  cacheCounts,
  count,
  effortOf,
  formatOf,
  isOpenAi,
  messagesOf,
  OPENAI,
  routingOf,
  simplify,
} from "./conventions.js";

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
const usage = z
  .object({
    prompt_tokens: z.number(),
    completion_tokens: z.number().nonnegative(),
    total_tokens: count,
    prompt_tokens_details: cacheCounts,
  })
  .transform((said) => {
    // Gemini bills its thinking, but counts it only in the total.
    const outputTokens = Math.max(said.completion_tokens, (said.total_tokens ?? 0) - said.prompt_tokens);
    return plausible({ inputTokens: said.prompt_tokens, ...said.prompt_tokens_details, outputTokens });
  });
const OUTPUT_FIELDS = ["content", "refusal", "reasoning", "reasoning_content", "reasoning_details", "tool_calls"];

/** Chat Completions, as OpenAI and the many servers that imitate it speak it. */
export const chat: Family = {
  ...OPENAI,
  path: "/chat/completions",
  suffix: /\/chat\/completions$/,
  reserved: ["messages", "system", "response_format", ...CAP_FIELDS],
  // "provider" holds the routing and privacy rules that the user gave OpenRouter.
  managed: ["reasoning_effort", "provider"],
  body,
  stepDown,
  read,
  usage,
};

function body(request: ModelRequest, form: RequestForm): RequestBody {
  const { model, extra, refused, cap, stream } = form;
  // Some imitations ignore the newer name, which would leave no cap. OpenAI refuses the older one out loud.
  const usual = isOpenAi(form) ? CAP_FIELDS : CAP_FIELDS.toReversed();
  const capFields = [...CAP_FIELDS.filter((field) => field in extra), ...usual];
  const type = formatOf(form);
  const json_schema = type === "json_schema" ? { name: request.pass, strict: true, schema: request.schema } : undefined;
  return {
    model: model.name,
    messages: messagesOf(request, form, "text"),
    response_format: type === "text" ? undefined : { type, json_schema },
    [capFields.find((field) => !refused.has(field)) ?? "max_tokens"]: cap,
    ...(thinkingBudget(form) ?? { reasoning_effort: effortOf(form) }),
    ...(stream && { stream, stream_options: { include_usage: true } }),
    store: isOpenAi(form) ? false : undefined,
    ...routingOf(request, form),
  };
}

/** The protocol has no thinking budget. These two providers each added their own, and refuse an effort beside it. */
function thinkingBudget(form: RequestForm): RequestBody | undefined {
  const { provider, thinking_budget } = form.model;
  if (thinking_budget === undefined) return undefined;
  if (isOpenRouter(form)) return { reasoning: { max_tokens: thinking_budget } };
  const isGoogle = provider === "google" || new URL(form.baseUrl).hostname.endsWith(".googleapis.com");
  return isGoogle ? { extra_body: { google: { thinking_config: { thinking_budget } } } } : undefined;
}

function stepDown(refusal: Refusal): LastingStepDown | undefined {
  const { body, complaint, refused } = refusal;
  const { text } = complaint;
  if (body.reasoning_effort && blamesEffort(complaint))
    return easeEffort("reasoning_effort", String(body.reasoning_effort), refusal);
  const [sent = "", other = ""] = body.max_tokens ? CAP_FIELDS.toReversed() : CAP_FIELDS;
  const isMisnamed = CAP_FIELDS.some(
    (field) => blames(complaint, field) || (text.includes(field) && text.includes("required")),
  );
  if (isMisnamed && !isCapTooHigh(complaint) && !refused.has(other)) return { refused: sent, instead: other };
  return simplify(refusal);
}

function read(events: readonly RequestBody[]): GatheredReply {
  const chunks = events.flatMap((event) => completion.safeParse(event).data ?? []);
  const choices = chunks.flatMap((chunk) => chunk.choices?.[0] ?? []);
  const joined = (part: "delta" | "message", field: string): string =>
    choices.map((each) => contentText(each[part]?.[field])).join("");
  // Some gateways repeat the whole message after its pieces.
  const sum = (field: string): string => joined("delta", field) || joined("message", field);
  // A filter may speak after the model has stopped, and a gateway may add a stop of its own after any other reason.
  const reasons = choices.flatMap((each) => each.finish_reason || []);
  const finish = reasons.find((reason) => reason !== "stop") ?? reasons[0];
  // A gateway to Gemini may pass on its word for a blocked prompt, which has no choices.
  const blocked = chunks.find((chunk) => chunk.promptFeedback)?.promptFeedback;
  const refusal = sum("refusal");
  const parts = choices.flatMap((each) => [each.delta, each.message]);
  return {
    reason: blocked ? "content_filter" : refusal ? "refusal" : finish,
    text: sum("content"),
    note: blocked?.blockReason ?? refusal,
    usage: blocked ? undefined : chunks.findLast((chunk) => usage.safeParse(chunk.usage).data)?.usage,
    isReply: chunks.some((chunk) => chunk.choices ?? chunk.promptFeedback),
    hasOutput: parts.some((part) => OUTPUT_FIELDS.some((field) => isFilled(part?.[field]))),
    hasStopReason: Boolean(finish ?? blocked),
  };
}
