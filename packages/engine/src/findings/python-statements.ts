import { codeOnly } from "@demur/outline";
import { linesOf } from "@demur/scope";
import type { HeadFile } from "../change/head-files.js";

const PYTHON = /\.py[iw]?$/;
const continued = new WeakMap<HeadFile, boolean[]>();

/**
 * Joins those of `lines`, which begin at `start` in `file`, that Python reads as one. Between brackets, line breaks and
 * indentation mean nothing to it.
 */
export function asStatements(file: HeadFile | undefined, start: number, lines: string[]): string[] {
  if (!file || !PYTHON.test(file.path)) return lines;
  const isInside = continued.get(file) ?? linesInsideBrackets(file);
  continued.set(file, isInside);
  const joined = lines.map((line, offset) => (isInside[start - 1 + offset] ? line.trim() : `\n${line}`));
  return joined.join("").split("\n");
}

/** None, if the brackets do not balance: an edit must not pass for layout because the file was misread. */
function linesInsideBrackets({ path, text }: HeadFile): boolean[] {
  let depth = 0;
  const inside = linesOf(codeOnly(path, text)).map((line) => {
    const isInside = depth > 0;
    for (const [bracket] of line.matchAll(/[()[\]{}]/g)) depth += "([{".includes(bracket) ? 1 : -1;
    return isInside;
  });
  return depth === 0 ? inside : [];
}
