import {
  codeOnly,
  type Definition,
  decodeText,
  enclosing,
  notebookScript,
  outline,
  withoutEmbeddedData,
} from "@demur/outline";
import type { Excerpt } from "./answer.js";
import { focus } from "./focus.js";
import type { LineSpan } from "./name.js";

/** One whole-word match, with enough of its line to tell what it is. */
export interface Occurrence {
  offset: number;
  before: string;
  after: string;
}

/** A line longer than this was written by a program, and is shown only when a definition or file needs it. */
const LONG_LINE = 1000;
const WORTH_FOCUSING = 8000;
const GLIMPSE = 160;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}_$]/u;

/** The text of a file, or undefined for a binary one. */
export function decode(bytes: Buffer): string | undefined {
  const text = decodeText(bytes);
  return text.includes("\0") ? undefined : text;
}

/** A file's text and what is derived from it, each worked out at most once however many names look at it. */
export class SourceFile {
  readonly text: string;
  /** A path that selects the text's language. */
  readonly #language: string;
  #code?: string;
  #definitions?: Definition[];
  #lineStarts?: number[];

  constructor(
    readonly path: string,
    content: string,
    /** The words that are being looked for. */
    private readonly words: readonly string[] = [],
  ) {
    const script = notebookScript(path, content);
    this.text = withoutEmbeddedData(script ?? content);
    this.#language = script === undefined ? path : "notebook.py";
  }

  /** At least the definitions of the words that are being looked for, and those around their uses. */
  get definitions(): Definition[] {
    this.#definitions ??= outline(this.#language, this.text.length < WORTH_FOCUSING ? this.text : this.#focused());
    return this.#definitions;
  }

  /** The text with its comments and strings blanked. */
  get code(): string {
    this.#code ??= codeOnly(this.#language, this.text);
    return this.#code;
  }

  get lineCount(): number {
    return this.#starts.length;
  }

  #focused(): string {
    // PHP defines a property with a dollar sign that its uses lack.
    const spellings = this.words.flatMap((word) => [word, `$${word}`]);
    const offsets = spellings.flatMap((word) => Array.from(this.occurrences(word), ({ offset }) => offset));
    return focus(this.#language, this.text, this.code, offsets);
  }

  get #starts(): number[] {
    if (this.#lineStarts) return this.#lineStarts;
    const starts = [0];
    const last = this.text.length - 1;
    for (let at = this.text.indexOf("\n"); at >= 0 && at < last; at = this.text.indexOf("\n", at + 1)) {
      starts.push(at + 1);
    }
    this.#lineStarts = starts;
    return starts;
  }

  *occurrences(word: string): Generator<Occurrence> {
    const { text } = this;
    for (let offset = text.indexOf(word); offset >= 0; offset = text.indexOf(word, offset + word.length)) {
      const end = offset + word.length;
      if (WORD_CHARACTER.test(text.charAt(offset - 1)) || WORD_CHARACTER.test(text.charAt(end))) continue;
      const before = text.slice(Math.max(0, offset - GLIMPSE), offset);
      const after = text.slice(end, end + GLIMPSE);
      const lineEnd = after.indexOf("\n");
      yield {
        offset,
        before: before.slice(before.lastIndexOf("\n") + 1),
        after: (lineEnd < 0 ? after : after.slice(0, lineEnd)).trimEnd(),
      };
    }
  }

  mentions(word: string): boolean {
    return !this.occurrences(word).next().done;
  }

  /** Whether the word occurs outside comments and strings, which is far cheaper to learn than an outline. */
  usesInCode(word: string): boolean {
    for (const { offset } of this.occurrences(word)) if (this.isCode(offset)) return true;
    return false;
  }

  isCode(offset: number): boolean {
    return this.code[offset] === this.text[offset];
  }

  lineAt(offset: number): number {
    const starts = this.#starts;
    let low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  lines(start: number, end: number = start): string {
    const next = this.#starts[end] ?? this.text.length + (this.text.endsWith("\n") ? 0 : 1);
    return this.text.slice(this.#starts[start - 1] ?? this.text.length, next - 1);
  }

  isLong(line: number): boolean {
    return this.lines(line).length > LONG_LINE;
  }

  /** Grows `core` towards `limit`, stopping short of any long line. */
  widen(core: LineSpan, limit: LineSpan): LineSpan {
    let { start, end } = core;
    while (start > Math.max(1, limit.start) && !this.isLong(start - 1)) start--;
    while (end < Math.min(this.lineCount, limit.end) && !this.isLong(end + 1)) end++;
    return { start, end };
  }

  /** The innermost function or type around a line. A local variable makes a poor address. */
  scopeAt(line: number): Definition | undefined {
    const scopes = this.definitions.filter(({ kind }) => kind === "function" || kind === "type");
    return enclosing(scopes, line) ?? enclosing(this.definitions, line);
  }

  /** The names of `scopeAt` and of those around it, outermost first. */
  namesAt(line: number): string[] {
    const scope = this.scopeAt(line);
    return scope ? [...scope.parents, scope.name] : [];
  }

  excerpt(line: number, { start, end }: LineSpan, within: readonly string[] = []): Excerpt {
    const excerpt = { path: this.path, line, start, end, text: this.lines(start, end) };
    return within.length > 0 ? { ...excerpt, within: within.join(".") } : excerpt;
  }
}
