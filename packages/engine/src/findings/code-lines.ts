import { hashLines, lineFinder } from "@demur/fingerprint";
import { notebookScript, withoutComments } from "@demur/outline";
import { isDataPath, type LineRange, linesOf } from "@demur/scope";
import type { HeadFile } from "../change/head-files.js";

/** A file's lines with their comments blanked out. Of a notebook, only its cells' code is left. */
class CodeLines {
  readonly lines: string[];
  #find?: (hash: string) => LineRange[];
  private readonly path: string;

  constructor(file: HeadFile) {
    const { path, text } = file;
    this.path = path;
    if (isDataPath(path)) {
      // Data has no comments, and may be too large to hold twice.
      this.lines = file.lines;
      this.#find = (hash) => file.find(hash);
      return;
    }
    const script = notebookScript(path, text);
    this.lines = linesOf(script === undefined ? withoutComments(path, text) : withoutComments("cells.py", script));
  }

  slice({ start, end }: LineRange): string[] {
    return this.lines.slice(start - 1, end);
  }

  hash(range: LineRange): string {
    return hashLines(this.path, this.slice(range));
  }

  find(hash: string): LineRange[] {
    this.#find ??= lineFinder(this.lines);
    return this.#find(hash);
  }
}

const known = new WeakMap<HeadFile, CodeLines>();

export function codeOf(file: HeadFile): CodeLines {
  const code = known.get(file) ?? new CodeLines(file);
  known.set(file, code);
  return code;
}

export function squash(text: string): string {
  return text.replace(/\s+/g, "");
}

export function isBlank(lines: readonly string[]): boolean {
  return lines.every((line) => line.trim() === "");
}

/** A line of brackets alone says nothing about which code it belongs to. */
export function hasWord(line: string | undefined): boolean {
  return /[\p{L}\p{N}]/u.test(line ?? "");
}

export function wordsIn(lines: readonly string[]): Set<string> {
  return new Set(lines.join("\n").match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}
