import { type Edit, editsOf, type LineRange, overlaps, type Patch } from "./change.js";
import { moveRange } from "./move-range.js";

export interface Place extends LineRange {
  path: string;
}

/** Lines to follow, with hashes by which to know them again. */
export interface Cited extends Place {
  hashes: readonly string[];
  /** The range was already edited, so it counts as unchanged only if lines with one of its hashes turn up. */
  edited?: boolean;
}

export interface Followed extends Place {
  /** "unchanged" covers lines that moved, or changed only in white space. */
  kind: "unchanged" | "edited";
}

/** What is known of the newer commit. */
export interface Trail {
  /** From the commit that the places refer to. With `historyLost`, from the merge base instead. */
  patches: readonly Patch[];
  historyLost?: boolean;
  /** Every range of a file in the newer commit that has this hash. */
  find?: (path: string, hash: string) => readonly LineRange[];
  /** Whether an edit of this file changes only white space that means nothing there. */
  isCosmetic?: (path: string, edit: Edit) => boolean;
}

/** Moves each range to where its lines are now, through edits, moves, renames and lost history. */
export function follow(cited: readonly Cited[], trail: Trail): Followed[] {
  const tracker = new Tracker(trail);
  const followed = new Map<Cited, Followed>();
  for (const twins of twinsAmong(cited)) {
    const starts = [...new Set(twins.map(({ start }) => start))];
    const places = twins.map((each) => (trail.historyLost ? tracker.byHash(each, starts) : tracker.alongPatches(each)));
    for (const [each, place] of tracker.apart(twins, places)) followed.set(each, place);
  }
  return cited.flatMap((each) => followed.get(each) ?? []);
}

/** Groups the ranges of one file that have the same hash, each group from the top down. */
function twinsAmong(cited: readonly Cited[]): Iterable<Cited[]> {
  const key = ({ path, hashes }: Cited): string => `${hashes[0]} ${path}`;
  const groups = new Map<string, Cited[]>(cited.map((each) => [key(each), []]));
  for (const each of cited.toSorted((a, b) => a.start - b.start)) groups.get(key(each))?.push(each);
  return groups.values();
}

class Tracker {
  readonly #trail: Trail;
  readonly #patchFrom: Map<string, Patch>;
  readonly #edits: Map<string, Edit[]>;

  constructor(trail: Trail) {
    this.#trail = trail;
    const existed = trail.patches.filter((patch) => patch.before);
    this.#patchFrom = new Map(existed.map((patch) => [patch.oldPath ?? patch.path, patch]));
    this.#edits = new Map(trail.patches.map((patch) => [patch.path, editsOf(patch.hunks)]));
  }

  alongPatches(cited: Cited): Followed {
    const patch = this.#patchFrom.get(cited.path);
    const path = patch?.path ?? cited.path;
    const { start, end, touchedBy } = moveRange(cited, patch ? (this.#edits.get(path) ?? []) : []);
    const moved = { path, start, end };
    const opaque = cited.edited || (patch && (patch.binary || !patch.after));
    if (!opaque && touchedBy.length === 0) return { kind: "unchanged", ...moved };

    // An identical line that was always elsewhere in the file is not ours. Taking it would make a fix impossible.
    const here = this.#matches(path, cited).filter((match) => overlaps(match, moved) || this.#isAdded(match));
    const found = nearest(here, moved) ?? this.#addedElsewhere(path, cited);
    if (found) return { kind: "unchanged", ...found };

    // Lines that a formatter joined to their neighbours have no range of their own left to find.
    const cosmetic = !opaque && touchedBy.every((edit) => this.#trail.isCosmetic?.(path, edit));
    return { kind: cosmetic ? "unchanged" : "edited", ...moved };
  }

  /** `twins` are the starts of all the cited ranges of this file that share this one's hash. */
  byHash(cited: Cited, twins: number[]): Followed {
    const here = this.#matches(cited.path, cited);
    const renamed = this.#patchFrom.get(cited.path)?.path ?? cited.path;
    const matches = here.length > 0 ? here : this.#matches(renamed, cited);
    // With as many copies as before, order tells them apart better than distance, which any shift defeats.
    const inOrder = matches.length === twins.length && matches[twins.filter((start) => start < cited.start).length];
    const found = inOrder || nearest(matches, cited) || this.#addedElsewhere(renamed, cited);
    return found
      ? { kind: "unchanged", ...found }
      : { kind: "edited", path: renamed, start: cited.start, end: cited.end };
  }

  /** Twins that moved together find the same copy. Left there, one fix would clear them all. */
  apart(twins: readonly Cited[], places: readonly Followed[]): [Cited, Followed][] {
    const key = ({ path, start }: Place): string => `${start} ${path}`;
    const taken = new Set(places.map(key));
    const holders = new Map<string, number>();
    const movedFrom = new Map<number, Followed>();
    return twins.flatMap((twin, index): [Cited, Followed][] => {
      const place = places[index];
      if (!place) return [];
      const holder = holders.get(key(place)) ?? twin.start;
      holders.set(key(place), holder);
      if (holder === twin.start || place.kind === "edited") return [[twin, place]];

      const free = this.#matches(place.path, twin).find((match) => !taken.has(key(match)) && this.#isAdded(match));
      const own = movedFrom.get(twin.start) ?? { ...place, ...free };
      taken.add(key(own));
      movedFrom.set(twin.start, own);
      return [[twin, own]];
    });
  }

  #matches(path: string, { hashes }: Cited): Place[] {
    const ranges = hashes.flatMap((hash) => this.#trail.find?.(path, hash) ?? []);
    return ranges.map(({ start, end }) => ({ path, start, end })).sort((a, b) => a.start - b.start);
  }

  /** Lines also come to stand together when what was between them is removed. */
  #isAdded(place: Place): boolean {
    return (this.#edits.get(place.path) ?? []).some(({ newStart, added }) =>
      overlaps(place, { start: newStart, end: newStart + added.length - 1 }),
    );
  }

  #addedElsewhere(except: string, cited: Cited): Place | undefined {
    for (const { path, after } of this.#trail.patches) {
      const found = path !== except && after && this.#matches(path, cited).find((match) => this.#isAdded(match));
      if (found) return found;
    }
    return undefined;
  }
}

function nearest(places: readonly Place[], to: LineRange): Place | undefined {
  const distance = (place: Place): number => Math.abs(place.start - to.start);
  return places.toSorted((a, b) => distance(a) - distance(b))[0];
}
