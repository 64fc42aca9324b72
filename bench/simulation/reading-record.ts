import type { Testimony } from "./model.js";
import type { RenderedFile, Rendering } from "./render.js";
import { IGNORED_FOLDER } from "./tree.js";

interface Difference {
  key: string;
  /** False where a sound review could leave it unshown: in an ignored file, or as part of what may be a rename. */
  mustShow: boolean;
}

/** Which changed lines a finished review pass has been shown, as added or as removed. Context does not count. */
export class ReadingRecord {
  #shown = new Set<string>();
  #lastHead: Rendering | undefined;

  /** Takes in one run, and returns the lines that must have been shown by now, and those of them that were not. */
  after({ shown }: Testimony, mergeBase: Rendering, head: Rendering): { changed: string[]; unread: string[] } {
    const fileAt = new Map(head.files.map((file) => [file.path, file]));
    // To git, a file that takes another's name is that file, with whatever lines the two have in common.
    for (const last of this.#lastHead?.files ?? []) {
      const read = last.lines.filter((text) => this.#shown.has(added(text, last)));
      for (const text of read) this.#shown.add(added(text, fileAt.get(last.path)));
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
    this.#shown = new Set(current.filter((key) => this.#shown.has(key)));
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
    return linesOnlyIn(file, after).map((text) => ({
      key: removed(text),
      mustShow: !isIgnored(after ?? file) && !inHead?.has(text),
    }));
  });
  return [...additions, ...removals];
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

function isIgnored({ path }: RenderedFile): boolean {
  return path.startsWith(IGNORED_FOLDER);
}
