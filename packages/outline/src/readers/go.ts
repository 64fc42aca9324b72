import type { BraceDialect, Found } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { isBraces, words } from "./statement.js";

const UNFINISHED = words("= := , . + - * / % & | && || == != << <");
const DECLARATORS = words("type const var");

export const GO: BraceDialect = {
  generics: false,
  endsBefore,
  read(statement, place) {
    const [first, second] = statement;
    if (place === "members") return readMember(statement);
    if (first?.text === "func") return place === "module" ? readFunction(statement) : [];
    if (!first || !DECLARATORS.has(first.text) || (place === "code" && first.text !== "type")) return [];
    const read = first.text === "type" ? readType : readValues;
    if (second?.text !== "()") return read(statement.slice(1));
    return specsOf(second).flatMap((spec) => read(spec).map((found) => ({ ...found, extent: spec })));
  },
};

function endsBefore(statement: readonly Token[], next: Token): boolean {
  const last = statement.at(-1);
  return last !== undefined && next.line > last.endLine && !UNFINISHED.has(last.text);
}

/** The entries of `const ( ... )` and the like. */
function specsOf(group: Token): Token[][] {
  const specs: Token[][] = [];
  for (const token of group.children ?? []) {
    const spec = specs.at(-1);
    if (spec && spec.at(-1)?.text !== ";" && !endsBefore(spec, token)) spec.push(token);
    else specs.push([token]);
  }
  return specs;
}

function readFunction(statement: readonly Token[]): Found[] {
  const receiver = statement[1]?.children?.findLast((token) => token.word);
  const name = statement[receiver ? 2 : 1];
  if (!name?.word) return [];
  const body = statement.findLast(isBraces);
  return [{ name, kind: "function", qualifier: receiver && [receiver.text], body, declaration: !body }];
}

function readType(spec: readonly Token[]): Found[] {
  const [name] = spec;
  return name?.word ? [{ name, kind: "type", body: spec.find(isBraces), holds: "members" }] : [];
}

function readValues(spec: readonly Token[]): Found[] {
  const values: Found[] = [];
  for (let at = 0; spec[at]?.word; at += 2) {
    if (spec[at]?.text !== "_") values.push({ name: spec[at], kind: "value" });
    if (spec[at + 1]?.text !== ",") break;
  }
  return values;
}

function readMember(statement: readonly Token[]): Found[] {
  const [name, next] = statement;
  const embedded = !next || next.text === "." || next.text === '"' || next.text === "|";
  if (!name?.word || embedded) return [];
  if (next.text === "()") return [{ name, kind: "function", declaration: true }];
  const body = statement.find(isBraces);
  return readValues(statement).map((field) => ({ ...field, body, holds: "members" }));
}
