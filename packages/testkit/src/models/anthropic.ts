import { createHash } from "node:crypto";
import {
  blocksOf,
  countTokens,
  halves,
  type Json,
  type MessageBlock,
  MIN_CACHED_TOKENS,
  type ServedFamily,
} from "./family.js";
import { schemaObjection } from "./strict-schema.js";

const BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "maxItems"];

export const anthropic: ServedFamily = {
  path: /\/v1\/messages$/,
  key: (headers) => headers["x-api-key"]?.toString() ?? headers.authorization?.replace(/^Bearer /, ""),
  objection(body, headers) {
    if (!headers["anthropic-version"]) return "The anthropic-version header is required.";
    if (!Number.isInteger(body.max_tokens)) return "An output limit is required.";
    if (body.messages?.[0]?.role !== "user") return "The first message must be the user's.";
    if (body.messages.some(({ role }: Json) => role === "system")) return "A system prompt goes at the top level.";
    if (blocks(body).some(({ text }) => text.trim() === "")) return "Text blocks must not be empty.";
    if (blocks(body).filter(({ breakpoint }) => breakpoint).length > 4) return "At most 4 breakpoints may be set.";
    const budget = body.thinking?.budget_tokens;
    if (budget < 1024 || budget >= body.max_tokens) return "The budget must be from 1024 to below the output limit.";
    const format = body.output_config?.format;
    const objection = format && schemaObjection(format.schema, { allRequired: false, banned: BOUNDS });
    return objection ? `The schema is not strict: ${objection}.` : undefined;
  },
  schemaName: (body) => body.output_config?.format?.schema?.title,
  blocks,
  // Explicit: only a prefix that ends at a breakpoint is written, and only one before the last breakpoint is read.
  cache() {
    const stored = new Set<string>();
    return (prompt, body) => {
      const hash = createHash("sha1").update(JSON.stringify([body.model, body.output_config, body.thinking]));
      const last = prompt.findLastIndex(({ breakpoint }) => breakpoint);
      let text = "";
      let cached = 0;
      let covered = 0;
      for (const block of prompt.slice(0, last + 1)) {
        text += text ? `\n${block.text}` : block.text;
        const prefix = hash
          .update(JSON.stringify([block.role, block.text]))
          .copy()
          .digest("base64");
        const tokens = countTokens(text);
        if (stored.has(prefix)) cached = tokens;
        if (!block.breakpoint || tokens < MIN_CACHED_TOKENS) continue;
        stored.add(prefix);
        covered = tokens;
      }
      return { cached, written: covered - cached };
    };
  },
  usage: ({ input, cached, written, output }) => ({
    input_tokens: input - cached - written,
    cache_read_input_tokens: cached,
    cache_creation_input_tokens: written,
    output_tokens: output,
  }),
  reply: ({ model, content, finish = "end_turn", usage }) => ({
    id: "msg_loopback",
    type: "message",
    role: "assistant",
    model,
    content: typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []),
    stop_reason: finish,
    usage,
  }),
  events: ({ content, stop_reason, usage, ...head }) => [
    { type: "message_start", message: { ...head, content: [], usage: usage && { ...usage, output_tokens: 1 } } },
    { type: "content_block_delta", delta: { type: "thinking_delta", thinking: "Hm." } },
    { type: "ping" },
    ...halves(content.map((block: Json) => (block?.type === "text" ? block.text : "")).join("")).map((text) => ({
      type: "content_block_delta",
      delta: { type: "text_delta", text },
    })),
    {
      type: "message_delta",
      delta: { stop_reason },
      usage: usage && { ...usage, input_tokens: null },
    },
    { type: "message_stop" },
  ],
  error: (message, fields) => ({ type: "error", error: { type: "invalid_request_error", message, ...fields } }),
};

function blocks(body: Json): MessageBlock[] {
  const messages: Json[] = body.messages ?? [];
  return [...blocksOf("system", body.system), ...messages.flatMap(({ role, content }) => blocksOf(role, content))];
}
