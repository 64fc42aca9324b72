import type { Token } from "../lexing/tokens.js";
import { afterAnnotations, words } from "./statement.js";

const UNFINISHED = words("= , . : => -> + - / % & | && || == != === !== += extends implements else");
const CONTINUING = words("{} = , . : ? => -> + / % & | && || == != === !==");
/** Bounds the look back for annotations, which keeps a long run of them linear. */
const LONGEST_ANNOTATIONS = 200;

/**
 * For languages where a line break or a block ends a statement that could end there. None begins with one of the
 * language's `joiners`.
 */
export function endsAtLineBreak(statement: readonly Token[], next: Token, joiners: ReadonlySet<string>): boolean {
  const last = statement.at(-1);
  if (!last || joiners.has(next.text)) return false;
  if (next.line === last.endLine) return last.text === "{}" && next.word;
  if (CONTINUING.has(next.text) || (last.text === "()" && statement.at(-2)?.text === "if")) return false;
  if (UNFINISHED.has(last.text)) return false;
  return statement.length > LONGEST_ANNOTATIONS || afterAnnotations(statement, "@") < statement.length;
}

const AFTER_VALUE = words(", . = ? : -> as {} () []");

/** For languages where only a block can stand in for a semicolon. */
export function endsAfterBlock(statement: readonly Token[], next: Token): boolean {
  return statement.at(-1)?.text === "{}" && !AFTER_VALUE.has(next.text);
}
