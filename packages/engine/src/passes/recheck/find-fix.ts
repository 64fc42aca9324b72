import { hasWord, SourceText, squash } from "@demur/fingerprint";
import type { ChangedLine } from "../../following/changed-line.js";

/** A shorter part of a line could be in any of them. */
const LEAST_FRAGMENT = 8;
const MOST_LINES_AS_ONE = 6;
const GUTTER = /^\s*(?:\d+ [+ ]|[+-]) /;

/**
 * Finds quotes among some lines as a model saw them, which is through `mask`. The lines that a quote can mean come in
 * order of likelihood. Comments are no part of either, unless `verbatim`.
 */
export function quoteFinder(
  lines: readonly ChangedLine[],
  mask: (text: string) => string,
  verbatim: boolean,
): (said: { path: string; quote: string }) => ChangedLine[] {
  const textOf = (file: SourceText): string[] => (verbatim ? file.lines : file.uncommented);
  const shown = lines
    .map((each) => ({ each, text: squash(mask(textOf(each.file)[each.line - 1] ?? "")) }))
    .filter(({ text }) => text !== "");
  const runsOn = ({ file, line }: ChangedLine): string =>
    squash(file.slice({ start: line, end: line + MOST_LINES_AS_ONE }, textOf(file)).join(""));

  return ({ path, quote }) => {
    const rank = ({ each }: { each: ChangedLine }): number =>
      2 * Number(path.endsWith(each.path)) + Number(each.side === "added");
    const quoted = textOf(new SourceText(path, quote.trim().replace(/^`+\w*\n|^`|`+$/g, "")));
    return quoted
      .toSorted((a, b) => Number(hasWord(b)) - Number(hasWord(a)))
      .filter((line, index) => index === 0 || hasWord(line))
      .flatMap((line) => {
        const forms = [squash(line), squash(line.replace(GUTTER, ""))];
        const whole = shown.filter(({ text }) => forms.includes(text));
        const parts = shown.filter(({ text }) =>
          forms.some((form) => form.length >= LEAST_FRAGMENT && text.includes(form)),
        );
        const joined = shown.filter(({ each, text }) =>
          forms.some((form) => form.startsWith(text) && runsOn(each).startsWith(form)),
        );
        return [whole, parts, joined].flatMap((found) =>
          found.sort((a, b) => rank(b) - rank(a)).map(({ each }) => each),
        );
      });
  };
}
