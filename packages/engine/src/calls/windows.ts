import { allowanceFor, LEAST_CLUSTER_BYTES, roomBeside, shrunk } from "../budget/token-allowance.js";
import type { Model, ModelRequest } from "../ports.js";
import type { Deadline } from "./deadline.js";
import type { Pass } from "./pass.js";

const SHRINKING = 0.75;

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

/** The pass itself if it fits the window, else the same task as passes that do, and none if there are no such. */
export async function fitted<P extends Pass<unknown>>(
  pass: P,
  { window, maxTokens }: { window: number; maxTokens: number },
  requestFor: (pass: P) => ModelRequest,
): Promise<P[]> {
  const fits = (part: P): boolean => {
    const request = requestFor(part);
    return roomBeside(request.messages, window) >= request.maxTokens;
  };
  if (fits(pass)) return [pass];
  let allowance = allowanceFor(window, maxTokens);
  for (; allowance.cluster >= LEAST_CLUSTER_BYTES; allowance = shrunk(allowance, SHRINKING)) {
    const parts = await pass.within(allowance);
    if (parts.every(fits)) return parts;
  }
  return [];
}
