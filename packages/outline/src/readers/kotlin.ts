import type { BraceDialect } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { keywords, readByKeyword, readListItem } from "./keywords.js";
import { afterAnnotations, isBraces, words } from "./statement.js";
import { endsAtLineBreak } from "./statement-ends.js";

const KEYWORDS = keywords({ function: "fun", type: "class interface object typealias", value: "val var" });
const JOINERS = words("where else catch finally as by");
const PROPERTY = words("val var");
const LONGEST_HEAD = 40;
const MODIFIERS = words("private internal protected public inline actual");

export const KOTLIN: BraceDialect = {
  generics: true,
  endsBefore: (statement, next) => endsAtLineBreak(statement, next, JOINERS),
  regroup: joinDetachedParts,
  read(statement, place) {
    const found = readByKeyword(statement, place, KEYWORDS);
    if (found?.kind === "type" && found.keyword !== "typealias") {
      const holds = statement.some((token) => token.text === "enum") ? "list" : "members";
      return [{ ...found, body: statement.findLast(isBraces), holds }];
    }
    if (found) return [found];
    if (place === "list") return readListItem(statement);
    if (place !== "members") return [];
    const body = statement.find(isBraces);
    if (statement.some((token) => token.text === "companion")) return [{ kind: "type", body, holds: "members" }];
    const name = statement.find((token) => token.text === "constructor" || token.text === "init");
    return name ? [{ name, kind: "function", body }] : [];
  },
};

/** Accessors, and a class's primary constructor, may stand on lines of their own. */
function joinDetachedParts(statements: Token[][]): Token[][] {
  const joined: Token[][] = [];
  for (const statement of statements) {
    const previous = joined.at(-1);
    if (previous && continues(previous, statement)) for (const token of statement) previous.push(token);
    else joined.push(statement);
  }
  return joined;
}

function continues(previous: readonly Token[], statement: readonly Token[]): boolean {
  let at = afterAnnotations(statement, "@");
  while (MODIFIERS.has(statement[at]?.text ?? "")) at++;
  const word = statement[at]?.text;
  if (word === "get" || word === "set")
    return previous.slice(0, LONGEST_HEAD).some((token) => PROPERTY.has(token.text));
  return word === "constructor" && previous.at(previous.at(-1)?.text === "<>" ? -3 : -2)?.text === "class";
}
