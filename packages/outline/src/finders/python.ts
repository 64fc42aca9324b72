import { type Definition, MAX_PARENTS } from "../definition.js";
import { type Token, tokenize } from "../lexing/tokens.js";

/** Finds Python's definitions: a block lasts while its logical lines are indented further than its head. */
export function findInPython(skeleton: string): Definition[] {
  const definitions: Definition[] = [];
  const open: { definition: Definition; column: number }[] = [];
  let decorators: { start: number; overload: boolean } | undefined;

  for (const tokens of logicalLines(tokenize(skeleton.replace(/^\ufeff/, ""), { generics: false }))) {
    const [first] = tokens;
    if (!first) continue;
    const end = tokens.at(-1)?.endLine ?? first.line;
    while ((open.at(-1)?.column ?? -1) >= first.column) open.pop();
    for (const { definition } of open) definition.end = end;
    if (first.text === "@") {
      const overload = decorators?.overload || tokens.at(-1)?.text === "overload";
      decorators = { start: decorators?.start ?? first.line, overload };
      continue;
    }
    const { start = first.line, overload = false } = decorators ?? {};
    decorators = undefined;
    if (open.length > MAX_PARENTS) continue;

    const define = (name: Token, kind: Definition["kind"], signatureEnd = name.line): Definition => {
      const parents = open.map(({ definition }) => definition.name);
      const definition = {
        name: name.text,
        parents,
        kind,
        declaration: overload,
        line: name.line,
        start,
        signatureEnd,
        end,
      };
      definitions.push(definition);
      return definition;
    };
    const [keyword, name] = first.text === "async" ? tokens.slice(1, 3) : tokens;
    if (name?.word && (keyword?.text === "def" || keyword?.text === "class")) {
      const colon = tokens.find((token) => token.text === ":" && token.line >= name.line);
      const definition = define(name, keyword.text === "def" ? "function" : "type", colon?.line);
      definition.declaration ||= keyword.text === "def" && tokens.at(-1)?.text === "...";
      open.push({ definition, column: first.column });
    } else if (name?.word && keyword?.text === "type") {
      define(name, "type");
    } else if (first.word && name?.text === "=" && tokens[2]?.text === "lambda") {
      define(first, "function");
    } else if (open.at(-1)?.definition.kind !== "function") {
      for (const target of targetsOf(tokens)) define(target, "value");
    }
  }
  return definitions;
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
