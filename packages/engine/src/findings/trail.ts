import { hashLines } from "@demur/fingerprint";
import { type Edit, editsOf, isDataPath, overlaps, type Patch, type Place } from "@demur/scope";
import { HeadFile, type HeadFiles } from "../change/head-files.js";
import { codeOf, isBlank, squash } from "./code-lines.js";
import { asStatements } from "./python-statements.js";

/** A line of code that was added or removed. */
export interface ChangedLine {
  path: string;
  /** At the head. For a removed line, the line after the gap. */
  line: number;
  sign: "+" | "-";
  /** Without comments. */
  code: string;
}

/** What happened between an earlier commit and the head. With `historyLost`, the merge base stands in for that commit. */
export class Trail {
  readonly #byPath: Map<string, Patch>;
  readonly #byOldPath: Map<string, Patch>;
  readonly #edits = new Map<string, Edit[]>();
  readonly #changed = new Map<string, ChangedLine[]>();
  readonly #oldFiles = new Map<string, HeadFile>();

  constructor(
    readonly patches: readonly Patch[],
    private readonly files: HeadFiles,
    readonly historyLost = false,
  ) {
    this.#byPath = new Map(patches.map((patch) => [patch.path, patch]));
    this.#byOldPath = new Map(patches.filter(({ before }) => before).map((each) => [each.oldPath ?? each.path, each]));
  }

  patchAt(path: string): Patch | undefined {
    return this.#byPath.get(path);
  }

  /** The name that a file has at the head. */
  pathNow(oldPath: string): string {
    const isStillThere = this.historyLost && this.files.get(oldPath);
    return isStillThere ? oldPath : (this.#byOldPath.get(oldPath)?.path ?? oldPath);
  }

  editsAt(path: string): Edit[] {
    const edits = this.#edits.get(path) ?? editsOf(this.patchAt(path)?.hunks ?? []);
    this.#edits.set(path, edits);
    return edits;
  }

  /** The earlier version of the file that is now at `path`. */
  oldFile(path: string): HeadFile {
    const now = this.files.get(path);
    if (now && !this.patchAt(path)) return now;
    const file = this.#oldFiles.get(path) ?? new HeadFile(path, undo(this.editsAt(path), now?.lines ?? []).join("\n"));
    this.#oldFiles.set(path, file);
    return file;
  }

  /** Lines also come to stand together when what was between them is removed. */
  isAdded(place: Place): boolean {
    return this.editsAt(place.path).some(({ newStart, added }) =>
      overlaps(place, { start: newStart, end: newStart + added.length - 1 }),
    );
  }

  /** The edits that took away any of some lines, which are numbered as in the earlier version. */
  removalsOf(lines: Place): Edit[] {
    return this.editsAt(lines.path).filter(({ oldStart, removed }) =>
      overlaps(lines, { start: oldStart, end: oldStart + removed.length - 1 }),
    );
  }

  /** Whether an edit changes nothing but comments, and white space that means nothing in its file. */
  keepsCode(path: string, edit: Edit): boolean {
    const { removed, added } = this.codeOf(path, edit);
    if (hashLines(path, removed) === hashLines(path, added)) return true;
    if (squash(removed.join("")) !== squash(added.join(""))) return false;
    return (
      hashLines(path, asStatements(this.oldFile(path), edit.oldStart, removed)) ===
      hashLines(path, asStatements(this.files.get(path), edit.newStart, added))
    );
  }

  /** A line that was only indented, or given another comment, is not among these. */
  changedLines(path: string): ChangedLine[] {
    const lines = this.#changed.get(path) ?? this.editsAt(path).flatMap((edit) => this.#changedBy(path, edit));
    this.#changed.set(path, lines);
    return lines;
  }

  #changedBy(path: string, edit: Edit): ChangedLine[] {
    if (this.keepsCode(path, edit)) return [];
    const { removed, added } = this.codeOf(path, edit);
    const key = (code: string): string => hashLines(path, [code]);
    const only = (these: string[], others: string[], sign: ChangedLine["sign"]): ChangedLine[] => {
      const kept = new Set(others.map(key));
      return these.flatMap((code, offset) => {
        const line = edit.newStart + (sign === "+" ? offset : 0);
        return squash(code) === "" || kept.has(key(code)) ? [] : [{ path, line, sign, code }];
      });
    };
    const changed = [...only(removed, added, "-"), ...only(added, removed, "+")];
    // The same lines in another order are an edit all the same.
    return changed.length > 0 || isBlank(added) ? changed : only(added, [], "+");
  }

  /** An edit's lines, with their comments blanked out. */
  codeOf(path: string, { oldStart, newStart, removed, added }: Edit): Pick<Edit, "removed" | "added"> {
    if (isDataPath(path)) return { removed, added };
    const side = (file: HeadFile | undefined, start: number, { length }: string[]): string[] =>
      file && length > 0 ? codeOf(file).slice({ start, end: start + length - 1 }) : [];
    return {
      removed: side(removed.length > 0 ? this.oldFile(path) : undefined, oldStart, removed),
      added: side(this.files.get(path), newStart, added),
    };
  }
}

/** A file's lines before `edits`, given those after them. */
export function undo(edits: readonly Edit[], lines: readonly string[]): string[] {
  const stretches: (readonly string[])[] = [];
  let next = 0;
  for (const { newStart, removed, added } of edits) {
    stretches.push(lines.slice(next, newStart - 1), removed);
    next = newStart - 1 + added.length;
  }
  return [...stretches, lines.slice(next)].flat();
}
