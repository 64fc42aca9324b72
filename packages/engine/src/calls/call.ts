import { setTimeout as sleep } from "node:timers/promises";
import type { PassSpend } from "@demur/marker";
import { costOf, MAX_ATTEMPTS, worstUsage } from "../budget/cost.js";
import type { Account } from "../budget/ledger.js";
import { doubledCap } from "../budget/token-allowance.js";
import type { Failure } from "../notices.js";
import type { Model, ModelReply, ModelRequest, Ports, Usage } from "../ports.js";
import type { Deadline } from "./deadline.js";
import { droppedMuchOfPrompt } from "./dropped-prompt.js";
import type { Outages } from "./outages.js";
import type { Answered, ReplyShape } from "./reply-shape.js";

/** A reply that was cut off or refused costs the most, and one that ends so twice would again. */
const MAX_UNFINISHED = 2;
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 120_000;
const NO_RETRY = "The budget could not pay for another attempt.";

export type Called<Item> = ({ kind: "answered"; reply: string } & Answered<Item>) | Failure;

/** The model that a pass calls, and how the pass pays. */
export interface CallContext {
  model: Model;
  account: Account;
  /** The pass's running total, added to on every attempt. */
  spend: PassSpend;
  /** Whether a reply that was cut off may be asked for again with a higher cap. */
  mayRaiseCap: boolean;
  outages: Outages;
  deadline: Deadline;
  signal: Ports["signal"];
  onPaid?: () => void;
  onWait: (ms: number, reason: string) => void;
}

/** Asks until a reply can be read, within the attempts, the money and the time allowed. */
export async function call<Item>(
  context: CallContext,
  first: ModelRequest,
  shape: ReplyShape<Item>,
): Promise<Called<Item>> {
  const { model, deadline, signal } = context;
  let request = first;
  let failure: string | undefined;
  let unfinished = 0;

  for (let attempt = 1; ; attempt++) {
    const paid = await paidAttempt(context, request);
    if (!("reply" in paid)) return paid.kind === "unpaid" && failure ? failed(`${failure} ${NO_RETRY}`) : paid;
    const { reply } = paid;

    if (reply.kind === "complete") {
      if (reply.usage && droppedMuchOfPrompt(request.messages, reply.usage.inputTokens))
        return failed(cut(reply.usage));
      const read = shape.read(reply.text);
      if (read.kind === "read") return { ...read, kind: "answered", reply: reply.text };
      failure = read.detail;
    } else {
      failure = reply.detail;
    }

    if (attempt === MAX_ATTEMPTS) return failed(failure);
    if (reply.kind === "unfinished") {
      if (++unfinished === MAX_UNFINISHED) return failed(failure);
      if (reply.cutOff && context.mayRaiseCap) request = { ...request, maxTokens: doubledCap(request, model) };
    } else if (reply.kind === "failed") {
      if (reply.retry !== "later") return failed(failure);
      // Jitter keeps passes that failed together from returning together.
      const wait = Math.ceil(reply.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4));
      if (wait > LONGEST_WAIT_MS) return failed(`${tooLong(wait)} ${failure}`);
      if (wait > 0) context.onWait(wait, failure);
      await deadline.within((either) => sleep(wait, undefined, { signal: either }), signal);
    }
  }
}

/** Reserves the worst case, asks, and settles. */
async function paidAttempt(context: CallContext, request: ModelRequest): Promise<{ reply: ModelReply } | Failure> {
  const { model, account, outages, deadline, signal } = context;
  const worst = worstUsage(request, model.price);
  const isPaid = await account.reserve(costOf(model.price, worst));
  signal?.throwIfAborted();
  const outage = outages.of(model);
  if (outage !== undefined) return failed(outage);
  if (deadline.hasPassed) return deadline.failure;
  if (!isPaid) return { kind: "unpaid" };

  context.onPaid?.();
  const reply = await deadline.within((either) => model.ask(request, either), signal);
  // A call that was abandoned may run to its end all the same.
  const isFree = reply?.kind === "failed" && !reply.billable;
  settle(context, reply?.usage ?? (isFree ? undefined : worst));
  if (!reply) return deadline.failure;
  outages.record(model, reply);
  return { reply };
}

function settle({ model, account, spend }: CallContext, usage: Usage | undefined): void {
  const usd = usage ? costOf(model.price, usage) : 0;
  account.settle(usd);
  spend.usd += usd;
  spend.inputTokens += Math.round(usage?.inputTokens ?? 0);
  spend.outputTokens += Math.round(usage?.outputTokens ?? 0);
}

function failed(detail: string): Failure {
  return { kind: "failed", detail };
}

function tooLong(waitMs: number): string {
  return `Run again in ${Math.ceil(waitMs / 60_000)} minutes, as the provider asks.`;
}

function cut({ inputTokens }: Usage): string {
  return (
    `The server read only ${inputTokens} tokens and dropped the rest of the prompt. ` +
    "Raise its context length, or set the model's context_window to match it."
  );
}
