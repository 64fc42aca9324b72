import type { Definition } from "./definition.js";
import { languageOf } from "./languages.js";
import { scan } from "./lexing/scan.js";
import { blank, commentRuns, skeletonOf } from "./lexing/source.js";

/** Longer files are data, whose tokens can take a hundred times their size in memory. */
export const MAX_LENGTH = 10_000_000;

/** Every definition in a file, nested ones included, in source order. The path only selects the language. */
export function outline(path: string, text: string): Definition[] {
  if (text.length > MAX_LENGTH) return [];
  const { forms, find } = languageOf(path, text);
  const { wholes } = scan(text, forms);
  const skeleton = skeletonOf(text, wholes);
  const definitions = find(skeleton, text);
  const comments = commentRuns(text, skeleton, wholes);
  for (const definition of definitions) definition.start = comments.get(definition.start - 1) ?? definition.start;
  return definitions.sort((a, b) => a.line - b.line || a.parents.length - b.parents.length);
}

/**
 * The text with its comments and the contents of its strings turned to spaces. Offsets and lines stay as they are, and
 * so does code that a string interpolates.
 */
export function codeOnly(path: string, text: string): string {
  return blank(text, scan(text, languageOf(path, text).forms).contents);
}
