/** Lines of a text, counted from 1, both ends included. */
export interface LineRange {
  start: number;
  end: number;
}

export interface Place extends LineRange {
  path: string;
}

/** One version of a file. */
export interface FileVersion {
  /** Equal ids mean equal bytes: git's blob id, or any other hash of the content. */
  id: string;
  kind: "file" | "executable" | "link" | "submodule";
}

/** A file that differs between two commits. An added file has no `before`, a deleted one no `after`. */
export interface FileChange {
  /** From the repository's root, with forward slashes. For a deleted file, the path that it had. */
  path: string;
  /** Present only when the file was renamed. */
  oldPath?: string;
  before?: FileVersion;
  after?: FileVersion;
}

export interface Hunk {
  /** The first line that the hunk covers on each side. For a side with no lines, the line after the gap. */
  oldStart: number;
  newStart: number;
  /** Each begins with " ", "+" or "-". No line feeds and no "No newline" remarks; a carriage return is kept. */
  lines: string[];
}

/** A change with its content, as a unified diff with three lines of context. */
export interface Patch extends FileChange {
  /** The newest version is not text. It then has no hunks. A binary version that text replaced counts as empty. */
  binary: boolean;
  /** The newest version is text, but holds bytes that did not decode and were replaced. */
  undecodable?: boolean;
  /** The newest version is marked as UTF-16 but holds single-byte lines, which its text therefore does not show. */
  falseMark?: boolean;
  hunks: Hunk[];
}

/** A run of removed and added lines with no unchanged line inside. */
export interface Edit {
  oldStart: number;
  newStart: number;
  removed: string[];
  added: string[];
}

/** Splits a text as git counts its lines: at line feeds only. A carriage return before one is dropped. */
export function linesOf(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

export function editsOf(hunks: readonly Hunk[]): Edit[] {
  const edits: Edit[] = [];
  for (const hunk of hunks) {
    let { oldStart, newStart } = hunk;
    let open: Edit | undefined;
    for (const line of hunk.lines) {
      const sign = line[0];
      if (sign === " ") {
        open = undefined;
      } else {
        if (!open) {
          open = { oldStart, newStart, removed: [], added: [] };
          edits.push(open);
        }
        (sign === "+" ? open.added : open.removed).push(line.slice(1));
      }
      if (sign !== "+") oldStart++;
      if (sign !== "-") newStart++;
    }
  }
  return edits;
}

export function overlaps(a: LineRange, b: LineRange): boolean {
  return a.start <= b.end && b.start <= a.end;
}
