import type { ModelReply, Usage } from "@demur/engine";
import * as z from "zod";
import type { Access } from "./access.js";

export type FailedReply = Extract<ModelReply, { kind: "failed" }>;

export interface ReplyParts {
  reason?: string | null;
  text: string;
  usage?: Usage;
  /** The provider's own explanation. */
  note?: string | null;
}

export const MAX_REPLY_BYTES = 4 * 1024 * 1024;
export const TOO_LARGE = billed("no", "The reply was over the limit of 4 MB, so it was not read.");
export const NOTHING_BILLED: Usage = { inputTokens: 0, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

const FINISHED = /^(?:stop|end_turn|stop_sequence|eos|completed)$/;
const AT_THE_CAP = /^(?:length|max_tokens|max_output_tokens|continuation)$/;
const PAST_THE_WINDOW = /^model_context_window_exceeded$/;
/** Gemini's compatible route puts its own reason after the usual one. */
const FILTERED =
  /^(?:content_filter.*|(?:image_)?safety|recitation|blocklist|prohibited_content|spii|sensitive|guardrail_intervened)$/;
const REFUSAL = /^refusal$/;
const UNFINISHED: [RegExp, string][] = [
  [AT_THE_CAP, "The reply was cut off at the output cap. Raise limits.max_tokens, or lower the model's reasoning."],
  [PAST_THE_WINDOW, "The reply was cut off by the model's context window. Set the model's context_window."],
  [/^reasoning_deadline_exceeded$/, "The model ran out of time to think. Lower its reasoning_effort."],
  [FILTERED, "The provider's content filter blocked the reply."],
  [REFUSAL, "The model refused to answer."],
  [
    /^(?:tool_calls|(?:malformed_)?function_call|tool_use|pause_turn)$/,
    "The model tried to call a tool instead of answering.",
  ],
  [/^schema_enforcement_failed$/, "The provider could not hold the reply to its schema."],
  [/^$/, "The provider did not say that the model finished."],
];

export function failure(retry: FailedReply["retry"], detail: string): FailedReply {
  return { kind: "failed", detail, retry, billable: false };
}

/** The provider may have run the request all the same. */
export function billed(retry: FailedReply["retry"], detail: string): FailedReply {
  return { kind: "failed", detail, retry, billable: true };
}

export function timedOut(who: string, { model, provider }: Access): FailedReply {
  const remedy = `If the model is slow, raise timeout_s under [providers.${model.provider}].`;
  return billed("later", `${who} timed out after ${provider.timeout_s} s. ${remedy}`);
}

/** A string, or typed parts among which only the text counts: thinking may come first. */
export function contentText(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  const part = z.object({ type: z.enum(["text", "output_text"]).optional(), text: z.string() });
  return content.map((item) => part.safeParse(item).data?.text ?? "").join("");
}

/** Only a stop reason that is known to mean "done" makes a reply complete. */
export function replyOf(parts: ReplyParts): ModelReply {
  const { text, usage, note } = parts;
  const reason = parts.reason?.toLowerCase() ?? "";
  if (Buffer.byteLength(text) > MAX_REPLY_BYTES) return TOO_LARGE;
  if (FINISHED.test(reason)) return { kind: "complete", text, usage };
  const known = UNFINISHED.find(([pattern]) => pattern.test(reason));
  const detail = known?.[1] ?? `The model stopped for an unknown reason (${parts.reason}).`;
  // Anthropic counts the prompt of a request that it refuses outright, and the token that ends it, but bills neither.
  const isUnbilled = REFUSAL.test(reason) && text === "" && usage !== undefined && usage.outputTokens <= 1;
  return {
    kind: "unfinished",
    detail: note ? `${detail} It said: ${note}` : detail,
    usage: isUnbilled ? { usd: 0, ...usage } : usage,
    cutOff: AT_THE_CAP.test(reason),
    refused: [FILTERED, REFUSAL, PAST_THE_WINDOW].some((pattern) => pattern.test(reason)),
  };
}

/** Counts that cannot be true are worse than none: the engine would settle the budget at them. */
export function plausible(usage: Usage): Usage | undefined {
  const counts = Object.values(usage).every((count) => Number.isSafeInteger(count) && count >= 0);
  const coherent = usage.inputTokens > 0 && usage.cachedTokens + usage.cacheWriteTokens <= usage.inputTokens;
  return counts && coherent ? usage : undefined;
}
