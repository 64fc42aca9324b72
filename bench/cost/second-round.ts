import type { ModelCall, Scripted } from "@demur/testkit/models";
import type { CostedChange } from "./change.js";
import { demurCalls } from "./reviewers.js";

/** As multiples of the input price: $3, $0.30 from the cache and $15 for output. Only Anthropic's usage has writes. */
const WEIGHT = { cached: 0.1, written: 1.25, output: 5 };

export interface RoundCost {
  /** What the second round adds to the prompt: the first reply, and the answers. */
  addedBytes: number;
  cachedShare: number;
  /** Both rounds over the first. */
  ratio: number;
  /** Both rounds over the same pass with retrieval off, whose prompt is shorter. */
  ratioToOff: number;
  uncachedRatio: number;
}

/** Prices one pass that asks for `names`, and reports the same two warnings in both rounds. */
export async function secondRound(
  change: CostedChange,
  family: "openai" | "anthropic",
  names: string[],
): Promise<RoundCost> {
  const findings = [1, 2].map((line) => ({
    path: change.paths[0],
    start_line: line,
    end_line: line,
    quote: "const result = await store.save(record, options);",
    message: `The result of save is not checked before step ${line} goes on`,
    harm: "When the store is full, save returns false, the caller reports success, and the record is silently lost.",
    severity: "warning",
    suggestion: null,
    same_as: null,
  }));
  const isFirst = ({ body }: ModelCall): boolean =>
    !body.messages.some(({ role }: { role: string }) => role === "assistant");
  const respond = (call: ModelCall): Scripted => ({ findings, context_requests: isFirst(call) ? names : [] });
  const on = await demurCalls(change, { family, respond, settings: "[retrieval]\nenabled = true" });
  const off = await demurCalls(change, { family, respond: () => ({ findings }) });

  const first = on.filter(isFirst);
  const second = on.filter((call) => !isFirst(call));
  if (second.length !== first.length) throw new Error(`${first.length} passes made ${second.length} second rounds.`);
  const bytes = (calls: ModelCall[]): number => sum(calls, ({ text }) => Buffer.byteLength(text));
  return {
    addedBytes: (bytes(second) - bytes(first)) / first.length,
    cachedShare: sum(second, ({ tokens }) => tokens?.cached ?? 0) / sum(second, ({ tokens }) => tokens?.input ?? 0),
    ratio: sum(on, cost) / sum(first, cost),
    ratioToOff: sum(on, cost) / sum(off, cost),
    uncachedRatio: sum(on, uncachedCost) / sum(first, uncachedCost),
  };
}

function uncachedCost({ tokens }: ModelCall): number {
  return tokens ? tokens.input + tokens.output * WEIGHT.output : 0;
}

function cost(call: ModelCall): number {
  const { cached = 0, written = 0 } = call.tokens ?? {};
  return uncachedCost(call) + cached * (WEIGHT.cached - 1) + written * (WEIGHT.written - 1);
}

export function sum(calls: readonly ModelCall[], measure: (call: ModelCall) => number): number {
  return calls.reduce((total, call) => total + measure(call), 0);
}
