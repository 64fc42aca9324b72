// Learnt rules as REVIEW.md holds them. Their links are the only record of what has been learnt.
import { grouped } from "../grouped.js";
import { codeSpan, link, prose } from "../reports/markdown-text.js";
import { clip } from "../wording.js";
import type { ExplainedDismissal } from "./dismissals.js";

/** A rule for the guidelines. Each of `match` is anchored at the root. */
export interface LearntRule {
  match: string[];
  instruction: string;
  sources: ExplainedDismissal[];
}

export const RULES_FILE = "REVIEW.md";
export const LONGEST_INSTRUCTION = 1_000;

const HEADING = "Rules from dismissed findings";
const UNDER_HEADING = new RegExp(`^\\ufeff?#{1,6} +${HEADING}[ \\t]*(?:\\r?\\n|$)(?:[ \\t]*\\r?\\n)*`, "im");
/** The end of a thread's address, which outlasts a new name for the repository or its host. */
const THREAD = /(?<=\/)[^\s/#]*#[^\s/#()<>[\]"'`]*\w/g;
const PATHS_OF_RULE = /^[-*] In `[^`]+`(?:,\s+`[^`]+`)*:/;
const SPAN_OR_WORD = /`[^`]+`|`|[!-_a-~]*(?![.,;:!?])[!-_a-~]/g;

/** The text of a REVIEW.md with each of `rules` that it lacks, at the top of their own section. Nothing in it is changed. */
export function withRules(text: string, rules: readonly LearntRule[]): string {
  const eol = /\r?\n/.exec(text)?.[0] ?? "\n";
  const alike = grouped(rules, ({ match, instruction }) => `${match} ${wordsOf(instruction)}`);
  const lacking = [...alike.values()].flatMap(([first]) => (first && !holdsRule(text, first) ? first : []));
  const lines = lacking.map((rule) => lineOf(rule) + eol).join("");
  if (lines === "") return text;

  const heading = UNDER_HEADING.exec(text);
  if (!heading) return `${withGap(text, eol)}## ${HEADING}${eol}${eol}${lines}`;
  const at = heading.index + heading[0].length;
  const rest = text.slice(at);
  return withGap(text.slice(0, at), eol) + lines + (/^(?:- |$)/.test(rest) ? "" : eol) + rest;
}

/** Whether `text` has a rule's words, other than in a learnt rule for other paths. */
export function holdsRule(text: string, { match, instruction }: Pick<LearntRule, "match" | "instruction">): boolean {
  const words = wordsOf(instruction);
  return text.split(/\n(?=[-*] )/).some((item) => {
    const paths = PATHS_OF_RULE.exec(item)?.[0];
    const applies = paths === undefined || match.every((pattern) => paths.includes(codeSpan(pattern)));
    return applies && lettersOf(item).includes(words);
  });
}

/** What stays of an instruction however it is wrapped, punctuated or emphasized. */
export function wordsOf(instruction: string): string {
  return lettersOf(inert(instruction));
}

/** Tells whether one of `texts` links to a dismissal's thread, in whichever form. */
export function citedIn(texts: readonly string[]): (dismissal: ExplainedDismissal) => boolean {
  const cited = new Set(texts.flatMap((text) => text.match(THREAD) ?? []));
  return (dismissal) => cited.has(citationOf(dismissal).match(THREAD)?.at(-1) ?? "");
}

function lineOf({ match, instruction, sources }: LearntRule): string {
  const paths = match.map((pattern) => codeSpan(pattern)).join(", ");
  return `- In ${paths}: ${inert(instruction)} (${sources.map(citationOf).join(", ")})`;
}

/** Where a thread has no address of its own, the fingerprint tells it from the others of its pull request. */
function citationOf({ finding, pull, url = pull.url }: ExplainedDismissal): string {
  return link(pull.name.replace(/[^\w#!]/g, ""), url.includes("#") ? url : `${url}#${finding.fingerprint}`);
}

/**
 * A model reads the source, where escapes would garble a name such as `@Cached` or `List<T>`, so a word that needs any
 * goes into a code span. No span holds a backtick, since readers of imports disagree about where that one ends.
 */
function inert(instruction: string): string {
  const options = { length: 3 * LONGEST_INSTRUCTION };
  const spanned = clip(instruction, LONGEST_INSTRUCTION)
    .replace(/`+/g, "`")
    .replace(SPAN_OR_WORD, (piece) => {
      if (piece === "`") return "";
      return piece.length === 1 || piece.startsWith("`") || prose(piece, options) === piece ? piece : `\`${piece}\``;
    });
  return prose(spanned.replaceAll("``", ""), options);
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Ends in an empty line, unless it is blank. */
function withGap(text: string, eol: string): string {
  if (text.trim() === "" || /\n\r?\n$/.test(text)) return text;
  return text + (text.endsWith("\n") ? eol : eol + eol);
}
