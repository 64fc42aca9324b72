import { paragraphs } from "../excerpts/prompt-blocks.js";
import type { Message, ModelRequest } from "../ports.js";
import type { Masker } from "../secrets/masker.js";
import type { Pass } from "./pass.js";
import { RETRIEVAL_INSTRUCTIONS } from "./retrieval-prompt.js";
import type { RetrievalSession } from "./retrieval-session.js";

/** What every call of a run draws on. */
export interface CallSources {
  masker: Masker;
  /** Absent when retrieval is off. */
  retrieval?: RetrievalSession;
}

/** A pass is priced and fitted before it is sent. Its messages stay the same objects, so their tokens are counted once. */
const written = new WeakMap<Pass<unknown>, readonly Message[]>();

/** The request to weigh. `maskedRequest` makes it fit to be sent. */
export function requestOf(pass: Pass<unknown>, { retrieval }: CallSources, maxTokens: number): ModelRequest {
  const mayAsk = retrieval?.mayAsk ?? false;
  const messages = written.get(pass) ?? [
    { role: "system", text: paragraphs(pass.instructions, mayAsk && RETRIEVAL_INSTRUCTIONS), cache: true },
    // Writing to a cache can cost extra, which only a later round earns back.
    { role: "user", text: pass.prompt.toWellFormed(), cache: mayAsk },
  ];
  written.set(pass, messages);
  return { pass: pass.name, messages, schema: pass.shape.schema(mayAsk), maxTokens };
}

/** Code is masked line by line, but paths and the names of definitions reach a prompt by other ways. */
export function maskedRequest(request: ModelRequest, { masker }: CallSources): ModelRequest {
  const messages = request.messages.map((message) => {
    const text = message.role === "user" ? masker.mask(message.text) : message.text;
    return text === message.text ? message : { ...message, text };
  });
  return { ...request, messages };
}
