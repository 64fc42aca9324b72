import type { ModelReply, ModelRequest, Usage } from "@demur/engine";
import * as z from "zod";
import type { Gathered } from "../../api/answer.js";
import { isFilled, isTable, type RequestBody } from "../../api/body.js";
import type { Family, ModelTarget, RequestForm } from "../../api/family.js";
import { blamesEffort, easeEffort, type LastingStepDown, type Refusal } from "../../api/step-down.js";
import { contentText, plausible, replyOf } from "../../reply.js";
import {
  cacheCounts,
  cacheFieldsOf,
  client,
  effortOf,
  formatOf,
  messagesOf,
  reroute,
  simplify,
} from "./conventions.js";
import { routingOf, withCharge } from "./openrouter.js";

/** These would add to the prompt, let the server cut it, or put the reply off. */
const PROMPT_FIELDS = [
  "input",
  "instructions",
  "prompt",
  "previous_response_id",
  "conversation",
  "truncation",
  "background",
];

/** OpenAI's Responses API. */
export const responses: Family = {
  path: "/responses",
  suffix: /\/(?:responses|chat\/completions)$/,
  keyHeader: "authorization",
  reserved: [...PROMPT_FIELDS, "max_output_tokens", "response_format"],
  managed: ["reasoning", "text", "provider"],
  client,
  body,
  stepDown,
  reroute,
  gather,
  read,
};

function body(request: ModelRequest, target: ModelTarget, { stream, refused }: RequestForm): RequestBody {
  const type = formatOf(target, refused);
  const schema = type === "json_schema" && { name: request.pass, strict: true, schema: request.schema };
  const effort = effortOf(target, refused);
  return {
    model: target.model.name,
    input: messagesOf(request, target, refused, "input_text"),
    text: type === "text" ? undefined : { format: { type, ...schema } },
    max_output_tokens: request.maxTokens,
    reasoning: effort && { effort },
    stream: stream || undefined,
    store: false,
    ...cacheFieldsOf(request, target, refused),
    provider: routingOf(target),
  };
}

function stepDown(refusal: Refusal, target: ModelTarget): LastingStepDown | undefined {
  const { reasoning } = refusal.body;
  const isBlamed = blamesEffort(refusal.complaint) || /reasoning|\beffort\b/.test(refusal.complaint.text);
  if (!isTable(reasoning) || !isBlamed) return simplify(refusal, target);
  return easeEffort("reasoning", String(reasoning.effort), refusal);
}

/** The last event holds the whole response, except that some gateways leave out what they have already sent. */
function gather(events: readonly RequestBody[]): Gathered {
  const ofType = (pattern: RegExp): RequestBody[] => events.filter(({ type }) => pattern.test(String(type)));
  const [last] = ofType(/^response\.(?:completed|done|incomplete|failed)$/);
  const response = [last?.response, events.find((event) => Array.isArray(event.output))].find(isTable);
  const text = ofType(/^response\.output_text\.delta$/)
    .map(({ delta }) => contentText(delta))
    .join("");
  const forms = [
    Array.isArray(response?.output) ? response.output : [],
    ofType(/^response\.output_item\.done$/).map(({ item }) => item),
    [{ type: "message", content: [{ text }] }],
  ].map((items) => items.filter(isTable));
  const hasText = (item: RequestBody): boolean => contentText(item.content) !== "";
  const isAnswer = (item: RequestBody): boolean => item.type === "message" && isFilled(item.content);
  return {
    json: {
      status: last?.type === "response.completed" ? "completed" : undefined,
      ...response,
      output: forms.find((items) => items.some(isAnswer)),
    },
    hasOutput:
      events.some(({ delta }) => isFilled(delta)) ||
      forms.flat().some((item) => item.type === "reasoning" || hasText(item)),
    hasStopReason: response !== undefined,
  };
}

function read(json: unknown, target: ModelTarget): ModelReply | undefined {
  const item = z.object({ type: z.string(), content: z.array(z.unknown()).nullish() });
  const response = z
    .object({
      status: z.string().nullish(),
      incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
      output: z.array(item),
      usage: z.unknown().optional(),
    })
    .safeParse(json).data;
  if (!response) return undefined;
  // Reasoning comes first, and some models remark on their work in a message before the answer.
  const content = response.output.findLast(({ type }) => type === "message")?.content ?? [];
  const refusal = content.filter(isTable).find(({ type }) => type === "refusal");
  return replyOf({
    reason: refusal ? "refusal" : (response.incomplete_details?.reason ?? response.status),
    text: contentText(content),
    usage: withCharge(usageOf(response.usage), response.usage, target),
    note: refusal && contentText(refusal.refusal),
  });
}

function usageOf(json: unknown): Usage | undefined {
  const usage = z
    .object({ input_tokens: z.number(), output_tokens: z.number(), input_tokens_details: cacheCounts })
    .safeParse(json).data;
  if (!usage) return undefined;
  return plausible({
    inputTokens: usage.input_tokens,
    cachedTokens: usage.input_tokens_details?.cached_tokens ?? 0,
    cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens ?? 0,
    outputTokens: usage.output_tokens,
  });
}
