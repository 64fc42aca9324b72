import type { BraceDialect, Enclosure, Found } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { isMacro, readFunction, readVariables } from "./c-declarators.js";
import { readListItem } from "./keywords.js";
import { indexOfAny, isBraces, qualifierOf, unannotated, words } from "./statement.js";
import { endsAfterBlock } from "./statement-ends.js";

const NOT_DECLARATIONS = words(`if else for foreach while do switch case return throw goto try catch await yield
  import package static_assert _Static_assert assert`);
const AGGREGATES = words("struct union enum class");
const ALIASES = words("typedef using");
const ACCESS = words("public private protected signals slots Q_SLOTS Q_SIGNALS");
const AFTER_TYPE_NAME = words("{} : ; extends implements permits where");
const HEAD_END = words("{} = => ;");

/** C and C++, which headers do not tell apart. */
export const C: BraceDialect = {
  generics: true,
  endsBefore(statement, next, place) {
    const last = statement.at(-1);
    if (!last) return false;
    if (last.text === ":") return ACCESS.has(statement.at(-2)?.text ?? "");
    if (last.text === "{}") return endsAfterBlock(statement, next) && !hasDeclarators(statement, last, next);
    // A macro that stands for whole declarations needs no semicolon.
    const macro = last.text === "()" ? statement.at(-2) : last;
    const standsAlone = macro === statement[0] && macro !== undefined && isMacro(macro);
    return standsAlone && place !== "list" && next.word && next.line > last.endLine + 1;
  },
  regroup: joinOldStyleParameters,
  read: reader(words("struct union enum class namespace"), "["),
};

export const JAVA: BraceDialect = {
  generics: true,
  endsBefore: endsAfterBlock,
  read: reader(words("class interface enum record"), "@"),
};

export const CSHARP: BraceDialect = {
  generics: true,
  // What follows a block may be the next member's attribute or tuple type.
  endsBefore: (statement, next) => (next.children ? statement.at(-1)?.text === "{}" : endsAfterBlock(statement, next)),
  read: reader(words("class struct interface enum record namespace"), "["),
};

function reader(typeKeywords: ReadonlySet<string>, annotations: string): BraceDialect["read"] {
  return (statement, place) => {
    if (place === "list") return readListItem(statement);
    if (place === "code" && !statement.some(isBraces) && !ALIASES.has(statement[0]?.text ?? "")) return [];
    const tokens = Array.from(unannotated(statement, annotations), ([, token]) => token);
    const [first, second] = tokens;
    if (!first || NOT_DECLARATIONS.has(first.text) || tokens.at(-1)?.text === ":") return [];
    if (tokens.some((token) => token.text === "friend") && !tokens.some(isBraces)) return [];
    if (first.text === "extern" && second?.text === '"' && tokens[2]?.text === "{}") {
      return [{ kind: "module", body: tokens[2], holds: place }];
    }
    const using = tokens.findIndex((token) => token.text === "using");
    if (using >= 0) return tokens[using + 2]?.text === "=" ? [{ name: tokens[using + 1], kind: "type" }] : [];
    return readType(tokens, typeKeywords, place) ?? readFunction(tokens, place) ?? readVariables(tokens, place);
  };
}

function readType(tokens: readonly Token[], keywords: ReadonlySet<string>, place: Enclosure): Found[] | undefined {
  const headEnd = indexOfAny(tokens, HEAD_END);
  const at = indexOfAny(tokens, keywords);
  const keyword = tokens[at]?.text;
  // The keyword is something else in `where T : class`, `Type.class` and `void record()`.
  const isPlainWord = tokens[at - 1]?.text === ":" || tokens[at - 1]?.text === "." || tokens[at + 1]?.text === "()";
  if (at >= headEnd || isPlainWord) return undefined;
  const body = tokens[headEnd]?.text === "{}" ? tokens[headEnd] : undefined;

  let nameAt = -1;
  let count = 0;
  for (let index = at + 1, end = Math.min(headEnd, indexOfAny(tokens, AFTER_TYPE_NAME, at)); index < end; index++) {
    const token = tokens[index];
    const called = tokens[index + 1]?.text === "()";
    if (!token || token.text === "*" || token.text === "&") return undefined;
    if (!token.word || token.text === "final" || keywords.has(token.text)) continue;
    if (called && (isMacro(token) || token.text === "alignas")) continue;
    // `record Point(int x)` defines a type, and `struct point origin(void)` a function.
    if (called && count > 0) return undefined;
    if (nameAt >= 0 && isMacro(token) && !isMacro(tokens[nameAt] ?? token) && body) continue;
    nameAt = index;
    count++;
  }

  const name = tokens[nameAt];
  const { qualifier } = qualifierOf(tokens, nameAt);
  if (keyword === "namespace") return body ? [{ name, qualifier, kind: "module", body, holds: "module" }] : [];
  if (!body) {
    if (count !== 1 || tokens[0]?.text === "typedef") return undefined;
    return [{ name, kind: "type", declaration: keyword !== "record" && tokens[nameAt + 1]?.text !== "()" }];
  }
  const holds = keyword === "enum" ? "list" : "members";
  const trailing = tokens.slice(headEnd + 1);
  const declared = trailing.some((token) => token.word)
    ? readVariables([...tokens.slice(0, at + 1), ...trailing], place)
    : [];
  // An anonymous type goes by the name of its typedef.
  const alias = declared.find((found) => found.kind === "type" && (!name || found.name?.text === name.text));
  const type: Found = { name: name ?? alias?.name, qualifier, kind: "type", body, holds };
  return [type, ...declared.filter((found) => found !== alias)];
}

/** Whether names follow a body, as in `typedef struct { ... } name;`. */
function hasDeclarators(statement: readonly Token[], body: Token, next: Token): boolean {
  const isAggregate =
    statement.slice(-4).some((token) => AGGREGATES.has(token.text)) && statement.at(-2)?.text !== "()";
  return isAggregate || (statement[0]?.text === "typedef" && next.line === body.endLine);
}

/** In `int f(a) char *a; { ... }` the semicolons before the body end nothing. */
function joinOldStyleParameters(statements: Token[][]): Token[][] {
  const joined: Token[][] = [];
  let head = -1;
  for (const statement of statements) {
    if (statement[0]?.text === "{}" && head >= 0) joined.push([...joined.splice(head).flat(), ...statement]);
    else joined.push(statement);
    if (statement.some(isBraces)) head = -1;
    else if (statement.some((token, at) => isNameList(token) && statement[at + 1]?.word)) head = joined.length - 1;
  }
  return joined;
}

function isNameList({ text, children = [] }: Token): boolean {
  return text === "()" && children.every((token, at) => (at % 2 === 0 ? token.word : token.text === ","));
}
