import { type Anchor, isStillMissing } from "./anchor.js";
import { hashFinder, type Lines } from "./line-hash.js";
import type { SourceText } from "./source-text.js";
import { isBlank } from "./text.js";

/** Lines that read as an anchor's do, or once did. */
export interface Copy extends Lines {
  file: SourceText;
  /** Which of the anchor's wordings they have, where 0 is the newest. */
  wording: number;
}

/** By hash, the runs of lines that have it. */
type Runs = Map<string, Lines[]>;

interface Searched {
  exact: Runs;
  asWritten: Runs[];
  uncommented: Runs;
}

/** Finds the copies of any of some anchors. Each file is searched once, for all of them together. */
export class CopyFinder {
  readonly #search: (file: SourceText) => Searched;
  readonly #searched = new Map<SourceText, Searched>();
  readonly #holders = new Map<readonly SourceText[], Map<string, Set<SourceText>>>();

  constructor(anchors: readonly Anchor[]) {
    const findExact = hashFinder(anchors.flatMap(({ exact = [] }) => exact));
    const loose = anchors.flatMap(({ hashes, exact = [] }) => hashes.filter((_, index) => !exact[index]));
    const findLoose = hashFinder(loose);
    const hasExact = anchors.some(({ exact }) => exact);
    this.#search = (file: SourceText): Searched => ({
      exact: findExact(hasExact ? file.significant() : []),
      asWritten: loose.length > 0 ? [file.lines, ...file.otherLines].map((lines) => findLoose(lines)) : [],
      uncommented: findLoose(loose.length > 0 ? file.uncommented : []),
    });
  }

  in(anchor: Anchor, file: SourceText | undefined): Copy[] {
    if (!file) return [];
    const runs = this.#runsIn(file);
    const runsOf = (hash: string, exact: string | undefined): Lines[] => {
      if (exact) return runs.exact.get(exact) ?? [];
      const asWritten = runs.asWritten.map((each) => each.get(hash)).find(Boolean) ?? [];
      if (anchor.verbatim) return asWritten;
      // Code can be there letter for letter, inside a comment that was opened above it.
      const live = asWritten.filter((lines) => !anchor.surroundings || !isBlank(file.slice(lines, file.uncommented)));
      return [...live, ...(runs.uncommented.get(hash) ?? [])];
    };
    const copies = new Map<number, Copy>();
    for (const [wording, hash] of anchor.hashes.entries()) {
      for (const lines of runsOf(hash, anchor.exact?.[wording])) {
        const isNew = !copies.has(lines.start) && isStillMissing(anchor, file, lines);
        if (isNew) copies.set(lines.start, { ...lines, file, wording });
      }
    }
    return [...copies.values()];
  }

  /** Those of `files` that may hold a copy. Asking about the same array again takes no longer for many files than for one. */
  holders({ hashes, exact }: Anchor, files: readonly SourceText[]): SourceText[] {
    const byHash = this.#holders.get(files) ?? this.#index(files);
    this.#holders.set(files, byHash);
    return [...new Set(hashes.flatMap((hash, wording) => [...(byHash.get(exact?.[wording] || hash) ?? [])]))];
  }

  #index(files: readonly SourceText[]): Map<string, Set<SourceText>> {
    const byHash = new Map<string, Set<SourceText>>();
    for (const file of files) {
      const { exact, asWritten, uncommented } = this.#runsIn(file);
      for (const hash of [exact, ...asWritten, uncommented].flatMap((runs) => [...runs.keys()])) {
        byHash.set(hash, (byHash.get(hash) ?? new Set<SourceText>()).add(file));
      }
    }
    return byHash;
  }

  #runsIn(file: SourceText): Searched {
    const runs = this.#searched.get(file) ?? this.#search(file);
    this.#searched.set(file, runs);
    return runs;
  }
}
