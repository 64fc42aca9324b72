import type { BraceDialect } from "../finders/dialect.js";
import { keywords, readByKeyword } from "./keywords.js";
import { words } from "./statement.js";
import { endsAtLineBreak } from "./statement-ends.js";

const KEYWORDS = keywords({
  function: "def fn func function sub rpc modifier",
  type: "class object trait interface struct enum message service contract library type input model",
  module: "module namespace",
});

const JOINERS = words("extends implements with returns else");

/** Scala, Zig, Solidity, Protocol Buffers and the like share enough keywords for one reader. */
export const OTHER_BRACES: BraceDialect = {
  generics: false,
  endsBefore: (statement, next) => endsAtLineBreak(statement, next, JOINERS),
  read(statement, place) {
    const found = readByKeyword(statement, place, KEYWORDS);
    return found ? [found] : [];
  },
};
