import pLimit, { type LimitFunction } from "p-limit";
import { earmarkFor } from "../budget/cost.js";
import { Ledger } from "../budget/ledger.js";
import type { TokenAllowance } from "../budget/token-allowance.js";
import { paragraphs } from "../excerpts/prompt-blocks.js";
import type { ModelChoice, ModelRequest, Ports } from "../ports.js";
import { debtSentence, labelOf } from "../reports/notices.js";
import type { Masker } from "../secrets/masker.js";
import { DEFAULT_MAX_TOKENS, type Settings } from "../settings/schema.js";
import { shortened } from "../wording.js";
import { type CallContext, call } from "./call.js";
import type { Deadline } from "./deadline.js";
import { Outages } from "./outages.js";
import type { Outcome, Pass } from "./pass.js";
import { RETRIEVAL_INSTRUCTIONS } from "./retrieval-prompt.js";
import type { RetrievalSession } from "./retrieval-session.js";
import { followUp } from "./rounds.js";

/** What every call of a run draws on. */
export interface CallSources {
  allowance: TokenAllowance;
  masker: Masker;
  /** Absent when retrieval is off. */
  retrieval?: RetrievalSession;
}

export function requestOf<Item>(pass: Pass<Item>, { allowance, retrieval }: CallSources): ModelRequest {
  const mayAsk = retrieval !== undefined && retrieval.maxRounds > 0;
  return {
    pass: pass.name,
    messages: [
      { role: "system", text: paragraphs(pass.instructions, mayAsk && RETRIEVAL_INSTRUCTIONS), cache: true },
      // Writing to a cache can cost extra, which only a later round earns back.
      { role: "user", text: pass.prompt.toWellFormed(), cache: mayAsk },
    ],
    schema: pass.shape.schema(mayAsk),
    maxTokens: allowance.replyTokens,
  };
}

interface RunLimits {
  availableUsd: number;
  settings: Pick<Settings, "limits" | "wroteMaxTokens">;
  deadline: Deadline;
}

/** Runs passes side by side, starting them in the order in which they were submitted. */
export class PassRunner {
  readonly #ledger: Ledger;
  readonly #outages = new Outages();
  readonly #limit: LimitFunction;
  #announced = 0;

  constructor(
    private readonly models: ModelChoice,
    private readonly limits: RunLimits,
    private readonly sources: CallSources,
    private readonly ports: Pick<Ports, "onProgress" | "signal">,
  ) {
    this.#ledger = new Ledger(limits.availableUsd);
    this.#limit = pLimit(limits.settings.limits.concurrency);
  }

  announce(morePasses: number): void {
    this.#announced += morePasses;
    this.ports.onProgress?.({ kind: "planned", passes: this.#announced });
  }

  submit<Item, P>(passes: readonly (P & Pass<Item>)[]): Promise<(Outcome<Item> & { pass: P })[]> {
    const { onProgress } = this.ports;
    const run = async (pass: P & Pass<Item>): Promise<Outcome<Item> & { pass: P }> => {
      onProgress?.({ kind: "started", pass: labelOf(pass) });
      let { failure, ...outcome } = await this.#perform(pass);
      if (failure?.kind === "failed") failure = { ...failure, detail: this.#safe(failure.detail) };
      const runUsd = this.#ledger.spentUsd;
      onProgress?.({ kind: "finished", pass: labelOf(pass), runUsd, failure: failure && debtSentence(failure) });
      return { ...outcome, pass, failure };
    };
    return Promise.all(passes.map((pass) => this.#limit(run, pass)));
  }

  async #perform<Item>(pass: Pass<Item>): Promise<Outcome<Item>> {
    const { models, ports } = this;
    const { allowance, retrieval, masker } = this.sources;
    // Code is masked line by line, but paths and the names of definitions reach a prompt by other ways.
    const request = requestOf({ ...pass, prompt: masker.mask(pass.prompt) }, this.sources);
    const choices = [...new Set([models[pass.tier], models.triage])];
    const earmarks = choices.map(({ price }) => earmarkFor(request, price, retrieval ?? { maxRounds: 0, maxBytes: 0 }));
    const account = this.#ledger.open(Math.max(...earmarks));
    const turn = retrieval?.nextTurn();
    const { deadline, settings } = this.limits;
    const mayRaiseCap = settings.limits.max_tokens === DEFAULT_MAX_TOKENS && !settings.wroteMaxTokens;
    const shared = { deadline, mayRaiseCap, outages: this.#outages, signal: ports.signal };
    const spend = { name: pass.name, usd: 0, inputTokens: 0, outputTokens: 0 };
    const nothing = { pass, spend, items: [], replies: [], notices: [], steppedDown: false };
    const onWait: CallContext["onWait"] = (ms, reason) =>
      ports.onProgress?.({ kind: "waiting", pass: labelOf(pass), ms, reason: this.#safe(reason) });

    try {
      for (const model of choices) {
        const context: CallContext = { ...shared, model, account, spend, onWait };
        const answer = await call(context, request, pass.shape);
        if (answer.kind === "unpaid") continue;
        if (answer.kind === "failed") return { ...nothing, failure: answer };

        const rounds = retrieval &&
          turn && { turn, maxRounds: retrieval.maxRounds, masker, maxPromptBytes: allowance.prompt };
        const last = rounds
          ? await followUp(pass, { request, answer }, context, rounds)
          : { items: answer.items, replies: [answer.fields] };
        return { ...nothing, ...last, model, steppedDown: model !== choices[0] };
      }
      return { ...nothing, failure: { kind: "unpaid" } };
    } finally {
      turn?.end();
      account.close();
    }
  }

  #safe(detail: string): string {
    return shortened(this.sources.masker.mask(detail), 600);
  }
}
