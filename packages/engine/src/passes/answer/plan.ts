import type { PathMatcher } from "@demur/scope";
import { textOf } from "../../calls/reply-shape.js";
import { learnSecrets } from "../../change/learn-secrets.js";
import type { WholeChange } from "../../change/whole-change.js";
import { takeWithin } from "../../excerpts/take-within.js";
import type { Tracked } from "../../findings/track.js";
import { Trail } from "../../findings/trail.js";
import type { Question } from "../../request.js";
import { maskedAlone } from "../../secrets/masker.js";
import type { Pass } from "../pass.js";
import { paragraphs } from "../prompt-blocks.js";
import type { PromptSources } from "../prompt-sources.js";
import { excerptsOf, windowAround } from "../recheck/excerpts.js";
import { ANSWER_INSTRUCTIONS, answerQuestion } from "./prompt.js";

const LINES_AROUND = 40;

/** No pass, if the thread's finding is no longer known. */
export async function planAnswer(
  question: Question,
  earlier: readonly Tracked[],
  { whole, mayShow }: { whole: WholeChange; mayShow: PathMatcher },
  sources: PromptSources,
): Promise<Pass<string>[]> {
  const asked = earlier.find(({ finding }) => finding.fingerprint === question.fingerprint);
  if (!asked) return [];
  const { finding, evidence } = asked;
  const { files, allowance, briefing } = sources;

  const trail = new Trail(whole.asRead, files);
  const edits = (evidence?.changed ?? []).map(({ path, line }) =>
    windowAround({ path, start: line, end: line }, sources),
  );
  const windows = [windowAround(finding, sources, LINES_AROUND), ...edits].filter(({ path }) => mayShow(path));
  for (const path of new Set(windows.map((each) => each.path))) {
    await learnSecrets(trail.patchAt(path) ?? { path, hunks: [] }, sources);
  }
  const maxBytes = allowance.cluster / 2;
  const sections = excerptsOf(windows, { trail, isIgnored: whole.isIgnored, maxBytes }, sources);
  const comments = await Promise.all(
    question.comments.map(async ({ author, body }) => ({ author, body: await maskedAlone(body) })),
  );

  const paths = [finding.path];
  const prompt = paragraphs(
    briefing.preamble(paths),
    answerQuestion(
      finding,
      { ...question, comments },
      takeWithin(sections, maxBytes, ({ bytes }) => bytes),
    ),
  );
  return [{ name: "answer", tier: "deep", instructions: ANSWER_INSTRUCTIONS, shape: textOf("reply"), paths, prompt }];
}
