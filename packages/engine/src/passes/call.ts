import { setTimeout as sleep } from "node:timers/promises";
import type { PassSpend } from "@demur/marker";
import type { Model, ModelReply, ModelRequest, Ports, Usage } from "../ports.js";
import type { ReplyShape } from "../replies/shapes.js";
import { costOf, droppedMostOfPrompt, worstUsage } from "./cost.js";
import type { Account } from "./ledger.js";
import type { Outages } from "./outages.js";

export const MAX_ATTEMPTS = 4;
/** A reply that was cut off or refused costs the most, and usually ends the same way again. */
const MAX_UNFINISHED_ATTEMPTS = 2;
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 120_000;
const NO_RETRY = "The budget could not pay for another attempt.";

export type Called<Item> =
  | { kind: "answered"; reply: string; items: Item[]; names: string[] }
  | { kind: "failed"; detail: string }
  | { kind: "unpaid" };

export interface Line {
  model: Model;
  account: Account;
  /** The pass's running total, added to on every attempt. */
  spend: PassSpend;
  outages: Outages;
  signal: Ports["signal"];
  onPaid?: () => void;
  onWait: (ms: number, reason: string) => void;
}

/** Asks until a reply can be read, within the attempts and the money allowed. */
export async function call<Item>(line: Line, request: ModelRequest, shape: ReplyShape<Item>): Promise<Called<Item>> {
  const { model, account, outages, signal } = line;
  const worst = worstUsage(request, model.price);
  let failure: string | undefined;

  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const paid = await account.reserve(costOf(model.price, worst));
    const outage = outages.of(model);
    if (outage !== undefined) return { kind: "failed", detail: outage };
    if (!paid) return failure ? { kind: "failed", detail: `${failure} ${NO_RETRY}` } : { kind: "unpaid" };

    line.onPaid?.();
    const reply = await model.ask(request, signal);
    if (reply.kind !== "failed") settle(line, reply.usage ?? worst);
    else if (reply.billable) settle(line, worst);
    outages.record(model, reply);

    if (reply.kind === "complete") {
      if (reply.usage && droppedMostOfPrompt(request, reply.usage)) return { kind: "failed", detail: cut(reply.usage) };
      const read = shape.read(reply.text);
      if (read.kind === "read") return { kind: "answered", reply: reply.text, items: read.items, names: read.names };
      failure = read.detail;
    } else {
      failure = reply.detail;
    }

    const wait = waitBeforeRetry(reply, attempt);
    if (wait === undefined) return { kind: "failed", detail: failure };
    if (wait > LONGEST_WAIT_MS) return { kind: "failed", detail: `${tooLong(wait)} ${failure}` };
    if (wait > 0) {
      line.onWait(wait, failure);
      await sleep(wait, undefined, { signal });
    }
  }
}

function settle({ model, account, spend }: Line, usage: Usage): void {
  const usd = costOf(model.price, usage);
  account.settle(usd);
  spend.usd += usd;
  spend.inputTokens += Math.round(usage.inputTokens);
  spend.outputTokens += Math.round(usage.outputTokens);
}

/** Undefined when there is to be no retry. */
function waitBeforeRetry(reply: ModelReply, attempt: number): number | undefined {
  if (attempt >= (reply.kind === "unfinished" ? MAX_UNFINISHED_ATTEMPTS : MAX_ATTEMPTS)) return undefined;
  if (reply.kind !== "failed") return 0;
  // Jitter keeps passes that failed together from returning together.
  const wait = reply.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4);
  return reply.retry === "later" ? Math.ceil(wait) : undefined;
}

function tooLong(waitMs: number): string {
  return `Run again in ${Math.ceil(waitMs / 60_000)} minutes, as the provider asks.`;
}

function cut({ inputTokens }: Usage): string {
  return (
    `The server read only ${inputTokens} tokens and dropped most of the prompt. ` +
    "Raise its context length, or set the model's context_window to match it."
  );
}
