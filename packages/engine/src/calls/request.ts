import { allowanceFor, fitsIn, LEAST_CLUSTER_BYTES, replyTokensIn, shrunk } from "../budget/token-allowance.js";
import { paragraphs } from "../excerpts/prompt-blocks.js";
import type { Message, Model, ModelRequest } from "../ports.js";
import type { Masker } from "../secrets/masker.js";
import type { Settings } from "../settings/schema.js";
import type { Pass } from "./pass.js";
import { RETRIEVAL_INSTRUCTIONS } from "./retrieval-prompt.js";
import type { RetrievalSession } from "./retrieval-session.js";

const SHRINKING = 0.75;

/** What every call of a run draws on. */
export interface CallSources {
  settings: Settings;
  masker: Masker;
  /** Absent when retrieval is off. */
  retrieval?: RetrievalSession;
}

export function listedWindow({ contextWindow }: Model): number {
  return contextWindow ?? Number.POSITIVE_INFINITY;
}

/** A pass is priced and fitted before it is sent. Its messages stay the same objects, so their tokens are counted once. */
const written = new WeakMap<Pass, readonly Message[]>();

/** The request to weigh, with the output cap that the window leaves room for. `maskedRequest` makes it fit to be sent. */
export function requestIn(window: number, pass: Pass, { settings, retrieval }: CallSources): ModelRequest {
  const mayAsk = retrieval?.mayAsk ?? false;
  const messages = written.get(pass) ?? [
    { role: "system", text: paragraphs(pass.instructions, mayAsk && RETRIEVAL_INSTRUCTIONS), cache: true },
    // Writing to a cache can cost extra, which only a later round earns back.
    { role: "user", text: pass.prompt.toWellFormed(), cache: mayAsk },
  ];
  written.set(pass, messages);
  const maxTokens = replyTokensIn(window, settings.limits.max_tokens);
  return { pass: pass.name, messages, schema: pass.shape.schema(mayAsk), maxTokens };
}

/** Code is masked line by line, but paths and the names of definitions reach a prompt by other ways. */
export function maskedRequest(request: ModelRequest, masker: Masker): ModelRequest {
  const messages = request.messages.map((message) => {
    const text = message.role === "user" ? masker.mask(message.text) : message.text;
    return text === message.text ? message : { ...message, text };
  });
  return { ...request, messages };
}

/** The pass itself if it fits the window, else the same task as passes that do, and none if there are no such. */
export async function fitted(pass: Pass, window: number, sources: CallSources): Promise<Pass[]> {
  const fits = (part: Pass): boolean => fitsIn(window, requestIn(window, part, sources));
  if (fits(pass)) return [pass];
  let allowance = allowanceFor(window, sources.settings.limits.max_tokens);
  for (; allowance.cluster >= LEAST_CLUSTER_BYTES; allowance = shrunk(allowance, SHRINKING)) {
    const parts = await pass.within(allowance);
    if (parts.every(fits)) return parts;
  }
  return [];
}
