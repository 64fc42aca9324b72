import { SourceText } from "@demur/fingerprint";
import { type Edit, editsOf, type Patch, type Place } from "@demur/scope";
import type { LoadedFiles } from "./head-files.js";

/** What happened between an earlier commit and the head. Files go by the names that they have at the head. */
export class Diff {
  readonly #byPath: Map<string, Patch>;
  readonly #byOldPath: Map<string, Patch>;
  readonly #edits = new Map<string, Edit[]>();
  readonly #oldFiles = new Map<string, SourceText>();
  readonly #keepsCode = { code: new Map<Edit, boolean>(), verbatim: new Map<Edit, boolean>() };
  #headFiles?: SourceText[];

  constructor(
    readonly patches: readonly Patch[],
    readonly files: LoadedFiles,
  ) {
    this.#byPath = new Map(patches.map((patch) => [patch.path, patch]));
    this.#byOldPath = new Map(patches.filter(({ before }) => before).map((each) => [each.oldPath ?? each.path, each]));
  }

  /** The text files that it changed and did not delete. */
  get headFiles(): readonly SourceText[] {
    this.#headFiles ??= this.patches.flatMap(({ path }) => this.files.get(path) ?? []);
    return this.#headFiles;
  }

  patchAt(path: string): Patch | undefined {
    return this.#byPath.get(path);
  }

  pathNow(oldPath: string): string {
    return this.#byOldPath.get(oldPath)?.path ?? oldPath;
  }

  editsAt(path: string): Edit[] {
    const known = this.#edits.get(path);
    if (known) return known;
    const edits = editsOf(this.patchAt(path)?.hunks ?? []);
    this.#edits.set(path, edits);
    return edits;
  }

  /** The last edit that begins at or before a line of the head. */
  editReaching(path: string, line: number): Edit | undefined {
    const edits = this.editsAt(path);
    let [low, high] = [0, edits.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((edits[middle]?.newStart ?? 0) <= line) low = middle + 1;
      else high = middle;
    }
    return edits[low - 1];
  }

  /** Empty for a file that is new. */
  oldFile(path: string): SourceText {
    const now = this.files.get(path);
    if (now && !this.patchAt(path)) return now;
    const known = this.#oldFiles.get(path);
    if (known) return known;
    const file = new SourceText(path, [...undo(this.editsAt(path), now?.lines ?? []), ""].join("\n"));
    this.#oldFiles.set(path, file);
    return file;
  }

  /** Whether it wrote any of these lines, or removed others from between them. True of a file whose hunks were not made. */
  touches(place: Place): boolean {
    const patch = this.patchAt(place.path);
    if (patch && (!patch.after || (patch.hunks.length === 0 && patch.before?.id !== patch.after.id))) return true;
    // An edit that only removes has no lines, and so counts only if `place` reaches to both sides of it.
    const edit = this.editReaching(place.path, place.end);
    return edit !== undefined && place.start < edit.newStart + edit.added.length;
  }

  /** Whether it changed more of a file than comments, and white space without meaning. With `verbatim`, comments count. */
  editsCode(path: string, verbatim = false): boolean {
    if (this.editsAt(path).length === 0) return false;
    return this.oldFile(path).digest(verbatim) !== (this.files.get(path) ?? new SourceText(path, "")).digest(verbatim);
  }

  /** Whether an edit changes only comments, and white space without meaning. */
  keepsCode(path: string, edit: Edit, verbatim = false): boolean {
    const known = this.#keepsCode[verbatim ? "verbatim" : "code"];
    if (!known.has(edit)) {
      const { removed, added } = this.significant(path, edit, verbatim);
      known.set(edit, removed.join("") === added.join(""));
    }
    return known.get(edit) === true;
  }

  /** An edit's lines, reduced to what has meaning. */
  significant(path: string, edit: Edit, verbatim = false): Pick<Edit, "removed" | "added"> {
    const side = (file: SourceText | undefined, start: number, { length }: string[]): string[] =>
      file && length > 0 ? file.significant(verbatim).slice(start - 1, start - 1 + length) : [];
    return {
      removed: side(edit.removed.length > 0 ? this.oldFile(path) : undefined, edit.oldStart, edit.removed),
      added: side(this.files.get(path), edit.newStart, edit.added),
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
