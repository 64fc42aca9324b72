import { blocksOf, halves, type Json, type ServedFamily } from "./family.js";
import { openai } from "./openai.js";
import { schemaObjection } from "./strict-schema.js";

const CHAT_FIELDS = ["messages", "max_tokens", "max_completion_tokens", "response_format", "reasoning_effort"];

export const responses: ServedFamily = {
  ...openai,
  path: /\/responses$/,
  objection(body) {
    const stray = CHAT_FIELDS.find((field) => field in body);
    if (stray) return `The field ${stray} belongs to another API.`;
    const format = body.text?.format;
    const objection = format?.strict && schemaObjection(format.schema, { allRequired: true });
    return objection ? `The schema '${format.name}' is not strict: ${objection}.` : undefined;
  },
  schemaName: (body) => body.text?.format?.name,
  blocks: (body) => (body.input ?? []).flatMap(({ role, content }: Json) => blocksOf(role, content)),
  usage: ({ input, cached, output }) => ({
    input_tokens: input,
    output_tokens: output,
    input_tokens_details: { cached_tokens: cached },
  }),
  reply: ({ model, content, finish, usage }) => ({
    id: "resp_loopback",
    object: "response",
    model,
    status: finish ? "incomplete" : "completed",
    error: null,
    incomplete_details: finish ? { reason: finish } : null,
    output: [
      { type: "reasoning", summary: [], content: [{ type: "reasoning_text", text: "Hm." }] },
      { type: "message", content: typeof content === "string" ? [{ type: "output_text", text: content }] : content },
    ],
    usage,
  }),
  events: (response) => [
    { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
    ...halves(response.output[1].content?.[0]?.text ?? "").map((delta) => ({
      type: "response.output_text.delta",
      delta,
    })),
    ...response.output.map((item: Json) => ({ type: "response.output_item.done", item })),
    { type: `response.${response.status}`, response },
  ],
};
