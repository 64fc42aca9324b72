import type { ModelReply, Usage } from "@demur/engine";
import * as z from "zod";

const FINISHED = new Set(["stop", "end_turn", "stop_sequence", "eos"]);
const OUT_OF_TOKENS =
  "The reply was cut off at the output cap. Raise limits.max_tokens, or lower the model's reasoning.";
const BLOCKED = "The provider's content filter blocked the reply.";
const CALLED_TOOL = "The model tried to call a tool instead of answering.";
const UNFINISHED = new Map([
  ["length", OUT_OF_TOKENS],
  ["max_tokens", OUT_OF_TOKENS],
  [
    "model_context_window_exceeded",
    "The reply was cut off by the model's context window. Set the model's context_window.",
  ],
  ["content_filter", BLOCKED],
  ["safety", BLOCKED],
  ["recitation", BLOCKED],
  ["blocklist", BLOCKED],
  ["prohibited_content", BLOCKED],
  ["spii", BLOCKED],
  ["refusal", "The model refused to answer."],
  ["tool_calls", CALLED_TOOL],
  ["function_call", CALLED_TOOL],
  ["tool_use", CALLED_TOOL],
  ["pause_turn", CALLED_TOOL],
  ["schema_enforcement_failed", "The provider could not hold the reply to its schema."],
]);

/** A string, or typed parts among which only the text counts: thinking may come first. */
export function contentText(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  const part = z.object({ type: z.enum(["text", "output_text"]).optional(), text: z.string() });
  return content.map((item) => part.safeParse(item).data?.text ?? "").join("");
}

/** Only a stop reason that is known to mean "done" makes a reply complete. `note` is the provider's own explanation. */
export function replyOf(parts: {
  reason?: string | null;
  text: string;
  usage?: Usage;
  note?: string | null;
}): ModelReply {
  const { text, usage, note } = parts;
  const reason = parts.reason?.toLowerCase() ?? "";
  if (FINISHED.has(reason)) return { kind: "complete", text, usage };
  const unknown = reason
    ? `The model stopped for an unknown reason (${parts.reason}).`
    : "The provider did not say that the model finished.";
  const detail = UNFINISHED.get(reason) ?? unknown;
  return { kind: "unfinished", detail: note ? `${detail} It said: ${note}` : detail, usage };
}

/** Counts that cannot be true are worse than none: the engine would settle the budget at them. */
export function plausible(usage: Usage): Usage | undefined {
  const counts = Object.values(usage).every((count) => Number.isSafeInteger(count) && count >= 0);
  const coherent = usage.inputTokens > 0 && usage.cachedTokens + usage.cacheWriteTokens <= usage.inputTokens;
  return counts && coherent ? usage : undefined;
}
