import type { Failure } from "../notices.js";
import type { Model, ModelReply } from "../ports.js";

/** Enough for every attempt of several passes, so that one bad request or a short outage never trips it. */
const MAX_FAULTS_IN_A_ROW = 32;

/** Remembers which models are down for this run, so that a hundred passes do not each wait to find out. */
export class Outages {
  readonly #down = new Map<Model, string>();
  readonly #faultsInARow = new Map<Model, number>();
  readonly #letDown = new Map<Model, Failure>();

  of(model: Model): string | undefined {
    return this.#down.get(model);
  }

  /** Why a pass gave up on reaching it, if one has. */
  letDownBy(model: Model): Failure | undefined {
    return this.#letDown.get(model);
  }

  hasLetDown(model: Model): boolean {
    return this.#letDown.has(model);
  }

  noteLetDown(model: Model, failure: Failure): void {
    this.#letDown.set(model, failure);
  }

  record(model: Model, reply: ModelReply): void {
    const isFault = reply.kind === "failed" && reply.retry !== "no";
    const faults = isFault ? (this.#faultsInARow.get(model) ?? 0) + 1 : 0;
    this.#faultsInARow.set(model, faults);
    if (reply.kind !== "failed") this.#letDown.delete(model);
    if (isFault && (reply.retry === "give-up" || faults >= MAX_FAULTS_IN_A_ROW)) this.#down.set(model, reply.detail);
  }
}
