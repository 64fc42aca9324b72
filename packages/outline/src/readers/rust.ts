import type { BraceDialect } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { keywords, readByKeyword, readListItem } from "./keywords.js";
import { afterAnnotations, indexOfAny, isBraces, words } from "./statement.js";
import { endsAfterBlock } from "./statement-ends.js";

const KEYWORDS = keywords({
  function: "fn macro_rules macro",
  type: "struct enum union trait type",
  module: "mod",
  value: "const static",
});
const WITH_FIELDS = words("struct enum union");
const AFTER_IMPL_TYPE = words("where {}");

export const RUST: BraceDialect = {
  generics: true,
  endsBefore: (statement, next) => isInnerAttribute(statement) || endsAfterBlock(statement, next),
  read(statement, place) {
    if (place === "list") return readListItem(statement);
    const start = afterAnnotations(statement, "#");
    const first = statement[statement[start]?.text === "unsafe" ? start + 1 : start];
    const body = statement.find(isBraces);
    if (first?.text === "impl") return [{ kind: "type", qualifier: implementer(statement), body, holds: "members" }];

    const found = readByKeyword(statement, place, KEYWORDS);
    // Items inside `extern "C" { }` and `some_macro! { }` belong to the block around them.
    if (!found) return body && place !== "code" ? [{ kind: "module", body, holds: place }] : [];
    if (found.name?.text === "_") return [];
    if (WITH_FIELDS.has(found.keyword)) found.holds = "list";
    if (found.keyword === "macro_rules") found.declaration = false;
    if (found.keyword === "mod" || found.keyword === "type") found.declaration = !found.body;
    return [found];
  },
};

function isInnerAttribute(statement: readonly Token[]): boolean {
  return statement.length === 3 && statement[0]?.text === "#" && statement[1]?.text === "!";
}

/** The type in `impl<T> Trait for path::Type<T> where ...`. */
function implementer(statement: readonly Token[]): string[] {
  const name = statement.slice(0, indexOfAny(statement, AFTER_IMPL_TYPE)).findLast((token) => token.word);
  return name && name.text !== "for" && name.text !== "impl" ? [name.text] : [];
}
