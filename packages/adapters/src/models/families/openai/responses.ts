import type { ModelRequest } from "@demur/engine";
import * as z from "zod";
import { isFilled, isTable, type RequestBody } from "../../api/body.js";
import type { Family, GatheredReply, LastingStepDown, Refusal, RequestForm } from "../../api/family.js";
import { blamesEffort, easeEffort } from "../../api/step-down.js";
import { contentText, plausible } from "../../reply.js";
import { cacheCounts, effortOf, formatOf, messagesOf, OPENAI, routingOf, simplify } from "./conventions.js";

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

const ending = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
});
const usage = z
  .object({ input_tokens: z.number(), output_tokens: z.number(), input_tokens_details: cacheCounts })
  .transform((said) =>
    plausible({ inputTokens: said.input_tokens, ...said.input_tokens_details, outputTokens: said.output_tokens }),
  );

/** OpenAI's Responses API. */
export const responses: Family = {
  ...OPENAI,
  path: "/responses",
  suffix: /\/(?:responses|chat\/completions)$/,
  reserved: [...PROMPT_FIELDS, "max_output_tokens", "response_format"],
  managed: ["reasoning", "text", "provider"],
  body,
  stepDown,
  read,
  usage,
};

function body(request: ModelRequest, form: RequestForm): RequestBody {
  const type = formatOf(form);
  const schema = type === "json_schema" && { name: request.pass, strict: true, schema: request.schema };
  const effort = effortOf(form);
  return {
    model: form.model.name,
    input: messagesOf(request, form, "input_text"),
    text: type === "text" ? undefined : { format: { type, ...schema } },
    max_output_tokens: form.cap,
    reasoning: effort && { effort },
    stream: form.stream || undefined,
    store: false,
    ...routingOf(request, form),
  };
}

function stepDown(refusal: Refusal): LastingStepDown | undefined {
  const { reasoning } = refusal.body;
  const isBlamed = blamesEffort(refusal.complaint) || /reasoning|\beffort\b/.test(refusal.complaint.text);
  if (!isTable(reasoning) || !isBlamed) return simplify(refusal);
  return easeEffort("reasoning", String(reasoning.effort), refusal);
}

/** The last event holds the whole response, except that some gateways leave out what they have already sent. */
function read(events: readonly RequestBody[]): GatheredReply {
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
  const isMessage = (item: RequestBody): boolean => item.type === "message";
  const output = forms.find((items) => items.some((item) => isMessage(item) && isFilled(item.content)));
  // Reasoning comes first, and some models remark on their work in a message before the answer.
  const content = [output?.findLast(isMessage)?.content].flat().filter(isTable);
  const refusal = content.find(({ type }) => type === "refusal");
  const stop = ending.safeParse({ status: last?.type === "response.completed" ? "completed" : undefined, ...response });
  return {
    reason: refusal ? "refusal" : (stop.data?.incomplete_details?.reason ?? stop.data?.status),
    text: contentText(content),
    note: contentText(refusal?.refusal),
    usage: response?.usage,
    isReply: Array.isArray(response?.output),
    hasOutput:
      events.some(({ delta }) => isFilled(delta)) ||
      forms.flat().some((item) => item.type === "reasoning" || contentText(item.content) !== ""),
    hasStopReason: response !== undefined,
  };
}
