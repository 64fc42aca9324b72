import { setTimeout as sleep } from "node:timers/promises";
import type { PassSpend } from "@demur/marker";
import { costOf, MAX_ATTEMPTS, worstUsage } from "../budget/cost.js";
import type { Account } from "../budget/ledger.js";
import { type CapSettings, capPaidBy, isCapOurs, leastCapOf, worstUsdAt } from "../budget/output-cap.js";
import { doubledCap } from "../budget/token-allowance.js";
import type { Failure } from "../notices.js";
import type { Model, ModelReply, ModelRequest, Ports, Usage } from "../ports.js";
import type { Deadline } from "./deadline.js";
import {
  type CountedPrompt,
  droppedMuchOfPrompt,
  failedToGrow,
  mayBeCut,
  mayLackQuestion,
  windowShownBy,
} from "./dropped-prompt.js";
import type { Outages } from "./outages.js";
import type { Answered, ReplyShape } from "./reply-shape.js";

/** A reply that was left unfinished costs the most, and one that ends so twice would again. */
const MAX_UNFINISHED = 2;
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 120_000;
const NO_RETRY = "The budget could not pay for another attempt.";
const LENGTH_TEST = "\n\n(This line only tests that the whole message arrives.)";

/** An answer, with the prompt that it was given for if the server counted that. */
export type CallAnswer<Item> = { kind: "answered"; reply: string; counted?: CountedPrompt } & Answered<Item>;

/** `hasClaims`: it reported or ruled on something, which the next round could take back. */
export type EarlierRound = CountedPrompt & { hasClaims: boolean };

/** What the model's part was in a call that gave no answer, as far as that tells what else to try. */
export type Setback =
  | { kind: "unpaid" | "refused" | "unreachable" | "other"; failure: Failure }
  | { kind: "cut"; failure: Failure; window?: number };

/** The model that a pass calls, and how the pass pays. */
export interface CallContext {
  model: Model;
  window: number;
  account: Account;
  /** The pass's running total, added to on every attempt. */
  spend: PassSpend;
  settings: CapSettings;
  /** Another model stands by, so an outage of this one is not sat out. */
  hasStandIn: boolean;
  outages: Outages;
  deadline: Deadline;
  signal: Ports["signal"];
  onPaid?: () => void;
  onLowered: (maxTokens: number) => void;
  onWait: (ms: number, reason: string) => void;
}

/** Asks until a reply can be read, within the attempts, the money and the time allowed. `before` is the last round. */
export async function call<Item>(
  context: CallContext,
  first: ModelRequest,
  shape: ReplyShape<Item>,
  before?: EarlierRound,
): Promise<CallAnswer<Item> | Setback> {
  const { window, settings, deadline, signal } = context;
  const began = performance.now();
  let request = first;
  let leastCap = leastCapOf(first, settings);
  let detail: string | undefined;
  let doubtedCount: number | undefined;
  let unfinished = 0;
  const isDoubtful = (counted: CountedPrompt): boolean =>
    mayBeCut(counted, window) ||
    (!Number.isFinite(window) && before?.hasClaims === true && mayLackQuestion(before, counted));

  for (let attempt = 1; ; attempt++) {
    const paid = await paidAttempt(context, request, leastCap);
    if (!("reply" in paid)) return paid.kind === "unpaid" && detail ? setback("unpaid", `${detail} ${NO_RETRY}`) : paid;
    const { reply, maxTokens } = paid;

    const counted =
      reply.kind === "failed" ? undefined : reply.usage && { ...request, tokens: reply.usage.inputTokens };
    if (counted && reply.kind === "complete") {
      const isCut = droppedMuchOfPrompt(counted) || (before && failedToGrow(before, counted));
      if (isCut || counted.tokens === doubtedCount) return cut(counted.tokens, window);
    }

    if (reply.kind !== "complete") {
      if (reply.refused) return setback("refused", reply.detail);
      detail = reply.detail;
    } else if (counted && doubtedCount === undefined && isDoubtful(counted)) {
      // An honest count grows with the question, and that of a prompt which was cut or lost it does not.
      doubtedCount = counted.tokens;
      detail = cutDetail(counted.tokens);
      request = lengthened(request);
    } else {
      const read = shape.read(reply.text);
      if (read.kind === "read") return { ...read, kind: "answered", reply: reply.text, counted };
      detail = read.detail;
    }

    if (reply.kind === "failed") {
      if (reply.retry === "no") return setback("other", detail);
      // Jitter keeps passes that failed together from returning together.
      const wait = Math.ceil(reply.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4));
      if (wait > LONGEST_WAIT_MS) return setback("unreachable", `${tooLong(wait)} ${detail}`);
      const isOverdue = context.outages.hasLetDown(context.model) || performance.now() - began + wait > LONGEST_WAIT_MS;
      // Each timeout is charged at the worst case, which could leave nothing for the other model.
      const isStandInsTurn = context.hasStandIn && (isOverdue || reply.billable);
      if (reply.retry !== "later" || attempt === MAX_ATTEMPTS || isStandInsTurn) return setback("unreachable", detail);
      if (wait > 0) context.onWait(wait, detail);
      await deadline.within((either) => sleep(wait, undefined, { signal: either }), signal);
    } else if (attempt === MAX_ATTEMPTS || (reply.kind === "unfinished" && ++unfinished === MAX_UNFINISHED)) {
      return setback("other", detail);
    } else if (reply.kind === "unfinished" && reply.cutOff && isCapOurs(settings)) {
      leastCap = maxTokens;
      request = { ...request, maxTokens: doubledCap(request, window) };
    }
  }
}

/** Reserves the worst case, at a cap down to `leastCap` if money is short, then asks, and settles. */
async function paidAttempt(
  context: CallContext,
  wanted: ModelRequest,
  leastCap: number,
): Promise<{ reply: ModelReply; maxTokens: number } | Setback> {
  const { model, account, outages, deadline, signal } = context;
  const { price } = model;
  const [mostUsd, leastUsd] = [worstUsdAt(wanted.maxTokens, wanted, price), worstUsdAt(leastCap, wanted, price)];
  const granted = model.mayCharge && account.isOverdrawn() ? undefined : await account.reserve(mostUsd, leastUsd);
  signal?.throwIfAborted();
  const outage = outages.of(model);
  if (outage !== undefined || deadline.hasPassed || granted === undefined) {
    account.settle(0);
    if (outage !== undefined) return setback("unreachable", outage);
    return deadline.hasPassed
      ? { kind: "other", failure: deadline.failure }
      : { kind: "unpaid", failure: { kind: "unpaid" } };
  }

  const request = { ...wanted, maxTokens: capPaidBy(granted, wanted, price, leastCap) };
  if (request.maxTokens < wanted.maxTokens) context.onLowered(request.maxTokens);
  context.onPaid?.();
  const reply = await deadline.within((either) => model.ask(request, either), signal);
  // A call that was abandoned may run to its end all the same.
  const isFree = reply?.kind === "failed" && !reply.billable;
  settle(context, reply?.usage ?? (isFree ? undefined : worstUsage(request, price)));
  if (!reply) return { kind: "other", failure: deadline.failure };
  outages.record(model, reply);
  return { reply, maxTokens: request.maxTokens };
}

function settle({ model, account, spend }: CallContext, usage: Usage | undefined): void {
  const usd = usage ? costOf(model.price, usage) : 0;
  account.settle(usd);
  spend.usd += usd;
  spend.inputTokens += Math.round(usage?.inputTokens ?? 0);
  spend.outputTokens += Math.round(usage?.outputTokens ?? 0);
}

function lengthened(request: ModelRequest): ModelRequest {
  const question = request.messages.find(({ role }) => role === "user");
  const messages = request.messages.map((each) =>
    each === question ? { ...each, text: each.text + LENGTH_TEST } : each,
  );
  return { ...request, messages };
}

function setback(kind: Exclude<Setback["kind"], "cut">, detail: string): Setback {
  return { kind, failure: { kind: "failed", detail, isRefused: kind === "refused" } };
}

/** A prompt that was cut at the very window that it was fitted to is denser than reckoned, so it is halved like a refusal. */
function cut(tokens: number, fittedTo: number): Setback {
  const window = windowShownBy(tokens);
  return {
    kind: "cut",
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
