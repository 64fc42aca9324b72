import type { Token } from "../lexing/tokens.js";
import { afterAnnotations, words } from "./statement.js";

const UNFINISHED = words("= , . : => -> + - / % & | && || == != === !== += := extends implements where new");
const CONTINUING = words(`{} = , . : ? => -> + / % & | && || == != === !==
  extends implements where throws else catch finally`);
const AFTER_BLOCK = words("else catch finally while as satisfies from where");
/** Bounds the look back for annotations, which keeps a long run of them linear. */
const LONGEST_ANNOTATIONS = 200;

/** For languages where a line break ends a statement that could end there. */
export function endsAtLineBreak(statement: readonly Token[], next: Token): boolean {
  const last = statement.at(-1);
  if (!last) return false;
  if (next.line === last.endLine) return last.text === "{}" && next.word && !AFTER_BLOCK.has(next.text);
  if (UNFINISHED.has(last.text) || CONTINUING.has(next.text)) return false;
  return statement.length > LONGEST_ANNOTATIONS || afterAnnotations(statement, "@") < statement.length;
}

const AFTER_VALUE = words(", . = ? : -> as {} () []");

/** For languages where only a block can stand in for a semicolon. */
export function endsAfterBlock(statement: readonly Token[], next: Token): boolean {
  return statement.at(-1)?.text === "{}" && !AFTER_VALUE.has(next.text);
}
