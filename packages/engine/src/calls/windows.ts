import type { CapSettings } from "../budget/output-cap.js";
import { allowanceFor, LEAST_CLUSTER_BYTES, replyTokensIn, roomBeside, shrunk } from "../budget/token-allowance.js";
import type { Model, ModelRequest } from "../ports.js";
import type { Deadline } from "./deadline.js";
import type { Pass } from "./pass.js";
import { type CallSources, requestOf } from "./request.js";

const SHRINKING = 0.75;

/** What decides a request's size, besides its pass and the window. */
export interface Sizing {
  settings: CapSettings;
  sources: CallSources;
}

export function listedWindow({ contextWindow }: Model): number {
  return contextWindow ?? Number.POSITIVE_INFINITY;
}

/** Each model's window in tokens. A server is asked once, and only when needed, since that can make it load the model. */
export class Windows {
  readonly #known = new Map<Model, Promise<number>>();

  constructor(
    private readonly deadline: Deadline,
    private readonly signal?: AbortSignal,
  ) {}

  of(model: Model): Promise<number> {
    const window = this.#known.get(model) ?? this.#ask(model);
    this.#known.set(model, window);
    return window;
  }

  async #ask(model: Model): Promise<number> {
    const served = await this.deadline.within(async (either) => model.servedWindow?.(either), this.signal);
    return Math.min(listedWindow(model), served ?? Number.POSITIVE_INFINITY);
  }
}

/** A pass's request, with the output cap that the window leaves room for. */
export function requestIn(window: number, pass: Pass<unknown>, { settings, sources }: Sizing): ModelRequest {
  return requestOf(pass, sources, replyTokensIn(window, settings.limits.max_tokens));
}

/** The pass itself if it fits the window, else the same task as passes that do, and none if there are no such. */
export async function fitted<P extends Pass<unknown>>(pass: P, window: number, sizing: Sizing): Promise<P[]> {
  const fits = (part: P): boolean => {
    const request = requestIn(window, part, sizing);
    return roomBeside(request.messages, window) >= request.maxTokens;
  };
  if (fits(pass)) return [pass];
  let allowance = allowanceFor(window, sizing.settings.limits.max_tokens);
  for (; allowance.cluster >= LEAST_CLUSTER_BYTES; allowance = shrunk(allowance, SHRINKING)) {
    const parts = await pass.within(allowance);
    if (parts.every(fits)) return parts;
  }
  return [];
}
