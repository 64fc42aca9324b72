import { commentFormsOf, splitsWords } from "./languages.js";
import { scan } from "./lexing/scan.js";
import { rewrite } from "./lexing/source.js";
import { MAX_LENGTH } from "./outline.js";

const MARK = "␣";
const SPACE = /[^\S\r\n]/g;
/** Beside `|`, `&` and `;`, and after a redirection, the shell starts a word with or without a space. */
const BETWEEN_WORDS = /(?<=[^\s|&;<>])[ \t]+(?=[^\s|&;])/g;
const STYLESHEET = /\.(?:s?css|less)$/i;
/** A space makes a descendant in `.a .b`, and a subtraction in `calc(1px - 2px)`. */
const BETWEEN_TERMS = /(?<=[\w%)\]&*])[ \t]+(?=[\w.#[*:-])/g;

/**
 * Makes the white space that has meaning visible: inside strings, between the words of a command, and between a
 * stylesheet's terms. All that is left can then be ignored, apart from indentation. `code` has no comments, and keeps its lines.
 */
export function markSpaces(path: string, code: string): string {
  if (code.length > MAX_LENGTH) return code;
  const { contents } = scan(code, commentFormsOf(path, code));
  const marked = rewrite(code, contents, (piece, { betweenTags }) =>
    // JSX drops the white space around a line break.
    betweenTags
      ? piece.replace(/\s+/g, (run) => (run.includes("\n") ? run : MARK))
      : piece.replace(SPACE, (space) => (space === " " ? MARK : `${MARK}${space.charCodeAt(0)}`)),
  );
  if (STYLESHEET.test(path)) return marked.replace(BETWEEN_TERMS, MARK);
  return splitsWords(path, code) ? marked.replace(BETWEEN_WORDS, MARK) : marked;
}
