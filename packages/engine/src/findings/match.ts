import { fingerprint, normalizeMessage } from "@demur/fingerprint";
import { bySeverity } from "@demur/marker";
import { overlaps, type Place } from "@demur/scope";
import { MODEL_SOURCE, type Sighting } from "./sighting.js";
import type { Tracked } from "./track.js";

/** One defect: what was known of it, if anything, and each time that it was seen in this run. */
export type Defect = { fingerprint: string; sightings: Sighting[] } & (
  | { earlier: Tracked }
  | { earlier?: undefined; first: Sighting }
);

/** How far a fingerprint's ordinal is tried when looking for the finding that a sighting brings back. */
const ORDINALS_TRIED = 8;
/** Defects are filed by stretches of this many lines, as a check can match on every line of a long file. */
const STRETCH = 32;
const MAX_STRETCHES = 1_000;

/** Decides which sightings are the same defect. Where it cannot tell, they stay apart: a duplicate hides nothing. */
export function match(earlier: readonly Tracked[], sightings: readonly Sighting[]): Defect[] {
  const known = new Catalogue();
  for (const each of earlier) known.add({ fingerprint: each.finding.fingerprint, earlier: each, sightings: [] });

  // Ordinals go by place, whatever order the passes finished in. Checks come first, as a model may name their findings.
  const ordered = sightings.toSorted((a, b) => Number(isModel(a)) - Number(isModel(b)) || a.start - b.start);
  const unmatched = ordered.filter((sighting) => {
    const defect = known.atSameLines(sighting) ?? known.rewordedAs(sighting);
    if (defect) known.join(defect, sighting);
    return !defect;
  });
  for (const sighting of unmatched) {
    const defect = known.atSameLines(sighting) ?? known.displaced(sighting) ?? known.rehoused(sighting);
    known.join(defect ?? known.addNew(sighting), sighting);
  }
  return known.all();
}

class Catalogue {
  readonly #byFingerprint = new Map<string, Defect>();
  readonly #byStretch = new Map<string, Set<Defect>>();
  readonly #homeless: Defect[] = [];
  readonly #nextOrdinal = new Map<string, number>();

  all(): Defect[] {
    return [...this.#byFingerprint.values()];
  }

  add(defect: Defect): Defect {
    this.#byFingerprint.set(defect.fingerprint, defect);
    if (defect.earlier?.homeless && isModel(defect.earlier.finding)) this.#homeless.push(defect);
    this.#file(defect);
    return defect;
  }

  join(defect: Defect, sighting: Sighting): void {
    defect.sightings.push(sighting);
    if (placeOf(defect) === sighting) this.#file(defect);
  }

  addNew(sighting: Sighting): Defect {
    const plain = fingerprint(sighting);
    let ordinal = this.#nextOrdinal.get(plain) ?? 0;
    while (this.#byFingerprint.has(fingerprint({ ...sighting, ordinal }))) ordinal++;
    this.#nextOrdinal.set(plain, ordinal + 1);
    return this.add({ fingerprint: fingerprint({ ...sighting, ordinal }), first: sighting, sightings: [] });
  }

  /** The same message on overlapping lines. One that is still open wins over one that was fixed there. */
  atSameLines(sighting: Sighting): Defect | undefined {
    const here = keysOf(sighting.message, sighting)
      .flatMap((key) => [...(this.#byStretch.get(key) ?? [])])
      .filter(
        (defect) =>
          overlaps(placeOf(defect), sighting) && admits(defect, sighting) && !escapesDismissal(defect, sighting),
      );
    return here.find((defect) => !isFixed(defect)) ?? here[0];
  }

  /** A model's `same_as`, which must not be a way to file a new defect under a dismissed one. */
  rewordedAs(sighting: Sighting): Defect | undefined {
    const defect = this.#byFingerprint.get(sighting.sameAs ?? "");
    if (!defect?.earlier) return undefined;
    const { finding, lines, dismissedBy } = defect.earlier;
    const place = placeOf(defect);
    if (place.path !== sighting.path || !overlaps(place, sighting)) return undefined;
    if (!isModel(finding) && defect.sightings.length === 0) return undefined;
    if (dismissedBy === undefined || isFixed(defect)) return defect;
    return lines === "unchanged" && bySeverity(sighting.severity, finding.severity) >= 0 ? defect : undefined;
  }

  /** A finding with this fingerprint whose lines are gone, so that it has no other place to be. */
  displaced(sighting: Sighting): Defect | undefined {
    for (let ordinal = 0; ordinal < ORDINALS_TRIED; ordinal++) {
      const defect = this.#byFingerprint.get(fingerprint({ ...sighting, ordinal }));
      if (!defect) return undefined;
      if (defect.earlier?.lines !== "edited" || defect.sightings.length > 0 || !admits(defect, sighting)) continue;
      if (defect.earlier.dismissedBy === undefined || defect.earlier.adrift || isFixed(defect)) return defect;
    }
    return undefined;
  }

  /** An open finding whose file is gone, seen again with the same symbol and message in another. */
  rehoused(sighting: Sighting): Defect | undefined {
    if (!isModel(sighting)) return undefined;
    return this.#homeless.find(
      (defect) =>
        defect.sightings.length === 0 &&
        defect.fingerprint === fingerprint({ ...sighting, path: placeOf(defect).path }),
    );
  }

  #file(defect: Defect): void {
    const { message } = defect.earlier ? defect.earlier.finding : defect.first;
    for (const key of keysOf(message, placeOf(defect))) {
      this.#byStretch.set(key, (this.#byStretch.get(key) ?? new Set<Defect>()).add(defect));
    }
  }
}

/** An edited finding covers whatever replaced its lines, until a sighting says where in there it is. */
function placeOf(defect: Defect): Place {
  if (!defect.earlier) return defect.first;
  return (defect.earlier.lines === "edited" && defect.sightings[0]) || defect.earlier.finding;
}

/** Another credential on the same line is another finding, and one that replaces a dismissed one is not dismissed. */
function admits(defect: Defect, { identity }: Sighting): boolean {
  if (identity === undefined) return true;
  if (!defect.earlier) return defect.first.identity === identity;
  const { finding, lines, dismissedBy } = defect.earlier;
  if (finding.hashes.includes(identity)) return true;
  return lines === "edited" && defect.sightings.length === 0 && (dismissedBy === undefined || isFixed(defect));
}

/**
 * An edited range can take in a whole rewritten file, and the dismissal was of one symbol's defect. The fingerprint
 * alone would not do, as it dates from before any rename.
 */
function escapesDismissal(defect: Defect, sighting: Sighting): boolean {
  const { earlier } = defect;
  if (earlier?.dismissedBy === undefined || earlier.lines !== "edited" || isFixed(defect)) return false;
  if (earlier.within === sighting.symbol || earlier.finding.hashes.includes(sighting.identity ?? "")) return false;
  const candidates = Array.from({ length: ORDINALS_TRIED }, (_, ordinal) => fingerprint({ ...sighting, ordinal }));
  return !candidates.includes(defect.fingerprint);
}

function keysOf(message: string, { path, start, end }: Place): string[] {
  const key = `${normalizeMessage(message)}\0${path}`;
  const first = Math.floor(start / STRETCH);
  // Lines of a deleted file are whatever a model said, so their span has no bound.
  const length = Math.min(Math.floor(end / STRETCH) - first + 1, MAX_STRETCHES);
  return Array.from({ length }, (_, offset) => `${first + offset} ${key}`);
}

function isFixed({ earlier }: Defect): boolean {
  return earlier?.finding.state === "fixed";
}

function isModel({ source }: { source: string }): boolean {
  return source === MODEL_SOURCE;
}
