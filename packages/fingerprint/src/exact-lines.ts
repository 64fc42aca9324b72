import { codeOnly, isNotebookPath, markSpaces } from "@demur/outline";
import { significantLines } from "./line-hash.js";

/** A notebook's cells are read as a file of this name. */
export const NOTEBOOK_AS = "cells.py";

/** Reduces lines that have no comments to what has meaning, white space included where that does. */
export function exactLines(path: string, uncommented: readonly string[]): string[] {
  const language = isNotebookPath(path) ? NOTEBOOK_AS : path;
  const code = uncommented.join("\n");
  const lines = markSpaces(language, code).split("\n");
  const continued = /\.py[iw]?$/.test(language) ? linesInsideBrackets(language, code) : [];
  return significantLines(
    language,
    lines.map((line, index) => (continued[index] ? line.trimStart() : line)),
  );
}

/**
 * Between brackets, Python ignores line breaks and indentation. If the brackets do not balance, no line counts as
 * inside: an edit must not pass for layout because the file was misread.
 */
function linesInsideBrackets(path: string, code: string): boolean[] {
  let depth = 0;
  const inside = codeOnly(path, code)
    .split("\n")
    .map((line) => {
      const isInside = depth > 0;
      for (const [bracket] of line.matchAll(/[()[\]{}]/g)) depth += "([{".includes(bracket) ? 1 : -1;
      return isInside;
    });
  return depth === 0 ? inside : [];
}
