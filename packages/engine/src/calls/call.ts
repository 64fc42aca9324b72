import { setTimeout as sleep } from "node:timers/promises";
import type { PassSpend } from "@demur/marker";
import { costOf, earmarkFor, MAX_ATTEMPTS, worstUsage } from "../budget/cost.js";
import type { Account } from "../budget/ledger.js";
import { isCapOurs, leastCapOf, pricingOf } from "../budget/output-cap.js";
import { doubledCap, LEAST_WINDOW } from "../budget/token-allowance.js";
import type { Failure, Notice } from "../notices.js";
import type { Message, Model, ModelChoice, ModelReply, ModelRequest, Ports, Usage } from "../ports.js";
import { labelOf } from "../reports/notices.js";
import { shortened } from "../wording.js";
import { judgeCount, windowShownBy } from "./dropped-prompt.js";
import type { Outcome } from "./outcome.js";
import type { Pass } from "./pass.js";
import type { Answered } from "./reply-shape.js";
import { type CallSources, listedWindow, requestIn } from "./request.js";
import type { ModelRoute, Setback } from "./route.js";
import type { Servers } from "./servers.js";

/** A reply that was left unfinished costs the most, and one that ends so twice would again. */
const MAX_UNFINISHED = 2;
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 120_000;
const LONGEST_DETAIL = 900;
const NO_RETRY = "The budget could not pay for another attempt.";
const LENGTH_TEST = "\n\n(This line only tests that the whole message arrives.)";

/** What the passes of a run share. */
export interface RunCalls extends Pick<Ports, "onProgress"> {
  models: ModelChoice;
  sources: CallSources;
  servers: Servers;
}

export interface CallAnswer extends Answered<unknown> {
  kind: "answered";
  reply: string;
  model: Model;
  /** The prompt that it was given for, and the server's count of that, if it gave one. */
  messages: readonly Message[];
  tokens?: number;
}

/** A call that follows an answer. */
export interface Round {
  before: CallAnswer;
  onPaid?: () => void;
}

/** Makes and pays for the calls of one planned pass, one after another. */
export class PassCaller {
  /** Both are since the last outcome. */
  steps: Notice[] = [];
  #spend: PassSpend;

  /** `turn` is the pass's place in the queue for `max_kb`. */
  constructor(
    readonly planned: Pass,
    readonly run: RunCalls,
    private readonly account: Account,
    readonly turn: { begun: Promise<unknown>; end: () => void },
  ) {
    this.#spend = noSpend(planned);
  }

  /** Keeps money for a pass, on whichever model it may come to. */
  earmark(pass: Pass): void {
    const { models, sources } = this.run;
    const rounds = sources.retrieval ?? { maxRounds: 0, maxBytes: 0 };
    const earmarks = [...new Set([models[pass.tier], models.triage, models.fallback ?? models.triage])].map((model) =>
      earmarkFor(requestIn(listedWindow(model), pass, sources), model.price, rounds),
    );
    this.account.earmark(Math.max(...earmarks));
  }

  /** Asks the route's model until a reply can be read, within the attempts, the money and the time allowed. */
  async call(route: ModelRoute, window: number, first: ModelRequest, round?: Round): Promise<CallAnswer | Setback> {
    const { sources, servers, onProgress } = this.run;
    const { model } = route;
    // Only one model's counts can be compared.
    const before = round?.before.model === model ? round.before : undefined;
    const began = performance.now();
    let request = first;
    let leastCap = leastCapOf(first, sources.settings);
    let detail: string | undefined;
    let doubtedCount: number | undefined;
    let unfinished = 0;

    for (let attempt = 1; ; attempt++) {
      const paid = await this.#paidAttempt(model, request, leastCap, round?.onPaid);
      if ("failure" in paid)
        return paid.kind === "unpaid" && detail ? setback("unpaid", `${detail} ${NO_RETRY}`) : paid;
      const { reply, maxTokens } = paid;

      const { messages } = request;
      const tokens = reply.kind === "complete" ? reply.usage?.inputTokens : undefined;
      const count = tokens === undefined ? "whole" : judgeCount({ messages, tokens }, window, before);
      if (tokens !== undefined && (count === "cut" || tokens === doubtedCount)) return cut(tokens, window);

      if (reply.kind !== "complete") {
        if (reply.refused) return setback("refused", reply.detail);
        detail = reply.detail;
      } else if (tokens && count === "doubtful" && doubtedCount === undefined) {
        // An honest count grows with the question, and that of a prompt which was cut or lost it does not.
        doubtedCount = tokens;
        detail = cutDetail(tokens);
        request = lengthened(request);
      } else {
        const read = this.planned.shape.read(reply.text);
        if (read.kind === "read") {
          this.#disclose(route);
          return { ...read, kind: "answered", reply: reply.text, model, messages, tokens };
        }
        detail = read.detail;
      }

      if (reply.kind === "failed") {
        if (reply.retry === "no") return setback("other", detail);
        // Jitter keeps passes that failed together from returning together.
        const ms = Math.ceil(reply.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4));
        if (ms > LONGEST_WAIT_MS) return setback("unreachable", `${tooLong(ms)} ${detail}`);
        const isOverdue = servers.letDowns.has(model) || performance.now() - began + ms > LONGEST_WAIT_MS;
        // Each timeout is charged at the worst case, which could leave nothing for the other model.
        const isStandInsTurn = route.standIn && (isOverdue || reply.billable);
        if (reply.retry !== "later" || attempt === MAX_ATTEMPTS || isStandInsTurn)
          return setback("unreachable", detail);
        if (ms > 0) onProgress?.({ kind: "waiting", pass: labelOf(this.planned), ms, reason: this.#masked(detail) });
        await servers.deadline.within((signal) => sleep(ms, undefined, { signal }));
      } else if (attempt === MAX_ATTEMPTS || (reply.kind === "unfinished" && ++unfinished === MAX_UNFINISHED)) {
        return setback("other", detail);
      } else if (reply.kind === "unfinished" && reply.cutOff && isCapOurs(sources.settings)) {
        leastCap = maxTokens;
        request = { ...request, maxTokens: doubledCap(request, window) };
      }
    }
  }

  /** Completes an outcome with what was spent, and the steps that were taken, since the last one. */
  outcome(rest: Omit<Outcome, "spend" | "steps">): Outcome {
    const outcome = { ...rest, failure: this.#safe(rest.failure), spend: this.#spend, steps: this.steps };
    [this.#spend, this.steps] = [noSpend(this.planned), []];
    return outcome;
  }

  /** Reserves the worst case, at a cap down to `leastCap` if money is short, then asks, and settles. */
  async #paidAttempt(
    model: Model,
    wanted: ModelRequest,
    leastCap: number,
    onPaid?: () => void,
  ): Promise<{ reply: ModelReply; maxTokens: number } | Setback> {
    const { account } = this;
    const { servers } = this.run;
    const { deadline } = servers;
    const { mostUsd, leastUsd, paidBy } = pricingOf(wanted, model.price, leastCap);
    const granted = model.mayCharge && account.isOverdrawn() ? undefined : await account.reserve(mostUsd, leastUsd);
    deadline.cancel?.throwIfAborted();
    const outage = servers.outages.get(model);
    if (outage !== undefined || deadline.hasPassed || granted === undefined) {
      account.settle(0);
      if (outage !== undefined) return setback("unreachable", outage);
      return deadline.hasPassed ? setback("other", deadline.detail) : { kind: "unpaid", failure: { kind: "unpaid" } };
    }

    const request = paidBy(granted);
    const { maxTokens } = request;
    if (maxTokens < wanted.maxTokens) this.steps.push({ kind: "cap-lowered", passes: 1, tokens: maxTokens });
    onPaid?.();
    const reply = await deadline.within((signal) => model.ask(request, signal));
    // A call that was abandoned may run to its end all the same.
    const isFree = reply?.kind === "failed" && !reply.billable;
    this.#settle(model, reply?.usage ?? (isFree ? undefined : worstUsage(request, model.price)));
    if (!reply) return setback("other", deadline.detail);
    servers.record(model, reply);
    return { reply, maxTokens };
  }

  #settle({ price }: Model, usage: Usage | undefined): void {
    const usd = usage ? costOf(price, usage) : 0;
    this.account.settle(usd);
    this.#spend.usd += usd;
    this.#spend.inputTokens += Math.round(usage?.inputTokens ?? 0);
    this.#spend.outputTokens += Math.round(usage?.outputTokens ?? 0);
  }

  #disclose({ detour }: ModelRoute): void {
    if (detour)
      this.steps.push(detour.kind === "fell-back" ? { ...detour, failure: this.#safe(detour.failure) } : detour);
  }

  #safe(failure: Failure | undefined): Failure | undefined {
    return failure?.kind === "failed" ? { ...failure, detail: this.#masked(failure.detail) } : failure;
  }

  #masked(detail: string): string {
    return shortened(this.run.sources.masker.mask(detail), LONGEST_DETAIL);
  }
}

/** Another model may have the room, but halving would not help. */
export function tooSmall(window: number): Setback {
  const remedy = `Raise its context length, or its context_window, to ${Math.max(LEAST_WINDOW, 2 * window)} or more.`;
  const detail = `The prompt cannot be made to fit the model's window of ${window} tokens. ${remedy}`;
  return { kind: "refused", failure: { kind: "failed", detail } };
}

function noSpend({ name }: Pass): PassSpend {
  return { name, usd: 0, inputTokens: 0, outputTokens: 0 };
}

function lengthened(request: ModelRequest): ModelRequest {
  const question = request.messages.find(({ role }) => role === "user");
  const messages = request.messages.map((each) =>
    each === question ? { ...each, text: each.text + LENGTH_TEST } : each,
  );
  return { ...request, messages };
}

function setback(kind: Setback["kind"], detail: string): Setback {
  return { kind, failure: { kind: "failed", detail, isRefused: kind === "refused" } };
}

/** A prompt that was cut at the very window that it was fitted to is denser than reckoned, so it is halved like a refusal. */
function cut(tokens: number, fittedTo: number): Setback {
  const window = windowShownBy(tokens);
  return {
    kind: "other",
    window,
    failure: { kind: "failed", detail: cutDetail(tokens), isRefused: window === fittedTo },
  };
}

function cutDetail(tokens: number): string {
  return (
    `The server read only ${tokens} tokens and dropped the rest of the prompt. ` +
    "Raise its context length, or set the model's context_window to match it."
  );
}

function tooLong(waitMs: number): string {
  return `Run again in ${Math.ceil(waitMs / 60_000)} minutes, as the provider asks.`;
}
