import type { Token } from "../lexing/tokens.js";

/** A set of words, written with spaces between them. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

/** Where one of `texts` first stands from `from` on, or else the length. */
export function indexOfAny(tokens: readonly Token[], texts: ReadonlySet<string>, from = 0): number {
  let at = from;
  while (at < tokens.length && !texts.has(tokens[at]?.text ?? "")) at++;
  return at;
}

/** Where a statement really begins: after any `@Name(...)`, `#[...]` and `[...]`, as far as `marks` lists them. */
export function afterAnnotations(tokens: readonly Token[], marks: string, from = 0): number {
  let at = from;
  for (;;) {
    const mark = tokens[at]?.text[0];
    if (mark === undefined || !marks.includes(mark)) return at;
    if (mark === "[") at++;
    else if (mark === "#" && tokens[at + 1]?.text === "[]") at += 2;
    else if (mark === "#" && tokens[at + 1]?.text === "!") at += 3;
    else if (mark === "@" && tokens[at + 1]?.word && tokens[at + 1]?.text !== "interface") {
      at += 2;
      while (isJoined(tokens[at], tokens[at + 1])) at += 2;
      if (tokens[at]?.text === "()") at++;
    } else return at;
  }
}

/** The tokens that belong to no annotation, with their places. Past the first of them, only `@` begins one. */
export function* unannotated(tokens: readonly Token[], marks: string): Generator<[at: number, token: Token]> {
  for (let at = afterAnnotations(tokens, marks); at < tokens.length; at = afterAnnotations(tokens, "@", at + 1)) {
    const token = tokens[at];
    if (token) yield [at, token];
  }
}

function isJoined(joint: Token | undefined, next: Token | undefined): boolean {
  return (joint?.text === "." || joint?.text === ":") && next?.word === true;
}

/** The names that qualify the one at `at`, as in `a::b<T>::name`, and where the first of them stands. */
export function qualifierOf(tokens: readonly Token[], at: number): { qualifier: string[]; first: number } {
  const qualifier: string[] = [];
  let first = at;
  while (tokens[first - 1]?.text === "::" || tokens[first - 1]?.text === ".") {
    const owner = tokens[first - 2]?.text === "<>" ? first - 3 : first - 2;
    if (!tokens[owner]?.word) break;
    qualifier.push(tokens[owner]?.text ?? "");
    first = owner;
  }
  return { qualifier: qualifier.reverse(), first };
}

export function splitAtCommas(tokens: readonly Token[]): Token[][] {
  let part: Token[] = [];
  const parts = [part];
  for (const token of tokens) {
    if (token.text !== ",") part.push(token);
    else {
      part = [];
      parts.push(part);
    }
  }
  return parts;
}

export function isBraces(token: Token): boolean {
  return token.text === "{}";
}
