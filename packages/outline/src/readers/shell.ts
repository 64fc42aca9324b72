import type { BraceDialect } from "../finders/dialect.js";
import { words } from "./statement.js";

const DECLARATORS = words("export readonly declare typeset");

export const SHELL: BraceDialect = {
  generics: false,
  endsBefore(statement, next) {
    const last = statement.at(-1);
    if (!last || next.line === last.endLine || last.text === "\\") return false;
    const awaitsBody = last.children?.length === 0 || statement[0]?.text === "function";
    return !(awaitsBody && last.text !== "{}" && next.children);
  },
  read(statement, place) {
    const announced = statement[0]?.text === "function";
    const tokens = announced ? statement.slice(1) : statement;
    const pairAt = tokens.findIndex((token) => token.children);
    const pair = tokens[pairAt];
    const hasParentheses = pair?.text === "()" && pair.children?.length === 0;
    // Names may hold punctuation, as in `log::warn` and `do-release`.
    const parts = tokens.slice(0, Math.max(pairAt, 0));
    const text = parts.map((token) => token.text).join("");
    const [first] = parts;
    const unbroken = parts.every((token, at) => !token.word || !parts[at - 1]?.word);
    if (first && (announced || hasParentheses) && unbroken && /^[\w:.+@-]+$/.test(text)) {
      return [{ name: { text, line: first.line }, kind: "function", body: tokens[pairAt + (hasParentheses ? 1 : 0)] }];
    }

    const equals = statement.findIndex((token) => token.text === "=");
    const name = statement[equals - 1];
    if (place !== "module" || !name?.word || name.text !== name.text.toUpperCase()) return [];
    return equals === 1 || DECLARATORS.has(statement[0]?.text ?? "") ? [{ name, kind: "value" }] : [];
  },
};
