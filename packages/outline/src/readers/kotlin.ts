import type { Dialect } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { keywords, readByKeyword, readListItem } from "./keywords.js";
import { afterAnnotations, isBraces, words } from "./statement.js";
import { endsAtLineBreak } from "./statement-ends.js";

const KEYWORDS = keywords({ function: "fun", type: "class interface object typealias", value: "val var" });
const JOINERS = words("where else catch finally as by");
const ACCESSORS = words("get set");
const BEFORE_CONSTRUCTOR = words("constructor private internal protected public @");

export const KOTLIN: Dialect = {
  generics: true,
  endsBefore(statement, next, place) {
    if (place !== "code" && ACCESSORS.has(next.text)) return false;
    return endsAtLineBreak(statement, next, JOINERS);
  },
  regroup: joinPrimaryConstructors,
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

/** A class's `constructor(...)` may stand on the line after its name. */
function joinPrimaryConstructors(statements: Token[][]): Token[][] {
  const joined: Token[][] = [];
  for (const statement of statements) {
    const previous = joined.at(-1);
    const at = afterAnnotations(statement, "@");
    const continues =
      BEFORE_CONSTRUCTOR.has(statement[0]?.text ?? "") &&
      (statement[at]?.text === "constructor" || statement[at + 1]?.text === "constructor") &&
      previous?.at(previous.at(-1)?.text === "<>" ? -3 : -2)?.text === "class";
    if (previous && continues) joined[joined.length - 1] = [...previous, ...statement];
    else joined.push(statement);
  }
  return joined;
}
