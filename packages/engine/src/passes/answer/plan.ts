import type { PathMatcher } from "@demur/scope";
import * as z from "zod";
import type { TokenAllowance } from "../../budget/token-allowance.js";
import type { Outcome, Pass } from "../../calls/pass.js";
import { textOf } from "../../calls/reply-shape.js";
import type { WholeChange } from "../../change/whole-change.js";
import { withShortHarm } from "../../excerpts/notation.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Question } from "../../request.js";
import { maskedAlone } from "../../secrets/masker.js";
import type { PromptSources } from "../prompt-sources.js";
import type { Reading } from "../reading.js";
import { citedCode } from "./cited-code.js";
import { ANSWER_INSTRUCTIONS, answerQuestion } from "./prompt.js";

const shape = textOf("reply", { concedes: z.boolean() });

/** No pass, if the thread's finding is no longer known. */
export async function planAnswer(
  question: Question,
  earlier: readonly Tracked[],
  change: { whole: WholeChange; mayShow: PathMatcher },
  sources: PromptSources,
): Promise<Pass<string>[]> {
  const asked = earlier.find(({ finding }) => finding.fingerprint === question.fingerprint);
  if (!asked) return [];
  const { finding } = asked;
  const codeWithin = await citedCode(finding, change, sources);
  const comments = await Promise.all(
    question.comments.map(async ({ author, body }) => ({ author, body: await maskedAlone(body) })),
  );

  const paths = [finding.path];
  const within = (allowance: TokenAllowance): Pass<string>[] => {
    const maxBytes = Math.floor(allowance.cluster / 2);
    const prompt = paragraphs(
      sources.briefing.within(allowance).preamble(paths),
      answerQuestion(withShortHarm(finding, allowance.cluster), comments, codeWithin(maxBytes), maxBytes),
    );
    return [{ name: "answer", tier: "deep", instructions: ANSWER_INSTRUCTIONS, shape, paths, prompt, within }];
  };
  return within(sources.allowance);
}

/** A reply that does not say whether it concedes is taken to, as needless advice costs less than missing advice. */
export function answerIn(outcomes: readonly Outcome<string>[]): Pick<Reading, "answer" | "conceded"> {
  const answered = outcomes.find(({ items }) => items.length > 0);
  return answered ? { answer: answered.items[0], conceded: answered.replies.at(-1)?.concedes !== false } : {};
}
