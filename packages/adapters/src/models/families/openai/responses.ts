import type { ModelReply, ModelRequest, Usage } from "@demur/engine";
import * as z from "zod";
import { isTable, type RequestBody } from "../../api/body.js";
import type { Family, ModelTarget, RequestForm } from "../../api/family.js";
import { easeEffort, type LastingStepDown, type Refusal } from "../../api/step-down.js";
import { contentText, plausible, replyOf } from "../../reply.js";
import { cacheCounts, cacheKeyOf, client, effortOf, formatOf, messagesOf, reroute, simplify } from "./conventions.js";
import { routingOf } from "./openrouter.js";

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
    prompt_cache_key: cacheKeyOf(request, target),
    provider: routingOf(target),
  };
}

function stepDown(refusal: Refusal, target: ModelTarget): LastingStepDown | undefined {
  const { reasoning } = refusal.body;
  if (!isTable(reasoning) || !/reasoning|\beffort\b/.test(refusal.complaint.text)) return simplify(refusal, target);
  return easeEffort("reasoning", String(reasoning.effort), refusal);
}

/** The last event holds the whole response, except that some gateways leave out the items already sent. */
async function gather(events: AsyncIterable<unknown>): Promise<unknown> {
  const output: unknown[] = [];
  for await (const event of events) {
    if (!isTable(event)) continue;
    if (event.type === "error") return { error: event };
    if (event.type === "response.output_item.done") output.push(event.item);
    if (!/^response\.(?:completed|incomplete|failed)$/.test(String(event.type)) || !isTable(event.response)) continue;
    const { response } = event;
    return Array.isArray(response.output) && response.output.length > 0 ? response : { ...response, output };
  }
  return { output };
}

function read(json: unknown): ModelReply | undefined {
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
    usage: usageOf(response.usage),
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
