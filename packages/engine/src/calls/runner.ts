import pLimit, { type LimitFunction } from "p-limit";
import { worstUsdOf } from "../budget/cost.js";
import { Ledger } from "../budget/ledger.js";
import { debtSentence, labelOf } from "../reports/notices.js";
import { PassCaller, type RunCalls } from "./call.js";
import { withHalving } from "./halving.js";
import type { Outcome } from "./outcome.js";
import type { Pass } from "./pass.js";
import { requestIn } from "./request.js";

/** Runs passes side by side, starting them in the order in which they were submitted. */
export class PassRunner {
  readonly #ledger: Ledger;
  readonly #limit: LimitFunction;
  /** Settles once no pass that has started can ask for more code. */
  #turns: Promise<unknown> = Promise.resolve();
  #announced = 0;

  constructor(
    readonly run: RunCalls,
    availableUsd: number,
  ) {
    this.#ledger = new Ledger(availableUsd);
    this.#limit = pLimit(run.sources.settings.limits.concurrency);
  }

  announce(morePasses: number): void {
    this.#announced += morePasses;
    this.run.onProgress?.({ kind: "planned", passes: this.#announced });
  }

  /** Whether `passes`, at their worst, could leave too little for one more like them. */
  mayExhaust(passes: readonly Pass[]): boolean {
    const { models, sources } = this.run;
    const calls = 1 + (sources.retrieval?.maxRounds ?? 0);
    const worst = passes.map(
      (pass) => calls * worstUsdOf(requestIn(Number.POSITIVE_INFINITY, pass, sources), models[pass.tier].price),
    );
    const sum = worst.reduce((total, usd) => total + usd, worst[0] ?? 0);
    return sum > 0 && this.#ledger.spentUsd + sum > this.#ledger.availableUsd;
  }

  /** A pass that had to be made in parts has an outcome for each. */
  async submit<P extends Pass>(passes: readonly P[]): Promise<Outcome<P>[]> {
    const outcomes = await Promise.all(passes.map((pass) => this.#limit(() => this.#perform(pass))));
    // A pass's parts are of its own kind, and their replies are read by its shape.
    return outcomes.flat() as Outcome<P>[];
  }

  async #perform(pass: Pass): Promise<Outcome[]> {
    const { onProgress } = this.run;
    onProgress?.({ kind: "started", pass: labelOf(pass) });
    const turn = { begun: this.#turns, end: (): void => {} };
    this.#turns = Promise.all([turn.begun, new Promise<void>((resolve) => (turn.end = resolve))]);
    const account = this.#ledger.open();
    try {
      const caller = new PassCaller(pass, this.run, account, turn);
      caller.earmark(pass);
      const outcomes = await withHalving(caller);
      const failure = outcomes.find((each) => each.failure)?.failure;
      const runUsd = this.#ledger.spentUsd;
      onProgress?.({ kind: "finished", pass: labelOf(pass), runUsd, failure: failure && debtSentence(failure) });
      return outcomes;
    } finally {
      turn.end();
      account.close();
    }
  }
}
