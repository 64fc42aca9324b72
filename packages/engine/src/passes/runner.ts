import type { Bench } from "../plan/bench.js";
import type { Model, ModelRequest } from "../ports.js";
import { paragraphs } from "../prompts/frame.js";
import { RETRIEVAL_INSTRUCTIONS } from "../prompts/retrieval.js";
import type { Run } from "../run.js";
import { shortened } from "../wording.js";
import { call, type Line, MAX_ATTEMPTS } from "./call.js";
import { costOf, worstUsage } from "./cost.js";
import { Ledger } from "./ledger.js";
import { Outages } from "./outages.js";
import { labelOf, type Outcome, type Pass } from "./pass.js";
import { followUp } from "./rounds.js";

export const NO_MONEY = "The budget could not pay for it.";

export function requestOf<Item>(pass: Pass<Item>, { room, library, maxRounds }: Bench): ModelRequest {
  const mayAsk = library !== undefined && maxRounds > 0;
  return {
    pass: pass.name,
    messages: [
      { role: "system", text: paragraphs(pass.instructions, mayAsk && RETRIEVAL_INSTRUCTIONS), cache: true },
      // Writing to a cache can cost extra, which only a later round earns back.
      { role: "user", text: pass.prompt.toWellFormed(), cache: mayAsk },
    ],
    schema: pass.shape.schema(mayAsk),
    maxTokens: room.replyTokens,
  };
}

/** Runs passes side by side, starting them in the order in which they were submitted. */
export class PassRunner {
  readonly #ledger: Ledger;
  readonly #outages = new Outages();
  readonly #waiting: (() => void)[] = [];
  #freeSlots: number;

  constructor(
    private readonly run: Run,
    private readonly bench: Bench,
    availableUsd: number,
  ) {
    this.#ledger = new Ledger(availableUsd);
    this.#freeSlots = run.request.settings.limits.concurrency;
  }

  async submit<Item>(pass: Pass<Item>): Promise<Outcome<Item>> {
    const { onProgress } = this.run.ports;
    await this.#takeSlot();
    try {
      onProgress?.({ kind: "started", pass: labelOf(pass) });
      const outcome = await this.#perform(pass);
      const failure = outcome.failure && this.#safe(outcome.failure);
      onProgress?.({ kind: "finished", pass: labelOf(pass), runUsd: this.#ledger.spentUsd, failure });
      return { ...outcome, failure };
    } finally {
      this.#releaseSlot();
    }
  }

  async #perform<Item>(pass: Pass<Item>): Promise<Outcome<Item>> {
    const { models, library, maxRounds, room } = this.bench;
    const { ports, masker } = this.run;
    // Code is masked line by line, but paths and the names of definitions reach a prompt by other ways.
    const request = requestOf({ ...pass, prompt: masker.mask(pass.prompt) }, this.bench);
    const choices = [...new Set([models[pass.tier], models.triage])];
    const account = this.#ledger.open(Math.max(...choices.map((model) => this.#ceiling(request, model))));
    const turn = library?.nextTurn();
    const spend = { name: pass.name, usd: 0, inputTokens: 0, outputTokens: 0 };
    const nothing = { pass, spend, items: [], notices: [], steppedDown: false };
    const onWait: Line["onWait"] = (ms, reason) =>
      ports.onProgress?.({ kind: "waiting", pass: labelOf(pass), ms, reason: this.#safe(reason) });

    try {
      for (const model of choices) {
        const line: Line = { model, account, spend, onWait, outages: this.#outages, signal: ports.signal };
        const answer = await call(line, request, pass.shape);
        if (answer.kind === "unpaid") continue;
        if (answer.kind === "failed") return { ...nothing, failure: answer.detail };

        const rounds = turn && { turn, maxRounds, masker, maxPromptBytes: room.prompt };
        const last = rounds ? await followUp(pass, { request, answer }, line, rounds) : { items: answer.items };
        return { ...nothing, ...last, model, steppedDown: model !== choices[0] };
      }
      return { ...nothing, failure: NO_MONEY };
    } finally {
      turn?.end();
      account.close();
    }
  }

  #ceiling(request: ModelRequest, { price }: Model): number {
    const { library, maxRounds } = this.bench;
    const rounds = library ? maxRounds : 0;
    // A round adds the last reply, which re-enters at our pessimistic rate, and excerpts with their line numbers.
    const extraTokens = rounds > 0 ? rounds * request.maxTokens * 3 + (library?.maxBytes ?? 0) : 0;
    const first = costOf(price, worstUsage(request, price));
    return MAX_ATTEMPTS * (first + rounds * costOf(price, worstUsage(request, price, extraTokens)));
  }

  #safe(detail: string): string {
    return shortened(this.run.masker.mask(detail), 600);
  }

  #takeSlot(): Promise<void> {
    if (this.#freeSlots === 0) return new Promise((resolve) => this.#waiting.push(resolve));
    this.#freeSlots--;
    return Promise.resolve();
  }

  #releaseSlot(): void {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#freeSlots++;
  }
}
