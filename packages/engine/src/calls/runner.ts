import pLimit, { type LimitFunction } from "p-limit";
import { Ledger } from "../budget/ledger.js";
import { worstUsdAt } from "../budget/output-cap.js";
import { debtSentence, labelOf } from "../reports/notices.js";
import { Errand, earmarkOf, type RunCalls } from "./errand.js";
import { type OutcomeOf, withHalving } from "./halving.js";
import { Outages } from "./outages.js";
import type { Pass } from "./pass.js";
import { requestOf } from "./request.js";

/** Runs passes side by side, starting them in the order in which they were submitted. */
export class PassRunner {
  readonly #run: RunCalls;
  readonly #ledger: Ledger;
  readonly #limit: LimitFunction;
  #announced = 0;

  constructor(run: Omit<RunCalls, "outages">, availableUsd: number) {
    this.#run = { ...run, outages: new Outages() };
    this.#ledger = new Ledger(availableUsd);
    this.#limit = pLimit(run.settings.limits.concurrency);
  }

  announce(morePasses: number): void {
    this.#announced += morePasses;
    this.#run.onProgress?.({ kind: "planned", passes: this.#announced });
  }

  /** Whether `passes`, at their worst, could leave too little for one more like them. */
  mayExhaust(passes: readonly Pass<unknown>[]): boolean {
    const { models, settings, sources } = this.#run;
    const maxTokens = settings.limits.max_tokens;
    const calls = 1 + (sources.retrieval?.maxRounds ?? 0);
    const worst = passes.map(
      (pass) => calls * worstUsdAt(maxTokens, requestOf(pass, sources, maxTokens), models[pass.tier].price),
    );
    const sum = worst.reduce((total, usd) => total + usd, worst[0] ?? 0);
    return sum > 0 && this.#ledger.spentUsd + sum > this.#ledger.availableUsd;
  }

  /** A pass that had to be made in parts has an outcome for each. */
  async submit<Item, P extends Pass<Item>>(passes: readonly (P & Pass<Item>)[]): Promise<OutcomeOf<Item, P>[]> {
    const outcomes = await Promise.all(passes.map((pass) => this.#limit(() => this.#perform<Item, P>(pass))));
    return outcomes.flat();
  }

  async #perform<Item, P extends Pass<Item>>(pass: P): Promise<OutcomeOf<Item, P>[]> {
    const { onProgress, sources } = this.#run;
    onProgress?.({ kind: "started", pass: labelOf(pass) });
    const account = this.#ledger.open(earmarkOf(pass, this.#run));
    const turn = sources.retrieval?.nextTurn();
    try {
      const errand = new Errand<Item, P>(pass, this.#run, account, turn);
      const outcomes = await withHalving<Item, P>(pass, (passes) => errand.attempt(passes));
      const failure = outcomes.find((each) => each.failure)?.failure;
      const runUsd = this.#ledger.spentUsd;
      onProgress?.({ kind: "finished", pass: labelOf(pass), runUsd, failure: failure && debtSentence(failure) });
      return outcomes;
    } finally {
      turn?.end();
      account.close();
    }
  }
}
