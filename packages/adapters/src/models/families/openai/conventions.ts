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
import { cannotReason, marksCache } from "../../generations.js";
import { findHost, isOpenRouter, REQUIRE_PARAMETERS } from "./openrouter.js";

const FORMATS = ["json_schema", "json_object", "text"] as const;
const MAX_BREAKPOINTS = 3;
const BREAKPOINT = "prompt_cache_breakpoint";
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
  const mayMark = isOpenAi(target) && marksCache(target.model.name) && !refused.has(BREAKPOINT);
  const breakpoints = breakpointsIn(messages, MAX_BREAKPOINTS);
  const parts = (message: Message): RequestBody[] => [
    {
      type: partType,
      text: message.text,
      [BREAKPOINT]: breakpoints.includes(message) ? { mode: "explicit" } : undefined,
    },
  ];
  return messages.map((message) => ({
    role: message.role,
    content: mayMark && message.cache ? parts(message) : message.text,
  }));
}

/** Passes of one kind share their instructions, and this sends them to the same cache. */
export function cacheKeyOf({ pass }: ModelRequest, target: ModelTarget): string | undefined {
  return isOpenAi(target) ? `demur-${pass}` : undefined;
}

export function simplify({ complaint, refused }: Refusal, target: ModelTarget): LastingStepDown | undefined {
  if (complaint.text.includes(BREAKPOINT)) return { refused: BREAKPOINT };
  return blamesFormat(complaint) ? looserFormat(target, refused) : undefined;
}

export function reroute(refusal: Refusal, target: ModelTarget): LastingStepDown | undefined {
  return findHost(refusal, target, looserFormat(target, refusal.refused));
}

function looserFormat(target: ModelTarget, refused: RequestForm["refused"]): LastingStepDown | undefined {
  const format = formatOf(target, refused);
  return format === "text" ? undefined : { refused: format, instead: SCHEMA_IN_PROMPT };
}
