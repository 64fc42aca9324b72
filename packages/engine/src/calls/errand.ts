import type { PassSpend } from "@demur/marker";
import { earmarkFor } from "../budget/cost.js";
import type { Account } from "../budget/ledger.js";
import { LEAST_WINDOW, replyTokensIn, roomBeside } from "../budget/token-allowance.js";
import type { Failure, Notice } from "../notices.js";
import type { ModelChoice, ModelRequest, Ports } from "../ports.js";
import { labelOf } from "../reports/notices.js";
import { shortened } from "../wording.js";
import { type CallAnswer, type CallContext, call, type EarlierRound, type Setback } from "./call.js";
import type { Deadline } from "./deadline.js";
import type { OutcomeOf } from "./halving.js";
import type { Outages } from "./outages.js";
import type { Pass } from "./pass.js";
import { maskedRequest } from "./request.js";
import type { Turn } from "./retrieval-session.js";
import { followUp } from "./rounds.js";
import { ModelRoute } from "./route.js";
import { fitted, listedWindow, requestIn, type Sizing, type Windows } from "./windows.js";

const LONGEST_DETAIL = 900;

/** What the passes of a run share. */
export interface RunCalls extends Sizing, Pick<Ports, "onProgress" | "signal"> {
  models: ModelChoice;
  deadline: Deadline;
  windows: Windows;
  outages: Outages;
}

/** What to keep for a pass on whichever model it may come to. */
export function earmarkOf(pass: Pass<unknown>, run: RunCalls): number {
  const { models, sources } = run;
  const rounds = sources.retrieval ?? { maxRounds: 0, maxBytes: 0 };
  const earmarks = [...new Set([models[pass.tier], models.triage, models.fallback ?? models.triage])].map((model) =>
    earmarkFor(requestIn(listedWindow(model), pass, run), model.price, rounds),
  );
  return Math.max(...earmarks);
}

/** All the calls for one planned pass, one after another: on other models, in parts, and in rounds. */
export class Errand<Item, P extends Pass<Item>> {
  /** Both are since the last outcome. */
  #spend: PassSpend;
  #steps: Notice[] = [];

  constructor(
    private readonly planned: P,
    private readonly run: RunCalls,
    private readonly account: Account,
    private readonly turn: Turn | undefined,
  ) {
    this.#spend = noSpend(planned);
  }

  /** Without a `route`, each starts at the model that it was planned for. */
  async attempt(passes: readonly P[], route?: ModelRoute, shownWindow?: number): Promise<OutcomeOf<Item, P>[]> {
    const { models, outages } = this.run;
    for (const pass of passes) if (pass !== this.planned) this.account.earmark(earmarkOf(pass, this.run));
    const outcomes: OutcomeOf<Item, P>[] = [];
    for (const pass of passes) {
      outcomes.push(
        ...(await this.#perform(pass, route ?? ModelRoute.from(models[pass.tier], models, outages), shownWindow)),
      );
    }
    return outcomes;
  }

  /** `shownWindow` is one that the model's server gave away by cutting a prompt. */
  async #perform(pass: P, route: ModelRoute, shownWindow?: number): Promise<OutcomeOf<Item, P>[]> {
    const { sources, windows } = this.run;
    const { model } = route;
    const window = shownWindow ?? (await windows.of(model));
    const parts = await fitted(pass, window, this.run);
    if (parts[0] && parts[0] !== pass) {
      this.#steps.push({ kind: "small-window", model: model.name, window });
      return this.attempt(parts, route, shownWindow);
    }

    const request = maskedRequest(requestIn(window, pass, this.run), sources);
    const answer = parts[0] ? await call(this.#context(route, window), request, pass.shape) : tooSmall(window);
    if (answer.kind === "answered") return [await this.#answered(pass, { request, answer }, route, window)];
    if (answer.kind === "cut" && answer.window && answer.window < window)
      return this.#perform(pass, route, answer.window);
    const next = route.after(answer);
    return next ? this.#perform(pass, next) : [this.#failed(pass, route.failure(answer))];
  }

  async #answered(
    pass: P,
    first: { request: ModelRequest; answer: CallAnswer<Item> },
    route: ModelRoute,
    window: number,
  ): Promise<OutcomeOf<Item, P>> {
    const { retrieval, masker } = this.run.sources;
    const { turn } = this;
    const { items, fields } = first.answer;
    this.#disclose(route);
    if (!retrieval || !turn) return this.#outcome({ pass, model: route.model, items, replies: [fields] });

    let { model } = route;
    const last = await followUp(pass, first, {
      ...{ turn, maxRounds: retrieval.maxRounds, masker, window },
      ask: async (request, before, isLast) => {
        // Later passes may have their turn while this call is under way, as long as it is sure to be the last.
        const onPaid = isLast && pass === this.planned ? turn.end : undefined;
        const start = ModelRoute.from(model, this.run.models, this.run.outages);
        const counted = start.model === model ? before : undefined;
        const { answer, by } = await this.#round(request, start, { onPaid, counted });
        if (answer.kind === "answered") model = by.model;
        return answer;
      },
    });
    return this.#outcome({ pass, model: route.model, ...last, failure: last.failure && this.#safe(last.failure) });
  }

  /** A round is skipped rather than left to the triage model, which could withdraw what a better one found. */
  async #round(
    request: ModelRequest,
    route: ModelRoute,
    { onPaid, counted }: { onPaid?: () => void; counted?: EarlierRound },
  ): Promise<{ answer: CallAnswer<Item> | Failure; by: ModelRoute }> {
    const window = await this.run.windows.of(route.model);
    const maxTokens = Math.min(request.maxTokens, replyTokensIn(window, this.run.settings.limits.max_tokens));
    const answer =
      roomBeside(request.messages, window) >= maxTokens
        ? await call(
            { ...this.#context(route, window), onPaid },
            { ...request, maxTokens },
            this.planned.shape,
            counted,
          )
        : tooSmall(window);
    if (answer.kind === "answered") {
      this.#disclose(route);
      return { answer, by: route };
    }
    const next = answer.kind === "unpaid" ? undefined : route.after(answer);
    return next ? this.#round(request, next, { onPaid }) : { answer: route.failure(answer), by: route };
  }

  #context({ model, standIn }: ModelRoute, window: number): CallContext {
    const { settings, outages, deadline, signal, onProgress } = this.run;
    return {
      ...{ model, window, settings, outages, deadline, signal },
      account: this.account,
      spend: this.#spend,
      hasStandIn: standIn !== undefined,
      onLowered: (tokens) => this.#steps.push({ kind: "cap-lowered", passes: 1, tokens }),
      onWait: (ms, reason) =>
        onProgress?.({ kind: "waiting", pass: labelOf(this.planned), ms, reason: this.#masked(reason) }),
    };
  }

  #disclose({ detour }: ModelRoute): void {
    if (detour?.kind === "fell-back")
      this.#steps.push({ ...detour, failure: detour.failure && this.#safe(detour.failure) });
    else if (detour) this.#steps.push(detour);
  }

  #failed(pass: P, failure: Failure): OutcomeOf<Item, P> {
    return this.#outcome({ pass, items: [], replies: [], failure: this.#safe(failure) });
  }

  #outcome(rest: Omit<OutcomeOf<Item, P>, "spend" | "steps" | "notices">): OutcomeOf<Item, P> {
    const outcome = { notices: [], ...rest, spend: this.#spend, steps: this.#steps };
    [this.#spend, this.#steps] = [noSpend(this.planned), []];
    return outcome;
  }

  #safe(failure: Failure): Failure {
    return failure.kind === "failed" ? { ...failure, detail: this.#masked(failure.detail) } : failure;
  }

  #masked(detail: string): string {
    return shortened(this.run.sources.masker.mask(detail), LONGEST_DETAIL);
  }
}

function noSpend({ name }: Pass<unknown>): PassSpend {
  return { name, usd: 0, inputTokens: 0, outputTokens: 0 };
}

/** Another model may have the room, but halving would not help. */
function tooSmall(window: number): Setback {
  const remedy = `Raise its context length, or its context_window, to ${Math.max(LEAST_WINDOW, 2 * window)} or more.`;
  const detail = `The prompt cannot be made to fit the model's window of ${window} tokens. ${remedy}`;
  return { kind: "refused", failure: { kind: "failed", detail } };
}
