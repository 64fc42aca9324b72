import type { PathMatcher } from "@demur/scope";
import * as z from "zod";
import type { TokenAllowance } from "../../budget/token-allowance.js";
import type { Outcome } from "../../calls/outcome.js";
import type { Pass } from "../../calls/pass.js";
import { textOf } from "../../calls/reply-shape.js";
import { Diff } from "../../change/diff.js";
import type { WholeChange } from "../../change/whole-change.js";
import { Exhibit, learnSecretsIn, windowAround } from "../../excerpts/exhibit.js";
import { withShortHarm } from "../../excerpts/notation.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Question } from "../../request.js";
import { maskedAlone } from "../../secrets/masker.js";
import type { PromptSources } from "../prompt-sources.js";
import type { Reading } from "../reading.js";
import { ANSWER_INSTRUCTIONS, answerQuestion } from "./prompt.js";

const LINES_AROUND = 40;

const shape = textOf("reply", { concedes: z.boolean() });

/** No pass, if the thread's finding is no longer known. */
export async function planAnswer(
  question: Question,
  earlier: readonly Tracked[],
  { whole, mayShow }: { whole: WholeChange; mayShow: PathMatcher },
  sources: PromptSources,
): Promise<Pass<string>[]> {
  const asked = earlier.find(({ finding }) => finding.fingerprint === question.fingerprint);
  if (!asked) return [];
  const { finding } = asked;
  const diff = new Diff(whole.asRead, sources.files);
  const isShown = mayShow(finding.path);
  if (isShown) await learnSecretsIn(diff, [finding.path], sources);
  const comments = await Promise.all(
    question.comments.map(async ({ author, body }) => ({ author, body: await maskedAlone(body) })),
  );

  const paths = [finding.path];
  const within = (allowance: TokenAllowance): Pass<string>[] => {
    const maxBytes = Math.floor(allowance.cluster / 2);
    const exhibit = new Exhibit(diff);
    if (isShown) exhibit.add([finding, windowAround(finding, diff, LINES_AROUND)], maxBytes);
    const brief = withShortHarm(asked, allowance.cluster).finding;
    const prompt = paragraphs(
      sources.briefing.preamble(paths, allowance),
      answerQuestion(brief, comments, exhibit.sections(sources, maxBytes), maxBytes),
    );
    return [{ name: "answer", tier: "deep", instructions: ANSWER_INSTRUCTIONS, shape, paths, prompt, within }];
  };
  return within(sources.allowance);
}

/** A reply that does not say whether it concedes is taken to, as needless advice costs less than missing advice. */
export function answerIn(outcomes: readonly Outcome<Pass<string>>[]): Pick<Reading, "answer" | "conceded"> {
  const last = outcomes.flatMap(({ answers }) => answers).at(-1);
  return last ? { answer: last.items[0], conceded: last.fields.concedes !== false } : {};
}
