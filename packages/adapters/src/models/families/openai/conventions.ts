// What Chat Completions and Responses have in common.
import type { Message, ModelRequest } from "@demur/engine";
import * as z from "zod";
import { isTable, type RequestBody } from "../../api/body.js";
import {
  breakpointsIn,
  type Family,
  type LastingStepDown,
  type Refusal,
  type RequestForm,
  withSchemaStated,
} from "../../api/family.js";
import { blamesFormat, effortAfter, SCHEMA_IN_PROMPT } from "../../api/step-down.js";
import { cannotReason, isClaude, marksCache } from "../../generations.js";
import { findHost, isOpenRouter, REQUIRE_PARAMETERS } from "../../openrouter.js";

const FORMATS = ["json_schema", "json_object", "text"] as const;
const MAX_BREAKPOINTS = 3;
const BREAKPOINT = "prompt_cache_breakpoint";
const CLAUDE_MARK = "cache_control";
const MARKS = { [BREAKPOINT]: { mode: "explicit" }, [CLAUDE_MARK]: { type: "ephemeral" } };
/** Servers have many switches of their own for thinking, and some refuse an effort beside one. */
const OWN_SWITCH = /"(?:\w*effort|\w*think\w*)":|"reasoning":\{[^}]*"(?:enabled|max_tokens)":/;

export const count = z.number().nullish();
export const cacheCounts = z
  .object({ cached_tokens: count, cache_write_tokens: count })
  .nullish()
  .transform((said) => ({ cachedTokens: said?.cached_tokens ?? 0, cacheWriteTokens: said?.cache_write_tokens ?? 0 }));

export const OPENAI: Pick<Family, "keyHeader" | "client" | "reroute"> = {
  keyHeader: "authorization",
  async client(options) {
    const { OpenAI } = await import("openai");
    return new OpenAI(options);
  },
  reroute: (refusal) => findHost(refusal, looserFormat(refusal)),
};

/** OpenAI's own service, or a gateway to it, as against a server that imitates it. */
export function isOpenAi(form: RequestForm): boolean {
  const { model, baseUrl } = form;
  const isOwnHost = /(?:^|\.)openai\.(?:azure\.)?com$/.test(new URL(baseUrl).hostname);
  return !isOpenRouter(form) && (model.provider === "openai" || isOwnHost || /^(?:gpt-|o)\d/.test(model.name));
}

export function effortOf({ model, extra, refused }: RequestForm): string | undefined {
  const isSettled = model.thinking_budget === 0 || OWN_SWITCH.test(JSON.stringify(extra));
  const unasked = isSettled || cannotReason(model.name) ? undefined : "medium";
  return effortAfter(refused, model.reasoning_effort ?? unasked);
}

/** What `extra_body` says about the format only chooses where stepping down starts. */
export function formatOf({ extra, refused }: RequestForm): (typeof FORMATS)[number] {
  const start = FORMATS.findIndex((type) => isTable(extra.response_format) && extra.response_format.type === type);
  return FORMATS.find((type, index) => index >= start && !refused.has(type)) ?? "text";
}

/** `partType` is the protocol's name for a part that holds text. */
export function messagesOf(request: ModelRequest, form: RequestForm, partType: string): RequestBody[] {
  const isEnforced = formatOf(form) === "json_schema" && !form.refused.has(REQUIRE_PARAMETERS);
  const messages = isEnforced ? request.messages : withSchemaStated(request);
  const mark = cacheMarkOf(form);
  const breakpoints = breakpointsIn(messages, MAX_BREAKPOINTS);
  const contentOf = (message: Message): string | RequestBody[] => {
    if (!mark || !message.cache) return message.text;
    return [{ type: partType, text: message.text, ...(breakpoints.includes(message) && { [mark]: MARKS[mark] }) }];
  };
  return messages.map((message) => ({ role: message.role, content: contentOf(message) }));
}

/** OpenRouter caches Claude's prompts only where they are marked. */
function cacheMarkOf(form: RequestForm): keyof typeof MARKS | undefined {
  const { model, refused } = form;
  if (isOpenRouter(form) && isClaude(model.name) && !refused.has(CLAUDE_MARK)) return CLAUDE_MARK;
  return isOpenAi(form) && marksCache(model.name) && !refused.has(BREAKPOINT) ? BREAKPOINT : undefined;
}

/** The fields that say where a request is to go. */
export function routingOf({ pass }: ModelRequest, form: RequestForm): RequestBody {
  return {
    // Passes of one kind share their instructions, and this sends them to the same cache.
    prompt_cache_key: isOpenAi(form) ? `demur-${pass}` : undefined,
    // Otherwise the server writes each whole prompt to its cache, at the dearer price, and no other pass reads it.
    prompt_cache_options: cacheMarkOf(form) === BREAKPOINT ? { mode: "explicit" } : undefined,
    // Otherwise it may go to a host that ignores the schema. The user's own routing rules are merged into this.
    provider: isOpenRouter(form) ? { require_parameters: true } : undefined,
  };
}

export function simplify(refusal: Refusal): LastingStepDown | undefined {
  const mark = cacheMarkOf(refusal);
  if (mark && refusal.complaint.text.includes(mark)) return { refused: mark };
  return blamesFormat(refusal.complaint) ? looserFormat(refusal) : undefined;
}

function looserFormat(form: RequestForm): LastingStepDown | undefined {
  const format = formatOf(form);
  return format === "text" ? undefined : { refused: format, instead: SCHEMA_IN_PROMPT };
}
