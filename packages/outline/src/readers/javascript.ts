import type { BraceDialect, Enclosure, Found } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { readListItem } from "./keywords.js";
import { afterAnnotations, indexOfAny, isBraces, qualifierOf, splitAtCommas, words } from "./statement.js";
import { endsAtLineBreak } from "./statement-ends.js";

const PREFIXES = words("export default declare abstract async return");
const MEMBER_MODIFIERS = words(
  "public private protected static readonly abstract override declare async get set accessor",
);
const VARIABLES = words("const let var");
const BEFORE_OBJECT = words("= , : ? || && ... return default");
const BEFORE_OBJECT_TYPE = words(": | & => ? extends is");
const NOT_OWNERS = words("prototype exports module this window globalThis");
const JOINERS = words("extends implements as satisfies");
const EQUALS = words("=");
const AFTER_RETURN_TYPE = words("=> , ;");

export const JAVASCRIPT: BraceDialect = {
  generics: true,
  endsBefore(statement, next, place) {
    if (place === "members" && statement.at(-1)?.text === "{}" && startsName(next)) return next.children?.length !== 0;
    return place !== "object" && statement.at(-1)?.text !== "?" && endsAtLineBreak(statement, next, JOINERS);
  },
  read(statement, place) {
    if (place === "list") return readListItem(statement);
    return place === "members" || place === "object" ? readMember(statement, place) : readStatement(statement, place);
  },
  holds(statement, at, within) {
    const previous = statement[at - 1];
    const isLabelled = previous?.text === ":" && (statement[0]?.text === "case" || statement[0]?.text === "default");
    if (statement[at]?.text !== "{}" || isLabelled) return "code";
    return (previous ? BEFORE_OBJECT.has(previous.text) : within !== "{}") ? "object" : "code";
  },
};

function readStatement(statement: readonly Token[], place: Enclosure): Found[] {
  let at = afterAnnotations(statement, "@");
  while (PREFIXES.has(statement[at]?.text ?? "")) at = afterAnnotations(statement, "@", at + 1);
  if (statement[at]?.text === "const" && statement[at + 1]?.text === "enum") at++;
  const keyword = statement[at]?.text ?? "";
  const name = statement[at + 1];

  if (VARIABLES.has(keyword)) return readVariables(statement.slice(at + 1), place);
  const value = readValue(statement, at);
  if (value)
    return [{ ...value, name: value.name ?? statement.slice(0, at).find((token) => token.text === "default") }];
  const body = statement.findLast(isBraces);
  if (keyword === "global" || (keyword === "module" && name?.text === '"')) {
    return name === body || name?.text === '"' ? [{ kind: "module", body, holds: "module" }] : [];
  }
  if (!name?.word) return readAssignment(statement, place);
  if (keyword === "enum") return [{ name, kind: "type", body, holds: "list" }];
  if (keyword === "interface" && body) return [{ name, kind: "type", body, holds: "members" }];
  if (keyword === "type" && statement[indexOfAny(statement, EQUALS, at)]) {
    return [{ name, kind: "type", body, holds: "members" }];
  }
  if ((keyword === "namespace" || keyword === "module") && body) {
    const last = statement.indexOf(body) - 1;
    return [{ name: statement[last], kind: "module", ...qualifierOf(statement, last), body, holds: "module" }];
  }
  return [];
}

function readVariables(tokens: readonly Token[], place: Enclosure): Found[] {
  const declarators = splitAtCommas(tokens);
  return declarators.flatMap((declarator): Found[] => {
    const [name] = declarator;
    if (!name?.word) return [];
    const valueAt = indexOfAny(declarator, EQUALS) + 1;
    const extent = declarators.length > 1 ? declarator : undefined;
    const value = readValue(declarator, valueAt);
    if (value) return [{ ...value, name, extent }];
    return place === "module" && !isImport(declarator, valueAt) ? [{ name, kind: "value", extent }] : [];
  });
}

function isImport(tokens: readonly Token[], at: number): boolean {
  return tokens[at]?.text === "require" || tokens[at + 1]?.text === "import";
}

/** `exports.name = ...`, `Type.prototype.name = function () {}` and the like. */
function readAssignment(statement: readonly Token[], place: Enclosure): Found[] {
  let at = 0;
  while (statement[at]?.word && statement[at + 1]?.text === ".") at += 2;
  const name = statement[at];
  if (!name?.word || statement[at + 1]?.text !== "=") return readNamedExpression(statement);
  const owners = qualifierOf(statement, at).qualifier;
  const qualifier = owners.filter((owner) => !NOT_OWNERS.has(owner));
  const value = readValue(statement, statement.findLastIndex(isChainedEquals(statement)) + 1);
  if (name.text === "exports") return value ? [{ ...value, name: value.name ?? name }] : [];
  if (value) return [{ ...value, name, qualifier }];
  if (name.text === "prototype") return [{ kind: "type", qualifier, body: statement.find(isBraces), holds: "object" }];
  if (place !== "module" || !owners.includes("exports")) return [];
  // `exports.a = a` only passes on what is defined elsewhere.
  const passesOn = statement[at + 2]?.word && (statement[at + 3]?.text ?? ";") === ";";
  return [{ name, kind: "value", qualifier, declaration: passesOn || statement.at(-3)?.text === "void" }];
}

function isChainedEquals(statement: readonly Token[]): (token: Token, at: number) => boolean {
  const chainEnd = statement.findIndex(({ word, text }) => !word && text !== "." && text !== "=");
  return (token, at) => token.text === "=" && (chainEnd < 0 || at < chainEnd);
}

/** A function with a name of its own in the middle of an expression, such as a callback. */
function readNamedExpression(statement: readonly Token[]): Found[] {
  const at = statement.findIndex((token) => token.text === "function");
  const value = statement[at + 1]?.word ? readValue(statement, at) : undefined;
  return value?.body ? [{ ...value, extent: statement.slice(at, statement.indexOf(value.body) + 1) }] : [];
}

function readMember(statement: readonly Token[], place: Enclosure): Found[] {
  let at = afterAnnotations(statement, "@");
  while (MEMBER_MODIFIERS.has(statement[at]?.text ?? "") && startsName(statement[at + 1])) at++;
  if (statement[at]?.text === "*") at++;
  if (statement[at]?.text === "#") at++;
  const name = statement[at++];
  if (!name?.word) return [];
  if (statement[at]?.text === "?" || statement[at]?.text === "!") at++;
  if (statement[at]?.text === "<>") at++;

  const next = statement[at]?.text;
  if (next === "()") {
    const body = bodyAfter(statement, at);
    return body || place === "members" ? [{ name, kind: "function", body, declaration: !body }] : [];
  }
  if (next === "{}") return [];
  const value = readValue(statement, place === "object" ? at + 1 : indexOfAny(statement, EQUALS, at) + 1);
  if (value) return [{ ...value, name }];
  if (place === "members") return [{ name, kind: "value", declaration: !statement[indexOfAny(statement, EQUALS, at)] }];
  const body = statement[at + 1];
  return body && isBraces(body) ? [{ kind: "value", qualifier: [name.text], body, holds: "object" }] : [];
}

function startsName(token: Token | undefined): boolean {
  return token !== undefined && (token.word || token.text === "*" || token.text === "#" || token.text === "[]");
}

/** Reads the expression at `from`, if it is a function or a class. */
function readValue(tokens: readonly Token[], from: number): Found | undefined {
  let at = tokens[from]?.text === "async" || tokens[from]?.text === "new" ? from + 1 : from;
  const first = tokens[at];
  if (first?.text === "function" || first?.text === "class") {
    const next = tokens[tokens[at + 1]?.text === "*" ? at + 2 : at + 1];
    const name = next?.word && next.text !== "extends" && next.text !== "implements" ? next : undefined;
    const body = bodyAfter(tokens, at);
    if (first.text === "class") return body && { name, kind: "type", body, holds: "members" };
    return { name, kind: "function", body, declaration: !body };
  }
  if (first?.text === "<>") at++;
  const hasReturnType = tokens[at]?.text === "()" && tokens[at + 1]?.text === ":";
  const arrow = hasReturnType ? indexOfAny(tokens, AFTER_RETURN_TYPE, at) : at + 1;
  return tokens[arrow]?.text === "=>" ? { kind: "function", body: tokens[arrow] } : undefined;
}

/** The first braces that are not part of a return type. */
function bodyAfter(tokens: readonly Token[], from: number): Token | undefined {
  return tokens.find(
    (token, at) => at > from && isBraces(token) && !BEFORE_OBJECT_TYPE.has(tokens[at - 1]?.text ?? ""),
  );
}
