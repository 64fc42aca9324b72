import type { Answer, Excerpt } from "@demur/retrieval";
import { linesOf } from "@demur/scope";
import { gutterOf, pathLabel, visible } from "./code.js";
import { paragraphs, untrusted } from "./frame.js";

export const RETRIEVAL_INSTRUCTIONS = `You can ask for code that you were not shown, by listing up to 20 names in \
"context_requests":
- symbol:NAME or symbol:Type.name, for a definition
- callers:NAME, for the uses of a function, field, lock, table or key
- tests:NAME or tests:PATH
- file:PATH or file:PATH#L10-L80

The worst defects lie between a change and code outside it. Ask whenever the change is right only if unseen code of \
this repository behaves a certain way: what a function that it newly calls returns, throws, locks or expects (units, \
order, null), and who relies on behaviour or data that it alters. "Unless unseen code handles this" is no finding: ask for that code. \
Do not ask for libraries, or for what you can see. \
A definition comes without the ones that it calls, so also ask for the uses of any state that both sides touch. \
There may be no further round, so ask for everything at once, and always give your best complete answer as well.`;

const UNANSWERED: Record<Exclude<Answer["status"], "attached">, string> = {
  not_found: "nothing found",
  refused: "refused",
  unavailable: "unavailable (too large for the room left, or not readable text)",
};

export function callersBlock(answers: readonly Answer[]): string | undefined {
  if (answers.length === 0) return undefined;
  return `Uses of definitions whose signature this change alters or removes:\n${answersBlock(answers)}`;
}

export function roundMessage(answers: readonly Answer[], mayAskAgain: boolean): string {
  return paragraphs(
    `What you asked for:\n${answersBlock(answers)}`,
    answers.some(({ status }) => status !== "attached") &&
      "Some names got nothing. Keep a finding that rested on one only if the code you have seen supports it; otherwise drop it.",
    "Now give your complete answer again. It replaces the last one, so repeat whatever still holds.",
    !mayAskAgain && "No more names can be looked up.",
  );
}

function answersBlock(answers: readonly Answer[]): string {
  return untrusted("context", answers.map(answerText).join("\n\n"));
}

function answerText({ request, status, excerpts, more }: Answer): string {
  if (status !== "attached") return `${visible(request)}: ${UNANSWERED[status]}`;
  return [`${visible(request)}:${more > 0 ? ` (${more} more not shown)` : ""}`, ...excerpts.map(excerptText)].join(
    "\n",
  );
}

function excerptText({ path, start, text, within }: Excerpt): string {
  const rows = linesOf(text).map((line, index) => gutterOf({ sign: " ", line: start + index }) + visible(line));
  return `## ${pathLabel(path)}${within ? ` (in ${visible(within)})` : ""}\n${rows.join("\n")}`;
}
