import { paragraphs } from "../excerpts/prompt-blocks.js";
import type { ModelRequest } from "../ports.js";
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

export function requestOf(pass: Pass<unknown>, { masker, retrieval }: CallSources, maxTokens: number): ModelRequest {
  const mayAsk = retrieval !== undefined && retrieval.maxRounds > 0;
  return {
    pass: pass.name,
    messages: [
      { role: "system", text: paragraphs(pass.instructions, mayAsk && RETRIEVAL_INSTRUCTIONS), cache: true },
      // Code is masked line by line, but paths and the names of definitions reach a prompt by other ways.
      // Writing to a cache can cost extra, which only a later round earns back.
      { role: "user", text: masker.mask(pass.prompt).toWellFormed(), cache: mayAsk },
    ],
    schema: pass.shape.schema(mayAsk),
    maxTokens,
  };
}
