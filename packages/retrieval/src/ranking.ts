import { posix } from "node:path";
import type { Definition } from "@demur/outline";
import { isSourcePath, loosely, type Role, roleOf, stemOf } from "./path-roles.js";
import type { Occurrence, SourceFile } from "./source-file.js";

// Scores add up. From the weightiest down: the qualifier, a body rather than a declaration, the file's role,
// nearness to the asking files, and last the kind of definition.
const QUALIFIER_STEP = 10_000;
const BODY = 2500;
const ROLE: Record<Role, number> = {
  source: 0,
  example: -1000,
  test: -1200,
  mock: -1400,
  vendored: -1600,
  generated: -1800,
  text: -6000,
};
const MINIFIED = -5000;
const SAME_FILE = 400;
const SAME_DIRECTORY = 250;
const SHARED_DIRECTORY = 20;
const SAME_LANGUAGE = 120;
const KIND: Record<Definition["kind"], number> = { type: 60, function: 50, value: 10, module: 0 };
const TOP_LEVEL = 15;
const NAMESAKE_FILE = 20;
const MACRO = -30;
const LOCAL = -1100;
// A key of a YAML file or a table of a TOML file gives way even to a declaration in a test.
const SETTING = -4000;

/** The most that a definition can add to its file's standing, without a qualifier. */
export const BEST_DEFINITION = BODY + KIND.type + TOP_LEVEL + NAMESAKE_FILE;

/** A file's standing, from its path alone: source before tests and copies, then near the asking files. */
export function pathRanker(near: readonly string[]): (path: string) => number {
  const files = new Set(near);
  const directories = new Set(near.map((path) => posix.dirname(path)));
  const ancestors = new Set(near.flatMap(ancestorsOf));
  const languages = new Set(near.map(languageOf));
  return (path) => {
    const role = roleOf(path);
    if (near.length === 0) return ROLE[role];
    if (files.has(path)) return ROLE[role] + SAME_FILE + SAME_LANGUAGE;
    const shared = ancestorsOf(path).filter((directory) => ancestors.has(directory)).length;
    const closeness = directories.has(posix.dirname(path)) ? SAME_DIRECTORY : Math.min(shared, 10) * SHARED_DIRECTORY;
    return ROLE[role] + closeness + (languages.has(languageOf(path)) ? SAME_LANGUAGE : 0);
  };
}

/** Whether a file is in the language of one of `near`, and is source or has the role of one. */
export function alikeTo(near: readonly string[]): (path: string) => boolean {
  const languages = new Set(near.map(languageOf));
  const roles = new Set<Role>(["source", ...near.map(roleOf)]);
  return (path) => languages.has(languageOf(path)) && roles.has(roleOf(path));
}

function ancestorsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function languageOf(path: string): string {
  const extension = posix.extname(path);
  if (/^\.(?:[cm]?[jt]sx?|vue|svelte)$/.test(extension)) return ".js";
  if (/^\.(?:kt|scala|groovy)$/.test(extension)) return ".java";
  return /^\.(?:[ch](?:pp|xx)?|cc|hh)$/.test(extension) ? ".c" : extension;
}

/** What each of a file's definitions adds to the file's standing. */
export function definitionRanker(file: SourceFile): (definition: Definition) => number {
  const stem = loosely(stemOf(file.path));
  const namesOf = (kind: Definition["kind"]): Set<string> =>
    new Set(file.definitions.filter((definition) => definition.kind === kind).map(({ name }) => name));
  const functions = namesOf("function");
  const types = namesOf("type");
  const isSource = isSourcePath(file.path);
  return ({ name, parents, kind, declaration, line }) => {
    const parent = parents.at(-1) ?? "";
    return (
      (declaration ? 0 : BODY) +
      KIND[kind] +
      (parents.length === 0 ? TOP_LEVEL : 0) +
      (stem === loosely(name) ? NAMESAKE_FILE : 0) +
      (!isSource && (kind === "value" || kind === "module") ? SETTING : 0) +
      (functions.has(parent) && !types.has(parent) ? LOCAL : 0) +
      (file.isLong(line) ? MINIFIED : /^\s*#\s*define\b/.test(file.lines(line)) ? MACRO : 0)
    );
  };
}

/**
 * How well a definition with these parents answers to the qualifiers of a name. Only the best fit is shown at all, and
 * none where it plainly belongs to another type. A lower-case qualifier may be a variable, so it rules nothing out.
 */
export function qualifierRanker(
  file: SourceFile,
  qualifiers: readonly string[],
): (parents: readonly string[]) => number | undefined {
  const owner = qualifiers.at(-1);
  if (owner === undefined) return () => 0;
  const stem = loosely(stemOf(file.path));
  const places = new Set([...posix.dirname(file.path).split("/").map(loosely), stem]);
  const inPlace = places.has(loosely(owner));
  const inNamespace = declaresNamespace(file, owner);

  return (parents) => {
    const names = parents.flatMap((parent) => parent.split(/::|[.\\]/));
    const outer = qualifiers.slice(0, -1).filter((name) => names.includes(name) || places.has(loosely(name))).length;
    const steps = (count: number): number => (count * qualifiers.length + outer) * QUALIFIER_STEP;
    if (names.at(-1) === owner) return steps(5);
    if (names.length === 0 && (inPlace || inNamespace)) return steps(stem === loosely(owner) ? 4 : 3);
    if (names.includes(owner)) return steps(2);
    if (isTypeName(owner)) return undefined;
    if (loosely(names.at(-1) ?? "") === loosely(owner)) return steps(2);
    return inPlace || inNamespace ? steps(1) : 0;
  };
}

function declaresNamespace(file: SourceFile, name: string): boolean {
  for (const { before } of file.occurrences(name)) {
    if (/^\s*(?:namespace|package|module)\s+[\w.\\]*$/.test(before)) return true;
  }
  return false;
}

function isTypeName(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

const CALL = 300;
const WRITTEN_QUALIFIER = 4000;
const KNOWN_QUALIFIER = 2000;
const REPEAT = -60;

/**
 * Calls come before other uses, and a file's later uses give way to other files' first. Undefined for a use that is
 * written as another type's member.
 */
export function useScore(
  { before, after }: Occurrence,
  context: { owner: string | undefined; knowsOwner: boolean; earlier: number },
): number | undefined {
  const score = (/^!?\s*(?:<[^<>]*>)?\(/.test(after) ? CALL : 0) + Math.min(context.earlier, 10) * REPEAT;
  if (context.owner === undefined) return score;
  const receiver = /(?<![\w$])([\w$]+)(?:\??\.|::|->)$/.exec(before)?.[1] ?? "";
  if (loosely(receiver) === loosely(context.owner)) return score + WRITTEN_QUALIFIER;
  if (isTypeName(context.owner) && isTypeName(receiver) && receiver !== "Self") return undefined;
  return score + (context.knowsOwner ? KNOWN_QUALIFIER : 0);
}

/** How likely a test file is to be about `subject`, given what ties the two together. */
export function testFileScore(test: string, subject: string, ties: { named: boolean; imports: boolean }): number {
  const directories = new Set(posix.dirname(subject).split("/"));
  const shared = posix
    .dirname(test)
    .split("/")
    .filter((directory) => directories.has(directory)).length;
  return (
    (ties.named ? 1000 : 0) +
    (ties.imports ? 700 : 0) +
    (posix.dirname(test) === posix.dirname(subject) ? SAME_DIRECTORY : Math.min(shared, 10) * SHARED_DIRECTORY) +
    (languageOf(test) === languageOf(subject) ? 500 : 0)
  );
}
