import type { Form } from "./form.js";

const PARTNERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

const itself = (opener: string): string => opener;
const partner = (opener: string): string => PARTNERS[opener.slice(-1)] ?? opener.slice(-1);
const label = (opener: string): string => opener.replace(/\W/g, "");
const quotesThenHashes = (opener: string): string => opener.replace(/[^"]/g, "") + opener.replace(/[^#]/g, "");

export const lineComment = (open: RegExp): Form => ({ kind: "comment", open, close: "\n" });
export const blockComment = (open: RegExp, close: string): Form => ({ kind: "comment", open, close, multiline: true });
export const quoted = (open: RegExp, more?: Partial<Form>): Form => ({
  kind: "string",
  open,
  close: itself,
  escapes: true,
  ...more,
});
export const long = (open: RegExp, more?: Partial<Form>): Form => quoted(open, { multiline: true, ...more });
export const raw = (open: RegExp, more?: Partial<Form>): Form => long(open, { escapes: false, ...more });
export const atom = (open: RegExp): Form => ({ kind: "string", open, close: "" });

export const SLASHES = lineComment(/\/\//);
const HASH = lineComment(/#/);
export const HASH_AFTER_SPACE = lineComment(/#(?<![^\s;]#)/);
export const STARS = blockComment(/\/\*/, "*/");
const NESTED_STARS: Form = { ...STARS, nests: true };
// Matched whole, so that a lifetime ('a) or a digit separator (1'000) opens nothing.
const CHARACTER = atom(/'(?:[^\\'\n]|[\ud800-\udbff].|\\.[^'\n]{0,9})'/);
// An apostrophe inside a word is prose, such as the text of a template.
export const APOSTROPHE = quoted(/'(?<!\w')|'(?<=\b(?:return|case|from|import|typeof|in)')/);

// In each list the first form that matches wins, so longer delimiters come first.

export const JAVASCRIPT: readonly Form[] = [
  lineComment(/\/\/(?<!\bhttps?:\/\/)|#!(?<!.#!)/),
  STARS,
  quoted(/"/),
  APOSTROPHE,
  long(/`/, { hole: "${" }),
  // A slash divides, unless it stands where an operand must begin.
  quoted(/\/(?<=(?:[=(,:;&|?{[]|[^\w)\]]!| \+|=>|\b(?:return|typeof|case|yield|await))\s{0,80}\/)(?<!https?:\/)/, {
    classes: true,
  }),
  quoted(/\/(?<=(?:^|\*\/)[ \t]{0,80}\/)(?![\s>])/, { classes: true }),
  quoted(/\/(?<=\) \/)(?=[^\s/][^/\n]{0,200}\/[a-z]{0,6}\.(?:test|exec)\()/, { classes: true }),
];

/** `<` opens an element where an operand must begin, unless it opens type parameters: `<T,>`, `<T extends U>`, `<T>(`. */
export const JSX: readonly Form[] = [
  ...JAVASCRIPT,
  quoted(
    /<(?<=(?:^|[=(,:?&|{[]|=>|\b(?:return|default|yield))\s{0,200}<)(?=[A-Za-z>])(?!const |\w{1,80}(?: ?[,=:]| extends )|[A-Z]\w{0,80}>\()/,
    { markup: true },
  ),
];

export const PYTHON: readonly Form[] = [
  HASH,
  long(/"""(?<=\b(?:[fF][rR]?|[rR][fF])""")|'''(?<=\b(?:[fF][rR]?|[rR][fF])''')/, { hole: "{", formats: true }),
  long(/"""|'''/),
  quoted(/["'](?<=\b(?:[fF][rR]?|[rR][fF]).)/, { hole: "{", formats: true }),
  quoted(/["']/),
];

export const GO: readonly Form[] = [SLASHES, STARS, quoted(/"/), raw(/`/), CHARACTER];

export const RUST: readonly Form[] = [
  SLASHES,
  NESTED_STARS,
  raw(/\b[bc]?r#{0,32}"/, { close: quotesThenHashes }),
  long(/"/),
  CHARACTER,
];

export const JAVA: readonly Form[] = [SLASHES, STARS, long(/"""/), quoted(/"/), CHARACTER];

export const KOTLIN: readonly Form[] = [
  SLASHES,
  NESTED_STARS,
  raw(/"""/, { hole: "${" }),
  quoted(/"/, { hole: "${" }),
  CHARACTER,
];

export const CSHARP: readonly Form[] = [
  SLASHES,
  STARS,
  lineComment(/ (?<=#(?:region|endregion|error|warning) )/),
  raw(/(?:\$@|@\$)"/, { close: '"', doubles: true, hole: "{", formats: true }),
  raw(/@"/, { close: '"', doubles: true }),
  raw(/"{3,32}/),
  quoted(/\$"/, { close: '"', hole: "{", formats: true }),
  quoted(/"/),
  CHARACTER,
];

export const C: readonly Form[] = [
  SLASHES,
  STARS,
  raw(/\b(?:u8|[uUL])?R"[^\s()\\]{0,16}\(/, { close: (opener) => `)${opener.slice(opener.indexOf('"') + 1, -1)}"` }),
  quoted(/"/),
  CHARACTER,
];

export const SWIFT: readonly Form[] = [
  SLASHES,
  NESTED_STARS,
  raw(/#{1,8}"(?:""(?=\s))?/, { close: quotesThenHashes }),
  raw(/#\//, { close: "/#" }),
  long(/"""/, { hole: "\\(" }),
  quoted(/"/, { hole: "\\(" }),
];

export const PHP: readonly Form[] = [
  SLASHES,
  lineComment(/#(?!\[)/),
  STARS,
  // What lies outside the PHP tags is output.
  blockComment(/\?>|(?<![\s\S])(?=<(?!\?))/, "<?"),
  { kind: "heredoc", open: /<<< ?["']?\w{1,80}["']?/, close: label },
  long(/"/, { hole: "{$" }),
  long(/'/),
];

export const RUBY: readonly Form[] = [
  HASH,
  blockComment(/^=begin\b/, "\n=end"),
  blockComment(/^__END__$/, "\0"),
  atom(/\$["'`/]|\?(?<=[\s(,[]\?)\\?["'`#/(){}[\]]|`(?<=(?:def |[.:])`)/),
  { kind: "heredoc", open: /<<(?:[-~]\w{1,80}|[A-Z]\w{0,80}|[-~]?["'`]\w{1,80}["'`])/, close: label },
  long(/["`]/, { hole: "#{" }),
  long(/'/),
  long(/%(?<![\w)\]]%)(?<!def %)[qwis][^\w\s]/, { close: partner, nests: true }),
  long(/%(?<![\w)\]:]%)(?<!def %)(?:[QWIrx][^\w\s]|[([{<|!])/, { close: partner, nests: true, hole: "#{" }),
  long(/\/(?<=(?:[=(,~!|&{[;]|\b(?:when|if|unless|and|or|return))\s{0,80}\/)/, { hole: "#{" }),
  // A command's first argument, as in `split /,/`.
  quoted(/\/(?<=(?:^|[\w?:>] )[ \t]{0,80}\/)(?<!def \/)(?![\s=])/, { hole: "#{" }),
];

export const SHELL: readonly Form[] = [
  HASH_AFTER_SPACE,
  atom(/\\./),
  { kind: "heredoc", open: /<<(?<!<<<)-? {0,8}["'\\]?[A-Za-z_]\w{0,80}["']?/, close: label },
  long(/\$'/, { close: "'" }),
  raw(/'/),
  long(/"/, { hole: "$(" }),
];

export const LUA: readonly Form[] = [
  blockComment(/--\[\[/, "]]"),
  lineComment(/--/),
  raw(/\[={0,8}\[/, { close: (opener) => opener.replaceAll("[", "]") }),
  quoted(/["']/),
];

export const CONFIGURATION: readonly Form[] = [HASH_AFTER_SPACE, raw(/"""|'''/), quoted(/"/), APOSTROPHE];

export const UNKNOWN: readonly Form[] = [
  lineComment(/\/\/(?<!\S\/\/)|(?:#|--)(?<!\S#|\S--)(?=\s)/),
  blockComment(/\/\*(?<!\S\/\*)/, "*/"),
  long(/"""/),
  quoted(/"/),
  APOSTROPHE,
];
