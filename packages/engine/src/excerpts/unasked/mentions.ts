import type { SourceText } from "@demur/fingerprint";
import { codeOnly } from "@demur/outline";
import { linesOf } from "@demur/scope";
import type { Row } from "../rows.js";

/** A name in the code of a row, with what its neighbouring characters tell of it. */
export interface Mention {
  word: string;
  row: Row;
  /** It follows ".", "::" or "->". */
  isMember: boolean;
  /** The name before that, if a plain one stands there. */
  receiver?: string;
  isCall: boolean;
  isAssigned: boolean;
}

const NAME = /(?<![\w$])[A-Za-z_$][\w$]{1,79}(?![\w$])/g;
const MEMBER_OF = /([A-Za-z_$][\w$]*)?(?<!\.)(?:\??\.|::|->)$/;
const CALL = /^(?:!|(?:::)?<[\w\s,.[\]]*>)?\s?\(/;
const ASSIGNMENT = /^\s*(?:[-+|&]?=(?![=>])|\+\+|--)/;
const QUOTED = /(["'`])([\w/.-][\w./:-]{3,79})\1/g;
const IMPORT = /^\s*(?:#\s*include|import|from|export)\b.*["']|\brequire\s*\(/;
const GLIMPSE = 80;
const LONGEST_ROW = 400;
const KEYWORDS = new Set(
  `and assert async await break case catch class const continue def defer defined del do elif else enum except export
  false False fn for foreach from func function go if impl import in let match mut new nil None not null NULL of or pub
  raise range return self Self sizeof static struct super switch this throw true True try type typeof use var void while
  with yield Err Ok Some`.split(/\s+/),
);

/** The names in these rows, outside comments and strings. */
export function mentionsIn(path: string, rows: readonly Row[], file: SourceText | undefined): Mention[] {
  const headCode = file && rows.length > 0 ? linesOf(codeOnly(path, file.text)) : [];
  return rows.flatMap((row) => {
    // A removed line is lexed alone, so the middle of a block comment has to be told by its star.
    if (row.text.length > LONGEST_ROW || (row.sign === "-" && /^\s*\*\s/.test(row.text))) return [];
    const code = row.sign === "-" ? codeOnly(path, row.text) : (headCode[row.line - 1] ?? "");
    return [...code.matchAll(NAME)].flatMap(({ 0: word, index }): Mention[] => {
      const member = MEMBER_OF.exec(code.slice(Math.max(0, index - GLIMPSE), index));
      if (!member && KEYWORDS.has(word)) return [];
      const after = code.slice(index + word.length);
      const [isCall, isAssigned] = [CALL.test(after), ASSIGNMENT.test(after)];
      return [{ word, row, isMember: member !== null, receiver: member?.[1], isCall, isAssigned }];
    });
  });
}

/** The strings on changed rows that look like keys: of settings, the environment, routes, tables or events. */
export function keysIn(rows: readonly Row[]): string[] {
  return rows
    .filter(({ sign, text }) => sign !== " " && text.length <= LONGEST_ROW && !IMPORT.test(text))
    .flatMap(({ text }) => Array.from(text.matchAll(QUOTED), ([, , key = ""]) => key))
    .filter((key) => isDistinctive(key) || /[a-z][./:-][a-z]/i.test(key));
}

export function isConstant(word: string): boolean {
  return /^[A-Z\d_]+$/.test(word);
}

/** A name of several words, such as `retry_limit` or `retryLimit`, rarely means two things. `get` or `size` does. */
export function isDistinctive(word: string): boolean {
  return /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|[A-Z]{2}[a-z]/.test(word);
}
