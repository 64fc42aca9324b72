import { codeBlock, codeSpan, plainText } from "@demur/engine";
import type { Answer, Excerpt } from "@demur/retrieval";
import type { Terminal } from "./terminal.js";

export type AnswerFormat = "text" | "markdown" | "json";

const UNANSWERED = {
  not_found: "nothing found",
  refused: "refused",
  unavailable: "unavailable (over --max-kb, or not text)",
};

export function presentAnswers(answers: readonly Answer[], format: AnswerFormat, terminal: Terminal): void {
  if (format === "json") terminal.printJson({ answers: answers.map(asJson) });
  else terminal.print(`${answers.map(format === "text" ? asText : asMarkdown).join("\n\n")}\n`);
}

function asJson({ request, status, excerpts, more }: Answer): object {
  return {
    request,
    status,
    excerpts: excerpts.map(({ path, line, start, end, text, within }) => ({
      path,
      line,
      start_line: start,
      end_line: end,
      within: within ?? null,
      text,
    })),
    more,
  };
}

function asText(answer: Answer): string {
  const blocks = answer.excerpts.map((excerpt) => {
    const width = String(excerpt.end).length + 2;
    const rows = linesOf(excerpt).map(
      (line, index) => `${String(excerpt.start + index).padStart(width)}  ${inert(line)}`,
    );
    return [plainText(placeOf(excerpt)), ...rows.map((row) => row.trimEnd())].join("\n");
  });
  return [`${plainText(answer.request)}: ${outcomeOf(answer)}`, ...blocks].join("\n\n");
}

function asMarkdown(answer: Answer): string {
  const blocks = answer.excerpts.map(
    (excerpt) =>
      `${codeSpan(placeOf(excerpt))}, lines ${excerpt.start}-${excerpt.end}\n\n${codeBlock(linesOf(excerpt))}`,
  );
  return [`### ${codeSpan(answer.request)}: ${outcomeOf(answer)}`, ...blocks].join("\n\n");
}

function outcomeOf({ status, excerpts, more }: Answer): string {
  if (status !== "attached") return UNANSWERED[status];
  return `${excerpts.length} attached${more > 0 ? `, ${more} more not shown` : ""}`;
}

function placeOf({ path, line, within }: Excerpt): string {
  return `${path}:${line}${within ? ` in ${within}` : ""}`;
}

function linesOf({ text }: Excerpt): string[] {
  return text.split("\n").map((line) => line.replace(/\r$/, ""));
}

/** Makes a line of code safe to print, word by word so that its spacing survives. */
function inert(line: string): string {
  return line.replace(/[^ \t]+/g, (word) => (/[^!-~]|##/.test(word) ? plainText(word) : word));
}
