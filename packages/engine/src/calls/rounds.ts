import { type Answer, fitAnswers } from "@demur/retrieval";
import { fitsIn, replyTokensIn } from "../budget/token-allowance.js";
import type { Failure, Notice } from "../notices.js";
import type { Message, ModelRequest } from "../ports.js";
import type { Masker } from "../secrets/masker.js";
import { shortened } from "../wording.js";
import { type CallAnswer, type PassCaller, type Round, tooSmall } from "./call.js";
import type { Outcome } from "./outcome.js";
import type { Pass } from "./pass.js";
import { roundMessage } from "./retrieval-prompt.js";
import { ModelRoute } from "./route.js";

const MAX_NAMES = 20;
const LONGEST_NAME = 300;

/** As many of a model's names as one look-up takes, fit to be shown. */
export function askedNames(names: readonly string[], masker: Masker): string[] {
  return names.slice(0, MAX_NAMES).map((name) => shortened(masker.mask(name), LONGEST_NAME));
}

/** Answers a pass's requests for code and asks it again, for as long as it asks and is allowed to. */
export async function followUp(
  caller: PassCaller,
  pass: Pass,
  window: number,
  request: ModelRequest,
  first: CallAnswer,
): Promise<Pick<Outcome, "answers" | "retrieved" | "failure" | "asked">> {
  const { retrieval, masker } = caller.run.sources;
  const answers = [first];
  if (!retrieval?.mayAsk || first.names.length === 0) return { answers };
  const asked: Notice = { kind: "retrieval", pass, names: [], attached: 0, dropped: 0 };
  const retrieved: Answer[] = [];
  let answer = first;

  while (answers.length <= retrieval.maxRounds && answer.names.length > 0) {
    const isLast = answers.length === retrieval.maxRounds;
    await masker.learn(answer.names.join("\n"));
    const names = askedNames(answer.names, masker);
    asked.dropped += answer.names.length - names.length;
    asked.names.push(...names);

    // Earlier messages are repeated untouched, so that the provider's cache pays for them.
    const sofar: Message[] = [...answer.messages, { role: "assistant", text: masker.mask(answer.reply) }];
    const requestWith = (code: readonly Answer[]): ModelRequest => {
      const text = masker.mask(roundMessage(code, !isLast)).toWellFormed();
      return { ...request, messages: [...sofar, { role: "user", text, cache: !isLast }] };
    };
    const [found] = await Promise.all([retrieval.find(names, pass.paths), caller.turn.begun]);
    // A server makes room by dropping the earliest messages, and a finding would be withdrawn with the diff out of sight.
    const taken = retrieval.take(found, (code) => fitsIn(window, requestWith(code)));
    if (!taken) {
      asked.lastRound = { kind: "no-room" };
      break;
    }

    // Later passes may have their turn while this call is under way, as long as it is sure to be the last.
    const round = { before: answer, onPaid: isLast && pass === caller.planned ? caller.turn.end : undefined };
    let code = taken.answers;
    let next = await askAgain(caller, requestWith(code), round);
    // What was attached would be refused on every run, and keep files owed that are not at fault.
    if (next.kind === "failed" && next.isRefused && code.some(({ status }) => status === "attached")) {
      code = fitAnswers(code, 0).answers;
      next = await askAgain(caller, requestWith(code), round);
    }
    if (next.kind === "unpaid") retrieval.bytesLeft += taken.bytes;
    else asked.attached += code.filter(({ status }) => status === "attached").length;
    if (next.kind !== "answered") {
      asked.lastRound = next;
      break;
    }
    retrieved.push(...code);
    answers.push(next);
    answer = next;
  }

  // The pass has answered, so it is not asked again in halves.
  const failure = asked.lastRound?.kind === "failed" ? { ...asked.lastRound, isRefused: false } : undefined;
  return { answers, retrieved, failure, asked };
}

/** A round is skipped rather than left to the triage model, which could withdraw what a better one found. */
async function askAgain(caller: PassCaller, wanted: ModelRequest, round: Round): Promise<CallAnswer | Failure> {
  const { servers, sources } = caller.run;
  let route = ModelRoute.from(round.before.model, caller.run);
  for (;;) {
    const window = await servers.windowOf(route.model);
    const maxTokens = Math.min(wanted.maxTokens, replyTokensIn(window, sources.settings.limits.max_tokens));
    const request = { ...wanted, maxTokens };
    const answer = fitsIn(window, request) ? await caller.call(route, window, request, round) : tooSmall(window);
    if (answer.kind === "answered") return answer;
    const next = answer.kind === "unpaid" ? undefined : route.after(answer);
    if (!next) return route.failure(answer);
    route = next;
  }
}
