import type { Message, ModelRequest } from "../ports.js";
import { roundMessage } from "../prompts/retrieval.js";
import type { Masker } from "../secrets/masker.js";
import { count, shortened } from "../wording.js";
import { type Called, call, type Line } from "./call.js";
import type { Turn } from "./library.js";
import { labelOf, type Outcome, type Pass } from "./pass.js";

const MAX_NAMES = 20;
const LONGEST_NAME = 300;

export interface Rounds {
  turn: Turn;
  maxRounds: number;
  /** What the model's window can hold. */
  maxPromptBytes: number;
  masker: Masker;
}

type Answered<Item> = Extract<Called<Item>, { kind: "answered" }>;

/** Answers a pass's requests for code and asks it again, for as long as it asks and is allowed to. */
export async function followUp<Item>(
  pass: Pass<Item>,
  first: { request: ModelRequest; answer: Answered<Item> },
  line: Line,
  { turn, maxRounds, maxPromptBytes, masker }: Rounds,
): Promise<Pick<Outcome<Item>, "items" | "failure" | "notices">> {
  let { request, answer } = first;
  let failure: string | undefined;
  let attached = 0;
  const asked: string[] = [];
  const remarks: string[] = [];

  for (let round = 1; round <= maxRounds && answer.names.length > 0; round++) {
    const isLast = round === maxRounds;
    const names = answer.names.slice(0, MAX_NAMES).map((name) => shortened(masker.mask(name), LONGEST_NAME));
    const excess = answer.names.length - names.length;
    if (excess > 0) remarks.push(`${count(excess, "name")} past the limit of ${MAX_NAMES} in a round dropped.`);
    asked.push(...names);

    // Earlier messages are repeated untouched, so that the provider's cache pays for them.
    const sofar: Message[] = [...request.messages, { role: "assistant", text: masker.mask(answer.reply) }];
    const used = sofar.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
    const answers = await turn.lookUp(names, pass.paths, maxPromptBytes - used);
    const text = masker.mask(roundMessage(answers, !isLast)).toWellFormed();
    request = { ...request, messages: [...sofar, { role: "user", text, cache: !isLast }] };

    // Later passes may have their turn while this call is under way, as long as it is sure to be made.
    const next = await call({ ...line, onPaid: isLast ? turn.end : undefined }, request, pass.shape);
    if (next.kind === "unpaid") {
      turn.putBack();
      remarks.push("The round was skipped, as the budget could not pay for it; the earlier answer stands.");
      break;
    }
    attached += answers.filter(({ status }) => status === "attached").length;
    if (next.kind === "failed") {
      failure = next.detail;
      remarks.push("The round failed; the earlier round's findings stand.");
      break;
    }
    answer = next;
  }

  const summary = `${labelOf(pass)} asked for ${count(asked.length, "name")}, ${attached} attached: ${asked.join(", ")}.`;
  return { items: answer.items, failure, notices: asked.length > 0 ? [[summary, ...remarks].join(" ")] : [] };
}
