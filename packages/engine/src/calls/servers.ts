import type { Failure } from "../notices.js";
import type { Model, ModelReply } from "../ports.js";
import type { Deadline } from "./deadline.js";
import { listedWindow } from "./request.js";

/** Enough for every attempt of several passes, so that one bad request or a short outage never trips it. */
const MAX_FAULTS_IN_A_ROW = 32;

/** What a run has found out about each model's server, so that a hundred passes do not each wait to find out. */
export class Servers {
  /** Why a model is down for the rest of the run. */
  readonly outages = new Map<Model, string>();
  /** Why a pass gave up on reaching a model that has not answered since. */
  readonly letDowns = new Map<Model, Failure>();
  readonly #faultsInARow = new Map<Model, number>();
  readonly #windows = new Map<Model, Promise<number | undefined>>();

  constructor(readonly deadline: Deadline) {}

  /** In tokens. A server is asked once, and only when needed, since that can make it load the model. */
  async windowOf(model: Model): Promise<number> {
    const served = this.#windows.get(model) ?? this.deadline.within(async (signal) => model.servedWindow?.(signal));
    this.#windows.set(model, served);
    return Math.min(listedWindow(model), (await served) ?? Number.POSITIVE_INFINITY);
  }

  record(model: Model, reply: ModelReply): void {
    const isFault = reply.kind === "failed" && reply.retry !== "no";
    const faults = isFault ? (this.#faultsInARow.get(model) ?? 0) + 1 : 0;
    this.#faultsInARow.set(model, faults);
    if (reply.kind !== "failed") this.letDowns.delete(model);
    if (isFault && (reply.retry === "give-up" || faults >= MAX_FAULTS_IN_A_ROW)) this.outages.set(model, reply.detail);
  }
}
