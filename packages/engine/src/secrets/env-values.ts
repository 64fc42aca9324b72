import { isShellScript } from "./env-files.js";

/** What is assigned to a variable, without its quotes. `start` and `end` are offsets. It may span lines. */
export interface EnvValue {
  name: string;
  text: string;
  start: number;
  end: number;
  /** In single quotes, where a dollar sign refers to nothing. */
  isLiteral: boolean;
}

interface EnvSyntax {
  /** Its first group is the name. It ends where the value begins. */
  assignment: RegExp;
  /** Finds where a value without quotes ends. */
  ending: RegExp;
  /** What may follow a closing quote. Before anything else, it closes nothing. */
  afterQuote: RegExp;
}

// A line that was commented out holds its secret all the same, so both syntaxes read those too.
const DOTENV: EnvSyntax = {
  assignment:
    /^[^\S\r\n]*(?:#+[ \t]*(?=(?:export +)?[\w.-]+[ \t]*=))?(?:(?:export|set|declare -x)[ \t]+)?["']?([\p{L}\w./-]+)["']?(?:[^\S\r\n]*[:?+]?=|:(?=[ \t]))[^\S\r\n]*/gimu,
  ending: /[\r\n]|[ \t](?:#|&& |\|\|? )|$/g,
  afterQuote: /[ \t;,]*(?:[#\r\n]|$)/y,
};
const SHELL: EnvSyntax = {
  assignment: /(?<![^\s;&|(#])([A-Za-z_]\w*)=/g,
  ending: /(?<!\\)[\s;&|]|$/g,
  afterQuote: /[\s;&|)]|$/y,
};

/** In small letters, it is as likely a password that opens with a dollar sign. */
const REFERENCE = /^\$(?:[A-Z_][A-Z\d_]*|\{\w+\})$/;
const SEARCH_PATH = /^\$\{?\w+\}?[/:]|:\$\{?\w+\}?$/;
const COMMAND = /\$\([ \t]*[\w./-]+[\s)]/;

/** The values in a `.env` file, in order. An empty one, a reference to another variable and a command are none. */
export function findEnvValues(path: string, text: string): EnvValue[] {
  const isShell = isShellScript(path, text);
  const syntax = isShell ? SHELL : DOTENV;
  const values: EnvValue[] = [];
  let reached = 0;
  for (const { 0: lead, 1: name = "", index } of text.matchAll(syntax.assignment)) {
    if (index < reached) continue;
    const value = valueAt(text, index + lead.length, syntax, lead.includes("#"));
    const isCommand = COMMAND.test(value.text) || (isShell && text.slice(value.start - 1, value.end).includes("`"));
    const isComment = value.text.startsWith("#") && /[ \t]/.test(text.charAt(value.start - 1));
    const isCode = isCommand || REFERENCE.test(value.text) || (isShell && SEARCH_PATH.test(value.text));
    reached = value.end;
    if (value.text.trim() === "" || isComment) continue;
    if (value.isLiteral || !isCode) values.push({ name, ...value });
  }
  return values;
}

function valueAt(text: string, at: number, syntax: EnvSyntax, isCommented: boolean): Omit<EnvValue, "name"> {
  const quote = text.charAt(at);
  const close = /["'`]/.test(quote) ? closingQuote(text, at) : -1;
  const quoted = close < 0 ? "" : text.slice(at + 1, close);
  if (close >= 0 && matchAt(syntax.afterQuote, text, close + 1) && !(isCommented && /\n(?![ \t]*#)/.test(quoted))) {
    return { text: quoted, start: at + 1, end: close, isLiteral: quote === "'" };
  }
  const bare = text.slice(at, matchAt(syntax.ending, text, at)?.index).trimEnd();
  return { text: bare, start: at, end: at + bare.length, isLiteral: false };
}

function closingQuote(text: string, open: number): number {
  const quote = text.charAt(open);
  for (let at = open + 1; at < text.length; at++) {
    if (text[at] === quote) return at;
    if (text[at] === "\\" && quote === '"') at++;
  }
  return -1;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
