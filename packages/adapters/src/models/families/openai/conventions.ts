// What Chat Completions and Responses have in common.
import type { Message, ModelRequest } from "@demur/engine";
import * as z from "zod";
import { isTable, type RequestBody } from "../../api/body.js";
import type { ClientOptions, SdkClient } from "../../api/exchange.js";
import { breakpointsIn, type ModelTarget, type RequestForm, withSchemaStated } from "../../api/family.js";
import {
  blamesFormat,
  effortAfter,
  type LastingStepDown,
  type Refusal,
  SCHEMA_IN_PROMPT,
} from "../../api/step-down.js";
import { cannotReason, isClaude, marksCache } from "../../generations.js";
import { findHost, isOpenRouter, REQUIRE_PARAMETERS } from "./openrouter.js";

const FORMATS = ["json_schema", "json_object", "text"] as const;
const MAX_BREAKPOINTS = 3;
const BREAKPOINT = "prompt_cache_breakpoint";
const CLAUDE_MARK = "cache_control";
const MARKS = { [BREAKPOINT]: { mode: "explicit" }, [CLAUDE_MARK]: { type: "ephemeral" } };
/** Servers have many switches of their own for thinking, and some refuse an effort beside one. */
const OWN_SWITCH = /"(?:\w*effort|\w*think\w*)":|"reasoning":\{[^}]*"(?:enabled|max_tokens)":/;

type ReplyFormat = (typeof FORMATS)[number];

export const count = z.number().nullish();
export const cacheCounts = z.object({ cached_tokens: count, cache_write_tokens: count }).nullish();

export async function client(options: ClientOptions): Promise<SdkClient> {
  const { OpenAI } = await import("openai");
  return new OpenAI(options);
}

/** OpenAI's own service, or a gateway to it, as against a server that imitates it. */
export function isOpenAi(target: ModelTarget): boolean {
  const { model, endpoint } = target;
  const isOwnHost = /(?:^|\.)openai\.(?:azure\.)?com$/.test(new URL(endpoint.baseUrl).hostname);
  return !isOpenRouter(target) && (model.provider === "openai" || isOwnHost || /^(?:gpt-|o)\d/.test(model.name));
}

export function effortOf({ model, extra }: ModelTarget, refused: RequestForm["refused"]): string | undefined {
  const isSettled = model.thinking_budget === 0 || OWN_SWITCH.test(JSON.stringify(extra));
  const unasked = isSettled || cannotReason(model.name) ? undefined : "medium";
  return effortAfter(refused, model.reasoning_effort ?? unasked);
}

/** What `extra_body` says about the format only chooses where stepping down starts. */
export function formatOf({ extra }: ModelTarget, refused: RequestForm["refused"]): ReplyFormat {
  const start = FORMATS.findIndex((type) => isTable(extra.response_format) && extra.response_format.type === type);
  return FORMATS.find((type, index) => index >= start && !refused.has(type)) ?? "text";
}

/** `partType` is the protocol's name for a part that holds text. */
export function messagesOf(
  request: ModelRequest,
  target: ModelTarget,
  refused: RequestForm["refused"],
  partType: string,
): RequestBody[] {
  const isEnforced = formatOf(target, refused) === "json_schema" && !refused.has(REQUIRE_PARAMETERS);
  const messages = isEnforced ? request.messages : withSchemaStated(request);
  const mark = cacheMarkOf(target, refused);
  const breakpoints = breakpointsIn(messages, MAX_BREAKPOINTS);
  const parts = (message: Message): RequestBody[] => [
    {
      type: partType,
      text: message.text,
      ...(mark && breakpoints.includes(message) && { [mark]: MARKS[mark] }),
    },
  ];
  return messages.map((message) => ({
    role: message.role,
    content: mark && message.cache ? parts(message) : message.text,
  }));
}

/** OpenRouter caches Claude's prompts only where they are marked. */
function cacheMarkOf(target: ModelTarget, refused: RequestForm["refused"]): keyof typeof MARKS | undefined {
  const { name } = target.model;
  if (isOpenRouter(target) && isClaude(name) && !refused.has(CLAUDE_MARK)) return CLAUDE_MARK;
  return isOpenAi(target) && marksCache(name) && !refused.has(BREAKPOINT) ? BREAKPOINT : undefined;
}

export function cacheFieldsOf(
  { pass }: ModelRequest,
  target: ModelTarget,
  refused: RequestForm["refused"],
): RequestBody {
  return {
    // Passes of one kind share their instructions, and this sends them to the same cache.
    prompt_cache_key: isOpenAi(target) ? `demur-${pass}` : undefined,
    // Otherwise the server writes each whole prompt to its cache, at the dearer price, and no other pass reads it.
    prompt_cache_options: cacheMarkOf(target, refused) === BREAKPOINT ? { mode: "explicit" } : undefined,
  };
}

export function simplify({ complaint, refused }: Refusal, target: ModelTarget): LastingStepDown | undefined {
  const mark = cacheMarkOf(target, refused);
  if (mark && complaint.text.includes(mark)) return { refused: mark };
  return blamesFormat(complaint) ? looserFormat(target, refused) : undefined;
}

export function reroute(refusal: Refusal, target: ModelTarget): LastingStepDown | undefined {
  return findHost(refusal, target, looserFormat(target, refusal.refused));
}

function looserFormat(target: ModelTarget, refused: RequestForm["refused"]): LastingStepDown | undefined {
  const format = formatOf(target, refused);
  return format === "text" ? undefined : { refused: format, instead: SCHEMA_IN_PROMPT };
}
