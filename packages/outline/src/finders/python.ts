import type { Definition, Head } from "../definition.js";
import { type Token, tokenize } from "../lexing/tokens.js";
import { Nesting } from "./nesting.js";

/** Finds Python's definitions: a block lasts while its logical lines are indented further than its head. */
export function findInPython(skeleton: string): Definition[] {
  const nesting = new Nesting();
  let decorators: { start: number; overload: boolean } | undefined;

  for (const tokens of logicalLines(tokenize(skeleton.replace(/^\ufeff/, ""), { generics: false }))) {
    const [first] = tokens;
    if (!first) continue;
    const end = tokens.at(-1)?.endLine ?? first.line;
    nesting.advance(end, first.column);
    if (first.text === "@") {
      const overload = decorators?.overload || tokens.at(-1)?.text === "overload";
      decorators = { start: decorators?.start ?? first.line, overload };
      continue;
    }
    const { start = first.line, overload = false } = decorators ?? {};
    decorators = undefined;

    const shared = { start, end, declaration: overload };
    const headOf = ({ text: name, line }: Token, kind: Definition["kind"]): Head => ({ name, kind, line, ...shared });
    const [keyword, name] = first.text === "async" ? tokens.slice(1, 3) : tokens;
    if (name?.word && (keyword?.text === "def" || keyword?.text === "class")) {
      const head = headOf(name, keyword.text === "def" ? "function" : "type");
      head.signatureEnd = tokens.find((token) => token.text === ":" && token.line >= name.line)?.line;
      head.declaration ||= keyword.text === "def" && tokens.at(-1)?.text === "...";
      nesting.add(head, first.column);
    } else if (name?.word && keyword?.text === "type") {
      nesting.add(headOf(name, "type"));
    } else if (first.word && name?.text === "=" && tokens[2]?.text === "lambda") {
      nesting.add(headOf(first, "function"));
    } else if (nesting.innermost?.kind !== "function") {
      for (const target of targetsOf(tokens)) nesting.add(headOf(target, "value"));
    }
  }
  return nesting.definitions;
}

function logicalLines(tokens: readonly Token[]): Token[][] {
  const lines: Token[][] = [];
  let previous: Token | undefined;
  for (const token of tokens) {
    if (previous && (token.line === previous.endLine || previous.text === "\\")) lines.at(-1)?.push(token);
    else lines.push([token]);
    previous = token;
  }
  return lines;
}

/** The names in `a = b = 1`, `a, b = 1, 2` and `a: int`. */
function targetsOf(tokens: readonly Token[]): Token[] {
  const [first, second, third] = tokens;
  if (first?.word && second?.text === ":")
    return third && !/^(?:else|try|except|finally)$/.test(first.text) ? [first] : [];
  const names: Token[] = [];
  let assigned = 0;
  for (let at = 0; ; at += 2) {
    const [name, next] = [tokens[at], tokens[at + 1]?.text];
    if (!name?.word || (next !== "=" && next !== ",")) return names.slice(0, assigned);
    names.push(name);
    if (next === "=") assigned = names.length;
  }
}
