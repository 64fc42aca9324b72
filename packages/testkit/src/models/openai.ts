import { createHash } from "node:crypto";
import { blocksOf, halves, type Json, MIN_CACHED_TOKENS, type ServedFamily } from "./family.js";
import { schemaObjection } from "./strict-schema.js";

const CACHE_STEP_TOKENS = 128;

export const openai: ServedFamily = {
  path: /\/chat\/completions$/,
  key: (headers) => headers.authorization?.replace(/^Bearer /, "") ?? headers["api-key"]?.toString(),
  objection(body) {
    if (!Array.isArray(body.messages) || body.messages.length === 0) return "'messages' must not be empty.";
    if ("max_tokens" in body && "max_completion_tokens" in body) return "Only one output limit may be set.";
    const { type, json_schema: format } = body.response_format ?? {};
    if (type === "json_object" && !/json/i.test(JSON.stringify(body.messages)))
      return "The messages must ask for JSON.";
    if (type !== "json_schema") return undefined;
    if (!/^[\w-]{1,64}$/.test(format?.name ?? "")) return "The schema needs a name.";
    const objection = format.strict ? schemaObjection(format.schema, { allRequired: true }) : undefined;
    // Worded so that a client does not mistake its own faulty schema for a server without structured output.
    return objection && `The schema '${format.name}' is not strict: ${objection}.`;
  },
  schemaName: (body) => body.response_format?.json_schema?.name,
  blocks: (body) => (body.messages ?? []).flatMap((message: Json) => blocksOf(message.role, message.content)),
  // Automatic: the longest prefix seen before, in whole steps. The schema comes ahead of the messages.
  cache() {
    const seen = new Set<string>();
    return (blocks, body) => {
      const prompt = Buffer.from(blocks.map(({ text }) => text).join("\n"));
      const hash = createHash("sha1").update(JSON.stringify([body.model, body.response_format]));
      const step = CACHE_STEP_TOKENS * 4;
      let cached = 0;
      for (let end = step; end <= prompt.length; end += step) {
        const prefix = hash
          .update(prompt.subarray(end - step, end))
          .copy()
          .digest("base64");
        if (seen.has(prefix)) cached = end / 4;
        seen.add(prefix);
      }
      return { cached: cached >= MIN_CACHED_TOKENS ? cached : 0, written: 0 };
    };
  },
  usage: ({ input, cached, output }) => ({
    prompt_tokens: input,
    completion_tokens: output,
    prompt_tokens_details: { cached_tokens: cached },
  }),
  reply: ({ model, content, finish = "stop", usage }) => ({
    id: "chatcmpl-loopback",
    object: "chat.completion",
    created: 0,
    model,
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: finish }],
    usage,
  }),
  events({ choices: [{ message, finish_reason }], usage }, body) {
    const pieces = typeof message.content === "string" ? halves(message.content) : [message.content];
    return [
      { choices: [{ delta: { role: "assistant", reasoning_content: "Hm." }, finish_reason: null }], usage: null },
      ...pieces.map((content) => ({ choices: [{ delta: { content }, finish_reason: null }] })),
      { choices: [{ delta: {}, finish_reason }] },
      ...(body.stream_options?.include_usage ? [{ choices: [], usage }] : []),
    ];
  },
  error: (message, fields) => ({
    error: { message, type: "invalid_request_error", param: null, code: null, ...fields },
  }),
};
