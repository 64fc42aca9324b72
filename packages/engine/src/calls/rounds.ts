import { bytesIn } from "../budget/token-allowance.js";
import type { Failure, Notice } from "../notices.js";
import type { Message, ModelRequest } from "../ports.js";
import type { Masker } from "../secrets/masker.js";
import { shortened } from "../wording.js";
import { type CallContext, type Called, call } from "./call.js";
import type { Outcome, Pass } from "./pass.js";
import { retrievedBlock, roundMessage } from "./retrieval-prompt.js";
import type { Turn } from "./retrieval-session.js";

const MAX_NAMES = 20;
const LONGEST_NAME = 300;

export interface Rounds {
  turn: Turn;
  maxRounds: number;
  /** What the model's window can hold. */
  maxPromptBytes: number;
  masker: Masker;
}

/** Answers a pass's requests for code and asks it again, for as long as it asks and is allowed to. */
export async function followUp<Item>(
  pass: Pass<Item>,
  first: { request: ModelRequest; answer: Extract<Called<Item>, { kind: "answered" }> },
  context: CallContext,
  { turn, maxRounds, maxPromptBytes, masker }: Rounds,
): Promise<Pick<Outcome<Item>, "items" | "earlierItems" | "replies" | "retrieved" | "failure" | "notices">> {
  let { request, answer } = first;
  let lastRound: Failure | undefined;
  let dropped = 0;
  let attached = 0;
  const asked: string[] = [];
  const earlierItems: Item[][] = [];
  const replies = [answer.fields];
  const retrieved: string[] = [];

  for (let round = 1; round <= maxRounds && answer.names.length > 0; round++) {
    const isLast = round === maxRounds;
    const names = answer.names.slice(0, MAX_NAMES).map((name) => shortened(masker.mask(name), LONGEST_NAME));
    dropped += answer.names.length - names.length;
    asked.push(...names);

    // Earlier messages are repeated untouched, so that the provider's cache pays for them.
    const sofar: Message[] = [...request.messages, { role: "assistant", text: masker.mask(answer.reply) }];
    const answers = await turn.lookUp(names, pass.paths, maxPromptBytes - bytesIn(sofar));
    const text = masker.mask(roundMessage(answers, !isLast)).toWellFormed();
    request = { ...request, messages: [...sofar, { role: "user", text, cache: !isLast }] };

    // Later passes may have their turn while this call is under way, as long as it is sure to be made.
    const next = await call({ ...context, onPaid: isLast ? turn.end : undefined }, request, pass.shape);
    if (next.kind === "unpaid") turn.putBack();
    else attached += answers.filter(({ status }) => status === "attached").length;
    if (next.kind !== "answered") {
      lastRound = next;
      break;
    }
    earlierItems.push(answer.items);
    retrieved.push(retrievedBlock(answers));
    replies.push(next.fields);
    answer = next;
  }

  const notices: Notice[] = [{ kind: "retrieval", pass, names: asked, attached, dropped, lastRound }];
  const failure = lastRound?.kind === "failed" ? lastRound : undefined;
  return { items: answer.items, earlierItems, replies, retrieved, failure, notices: asked.length > 0 ? notices : [] };
}
