import type { BraceDialect } from "../finders/dialect.js";
import { keywords, readByKeyword } from "./keywords.js";
import { indexOfAny, isBraces, words } from "./statement.js";
import { endsAfterBlock } from "./statement-ends.js";

const KEYWORDS = keywords({ function: "function", type: "class interface trait enum" });
const AFTER_NAME = words("= ; , {}");

export const PHP: BraceDialect = {
  generics: false,
  endsBefore: (statement, next) => statement.at(-1)?.text === "php" || endsAfterBlock(statement, next),
  read(statement, place) {
    const found = readByKeyword(statement, place, KEYWORDS);
    if (found) return [found];
    const first = statement[0]?.text;
    if (first === "namespace") return [{ kind: "module", body: statement.find(isBraces), holds: "module" }];
    if (place === "members" ? first === "use" : first !== "const") return [];
    // A constant, an enum case or a property, which is used without its dollar sign.
    const name = statement[indexOfAny(statement, AFTER_NAME) - 1];
    return name?.word ? [{ name: { text: name.text.replace(/^\$(?=.)/, ""), line: name.line }, kind: "value" }] : [];
  },
};
