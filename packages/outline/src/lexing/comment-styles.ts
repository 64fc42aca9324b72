import type { Form } from "./form.js";
import {
  APOSTROPHE,
  atom,
  blockComment,
  HASH_AFTER_SPACE,
  lineComment,
  long,
  quoted,
  raw,
  SLASHES,
  STARS,
} from "./forms.js";

const QUOTES = [quoted(/"/), APOSTROPHE];
const DASHES = lineComment(/--/);
const MARKUP = [blockComment(/<!--/, "-->")];
/** Jinja and Twig, Handlebars, Blade, ERB and EJS, JSP, Razor. */
const TEMPLATES = [
  ...MARKUP,
  blockComment(/\{#(?=[\s-])/, "#}"),
  blockComment(/\{\{!?--/, "--}}"),
  blockComment(/\{\{!(?=\s)/, "}}"),
  blockComment(/<%--/, "--%>"),
  blockComment(/<%#/, "%>"),
  blockComment(/@\*(?=\s)/, "*@"),
];

/**
 * Languages whose comments a guess gets wrong: to a guess, `rm -- "$x"` in a Makefile ends in a comment, and `#safe` is
 * none. Each has its extensions, whole file names and interpreters, in lower case.
 */
export const COMMENT_STYLES: readonly [names: string, forms: readonly Form[]][] = [
  ["dockerfile containerfile makefile gnumakefile mk justfile procfile cmake env conf", [HASH_AFTER_SPACE, ...QUOTES]],
  ["r pl pm perl ex exs jl nim cr coffee tcl awk fish rego graphql gql", [HASH_AFTER_SPACE, long(/"""/), ...QUOTES]],
  ["tf tfvars hcl", [HASH_AFTER_SPACE, SLASHES, STARS, quoted(/"/)]],
  ["nix", [HASH_AFTER_SPACE, blockComment(/\/\*(?<!\S\/\*)/, "*/"), long(/"/)]],
  ["ps1 psm1 psd1 pwsh", [blockComment(/<#/, "#>"), HASH_AFTER_SPACE, raw(/["']/)]],
  ["bat cmd", [lineComment(/(?:[Rr][Ee][Mm]\b|::)(?<=^[ \t@]{0,80}(?:\w{3}|::))/)]],
  ["ini cfg properties", [lineComment(/[#;](?<!\S[#;])/), ...QUOTES]],
  ["sql psql pgsql", [DASHES, STARS, lineComment(/#(?<!\S#)(?= )/), raw(/["']/, { doubles: true, multiline: false })]],
  ["hs elm purs", [blockComment(/\{-(?!#)/, "-}"), DASHES, quoted(/"/)]],
  ["clj cljs cljc edn el lisp scm rkt", [atom(/\\./), lineComment(/;/), long(/"/)]],
  ["erl hrl", [atom(/\$\\?./), lineComment(/%/), ...QUOTES]],
  ["ml mli fs fsi fsx", [blockComment(/\(\*(?!\))/, "*)"), SLASHES, quoted(/"/)]],
  ["vb vbs bas", [lineComment(/'/), raw(/"/, { doubles: true, multiline: false })]],
  ["css", [STARS, ...QUOTES]],
  ["scss less json5 jsonc", [lineComment(/\/\/(?<![:(]\/\/)/), STARS, ...QUOTES]],
  ["scala sc groovy gradle jenkinsfile zig sol proto prisma dart", [SLASHES, STARS, long(/"""|'''/), ...QUOTES]],
  ["xml svg md markdown mdx", MARKUP],
  ["html htm j2 jinja jinja2 njk twig hbs handlebars mustache erb ejs jsp cshtml razor", TEMPLATES],
];
