import type { BraceDialect, Found } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { keywords, readByKeyword, readListItem } from "./keywords.js";
import { afterAnnotations, indexOfAny, isBraces, splitAtCommas, words } from "./statement.js";
import { endsAtLineBreak } from "./statement-ends.js";

const KEYWORDS = keywords({
  function: "func macro",
  type: "class struct enum protocol actor typealias associatedtype extension",
  value: "let var",
});
const JOINERS = words("where throws rethrows else as");
const PARAMETERS = words("() <>");
const SELF_NAMED = words("init deinit subscript func");

export const SWIFT: BraceDialect = {
  generics: true,
  endsBefore: (statement, next) => endsAtLineBreak(statement, next, JOINERS),
  read(statement, place) {
    const start = afterAnnotations(statement, "@");
    const first = statement[start]?.text === "indirect" ? start + 1 : start;
    if (place === "members" && statement[first]?.text === "case") {
      return splitAtCommas(statement.slice(first + 1)).flatMap(readListItem);
    }
    const found = readByKeyword(statement, place, KEYWORDS);
    if (found?.keyword === "extension" && found.name) {
      return [{ ...found, name: undefined, qualifier: [...(found.qualifier ?? []), found.name.text] }];
    }
    // In `class func ==` and `class subscript`, `class` is a modifier.
    if (found && !SELF_NAMED.has(found.name?.text ?? "")) return [found];
    return place === "code" ? [] : readUnnamed(statement);
  },
};

/** Initializers, subscripts and operators. */
function readUnnamed(statement: readonly Token[]): Found[] {
  const at = indexOfAny(statement, SELF_NAMED);
  const keyword = statement[at];
  if (!keyword || statement[at - 1]?.text === ".") return [];
  const operator = statement.slice(at + 1, indexOfAny(statement, PARAMETERS, at)).map((token) => token.text);
  const name = keyword.text === "func" ? { text: operator.join("") || "func", line: keyword.line } : keyword;
  const body = statement.find(isBraces);
  return [{ name, kind: "function", body, declaration: !body }];
}
