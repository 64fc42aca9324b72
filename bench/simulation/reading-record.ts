import type { Testimony } from "./model.js";
import { isIgnored, type RenderedFile, type Rendering } from "./render.js";

interface Difference {
  key: string;
  /** False where a sound review could leave it unshown: in an ignored file, or as part of what may be a rename. */
  mustShow: boolean;
}

/** Which changed lines a finished review pass has been shown, as added or as removed. Context does not count. */
export class ReadingRecord {
  #shown = new Set<string>();
  readonly #forgotten = new Set<string>();
  #lastHead: Rendering | undefined;

  /** The next run goes on from an older state, and cannot know that a line which was read then has been away since. */
  allowForRollback(): void {
    for (const key of this.#forgotten) this.#shown.add(key);
  }

  /** Takes in one run, and returns the lines that must have been shown by now, and those of them that were not. */
  after({ shown }: Testimony, mergeBase: Rendering, head: Rendering): { changed: string[]; unread: string[] } {
    const fileAt = new Map(head.files.map((file) => [file.path, file]));
    const appeared = head.files.filter(({ path }) => !this.#lastHead?.files.some((last) => last.path === path));
    // To git, a file that takes another's name is that file, with whatever lines the two have in common.
    for (const last of this.#lastHead?.files ?? []) {
      const read = last.lines.filter((text) => this.#shown.has(added(text, last)));
      // A file that is deleted as its copy appears is one too.
      const heirs = fileAt.has(last.path) ? [fileAt.get(last.path)] : appeared;
      for (const heir of heirs) for (const text of read) this.#shown.add(added(text, heir));
    }
    this.#lastHead = head;
    for (const { path, sign, text } of shown) {
      if (sign === "-") this.#shown.add(removed(text));
      if (sign === "+") this.#shown.add(added(text, fileAt.get(path)));
    }
    const differences = differencesOf(mergeBase, head);
    // A line that is taken out and put back has to be read again, and so has a removal that is undone and repeated.
    const inHead = head.files.flatMap((file) => file.lines.map((text) => added(text, file)));
    const current = [...inHead, ...renamedLines(mergeBase, head), ...differences.map(({ key }) => key)];
    const kept = new Set(current.filter((key) => this.#shown.has(key)));
    for (const key of this.#shown) if (!kept.has(key)) this.#forgotten.add(key);
    this.#shown = kept;
    const changed = differences.filter(({ mustShow }) => mustShow).map(({ key }) => key);
    return { changed, unread: changed.filter((key) => !this.#shown.has(key)) };
  }
}

function differencesOf(mergeBase: Rendering, head: Rendering): Difference[] {
  const [inBase, inHead] = [mergeBase, head].map(({ files }) => new Set(files.flatMap(({ lines }) => lines)));
  const additions = head.files.flatMap((file) => {
    const before = mergeBase.files.find(({ id }) => id === file.id);
    return linesOnlyIn(file, before).map((text) => ({
      key: added(text, file),
      mustShow: !isIgnored(file) && (!inBase?.has(text) || before?.path === file.path),
    }));
  });
  const removals = mergeBase.files.flatMap((file) => {
    const after = head.files.find(({ id }) => id === file.id);
    const mayBeRenamed = !head.files.some(({ path }) => path === file.path) && head.files.some(isIgnoredHeirOf(file));
    return linesOnlyIn(file, after).map((text) => ({
      key: removed(text),
      mustShow: !isIgnored(file) && !isIgnored(after ?? file) && !mayBeRenamed && !inHead?.has(text),
    }));
  });
  return [...additions, ...removals];
}

/** To git, a file that goes as its copy appears in an ignored folder was renamed there. */
function isIgnoredHeirOf(file: RenderedFile): (other: RenderedFile) => boolean {
  return (other) => isIgnored(other) && other.lines.some((text) => /\d/.test(text) && file.lines.includes(text));
}

/** Git may not see a rename as one, and then shows all of the file's lines as removed. */
function renamedLines(mergeBase: Rendering, head: Rendering): string[] {
  const keptItsName = ({ id, path }: RenderedFile): boolean =>
    head.files.some((file) => file.path === path && file.id === id);
  return mergeBase.files.filter((file) => !keptItsName(file)).flatMap(({ lines }) => lines.map(removed));
}

/** Only a line with a number in it can be told from every other. */
function linesOnlyIn(file: RenderedFile, other: RenderedFile | undefined): string[] {
  return file.lines.filter((text) => /\d/.test(text) && !other?.lines.includes(text));
}

function added(text: string, file: RenderedFile | undefined): string {
  return `+${text} (file ${file?.id})`;
}

function removed(text: string): string {
  return `-${text}`;
}
