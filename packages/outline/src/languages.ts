import type { Definition } from "./definition.js";
import { findByBraces } from "./finders/braces.js";
import type { BraceDialect } from "./finders/dialect.js";
import { findByIndentation } from "./finders/indentation.js";
import { findInPython } from "./finders/python.js";
import { findInRuby } from "./finders/ruby.js";
import { findKeys, findMarkdownSections, findTables } from "./finders/sections.js";
import { COMMENT_STYLES } from "./lexing/comment-styles.js";
import type { Form } from "./lexing/form.js";
import * as forms from "./lexing/forms.js";
import { preprocess } from "./lexing/preprocessor.js";
import { C, CSHARP, JAVA } from "./readers/c-family.js";
import { GO } from "./readers/go.js";
import { JAVASCRIPT } from "./readers/javascript.js";
import { KOTLIN } from "./readers/kotlin.js";
import { OTHER_BRACES } from "./readers/other-braces.js";
import { PHP } from "./readers/php.js";
import { RUST } from "./readers/rust.js";
import { SHELL } from "./readers/shell.js";
import { SWIFT } from "./readers/swift.js";

type Finder = (skeleton: string, text: string) => Definition[];

export interface Language {
  /** How it writes comments and strings. */
  forms: readonly Form[];
  find: Finder;
}

const braces =
  (dialect: BraceDialect): Finder =>
  (skeleton) =>
    findByBraces(skeleton, dialect);

const preprocessed =
  (dialect: BraceDialect): Finder =>
  (skeleton, text) => {
    const { code, macros } = preprocess(skeleton, text);
    return [...macros, ...findByBraces(code, dialect)];
  };

/** Each language with its extensions, whole file names and interpreters, in lower case. */
const LANGUAGES: readonly [names: string, forms: readonly Form[], find: Finder][] = [
  ["js jsx tsx", forms.JSX, braces(JAVASCRIPT)],
  ["ts mts cts mjs cjs vue svelte astro node deno bun", forms.JAVASCRIPT, braces(JAVASCRIPT)],
  ["py pyi pyw pyx bzl bazel star python", forms.PYTHON, findInPython],
  ["go", forms.GO, braces(GO)],
  ["rs", forms.RUST, braces(RUST)],
  ["java", forms.JAVA, braces(JAVA)],
  ["kt kts", forms.KOTLIN, braces(KOTLIN)],
  ["cs csx", forms.CSHARP, preprocessed(CSHARP)],
  ["c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tcc cu cuh ino m mm", forms.C, preprocessed(C)],
  ["rb rake gemspec ru rakefile gemfile ruby", forms.RUBY, findInRuby],
  ["php phtml", forms.PHP, braces(PHP)],
  ["swift", forms.SWIFT, preprocessed(SWIFT)],
  ["sh bash zsh ksh dash bats bashrc zshrc", forms.SHELL, braces(SHELL)],
  ["scala sc groovy gradle zig sol proto graphql gql prisma", forms.UNKNOWN, braces(OTHER_BRACES)],
  ["dart", forms.UNKNOWN, braces(JAVA)],
  ["lua", forms.LUA, findByIndentation],
  ["md markdown mdx", [], findMarkdownSections],
  ["toml ini cfg", forms.CONFIGURATION, findTables],
  ["yml yaml", forms.CONFIGURATION, findKeys],
  ["txt rst adoc csv tsv psv tab jsonl jsonlines ndjson ldjson arff log svg html xml", [], () => []],
];

const UNKNOWN: Language = { forms: forms.UNKNOWN, find: findByIndentation };
const LANGUAGES_BY_NAME = byName(LANGUAGES);
const COMMENT_STYLES_BY_NAME = byName(COMMENT_STYLES);

export function languageOf(path: string, text: string): Language {
  const { extension, interpreter } = cluesOf(path, text);
  const row = LANGUAGES_BY_NAME.get(extension) ?? LANGUAGES_BY_NAME.get(interpreter);
  return row ? { forms: row[1], find: row[2] } : UNKNOWN;
}

/** Each row of a table under each of the names in its first column. Of two rows with a name, the first has it. */
function byName<Row extends readonly [string, ...unknown[]]>(rows: readonly Row[]): Map<string | undefined, Row> {
  return new Map(rows.toReversed().flatMap((row) => row[0].split(" ").map((name) => [name, row])));
}

/** How a file writes comments, which is known of more languages than their definitions are. */
export function commentFormsOf(path: string, text: string): readonly Form[] {
  const language = languageOf(path, text);
  const { stem, extension, interpreter } = cluesOf(path, text);
  const names = language === UNKNOWN ? [extension, interpreter, stem] : [extension];
  const rows = names.map((name) => COMMENT_STYLES_BY_NAME.get(name));
  return rows.find(Boolean)?.[1] ?? language.forms;
}

const OF_WORDS = "dockerfile containerfile makefile gnumakefile mk justfile procfile env yml yaml fish ps1 bat cmd";

/** Whether a file holds commands, in which a space starts another word. YAML counts, as CI scripts are written in it. */
export function splitsWords(path: string, text: string): boolean {
  const { stem, extension = "" } = cluesOf(path, text);
  return languageOf(path, text).forms === forms.SHELL || OF_WORDS.split(" ").includes(stem ?? extension);
}

/** A name without a dot is its own extension. */
function cluesOf(path: string, text: string): { stem?: string; extension?: string; interpreter?: string } {
  const parts = path
    .slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1)
    .toLowerCase()
    .replace(/\.in$/, "")
    .split(".");
  const interpreter = /^#!(?:\S*\/env(?: -S)? +|\S*\/)([a-z]+)/.exec(text.slice(0, 200))?.[1];
  // Only these go by how their name begins, as in Dockerfile.dev and .env.local.
  const stem = /^(?:dockerfile|containerfile|makefile|\.env)\b/.exec(parts.join("."))?.[0].replace(".", "");
  return { stem, extension: parts.at(-1), interpreter };
}
