import type { Definition } from "@demur/outline";
import type { Place } from "@demur/scope";
import type { HeadFiles } from "../../change/head-files.js";
import { codeOf, squash, wordsIn } from "../../findings/code-lines.js";
import { definitionNamed, enclosingRange } from "../../findings/surroundings.js";
import type { Tracked } from "../../findings/track.js";
import type { Trail } from "../../findings/trail.js";

/** Added lines that resemble what a finding cited. */
export interface Destination extends Place {
  /** The share of the old lines' words that are there. */
  likeness: number;
}

const MOST_DESTINATIONS = 3;
const LEAST_LIKENESS = 0.5;
/** Fewer words than this turn up together anywhere, so they never count as a full likeness. */
const LEAST_WORDS = 4;
/** Each way. The cited line alone has too few words to be known again once some of them are changed. */
const NEIGHBOURS = 3;

/** Where a finding's lines may have gone if they were moved and edited at once, the likeliest first. */
export function destinationsOf({ finding, evidence }: Tracked, change: Trail, files: HeadFiles): Destination[] {
  if (!evidence) return [];
  const { trail } = evidence;
  const home = files.get(finding.path);
  const own = home && enclosingRange(home, finding);

  const stayed = new Set(own ? codeOf(home).slice(own).map(squash) : []);
  const words = wordsIn(removedAround(finding, trail).filter((line) => !stayed.has(squash(line))));

  const paths = new Set([...trail.patches, ...change.patches].map(({ path }) => path));
  const found = [...paths].flatMap((path): Destination[] => {
    const file = files.get(path);
    if (!file) return [];
    const isAway = (line: number): boolean => path !== finding.path || !own || line < own.start || line > own.end;
    const added = [trail, change]
      .flatMap((each) => each.editsAt(path))
      .flatMap(({ newStart, added }) => added.map((_text, offset) => newStart + offset))
      .filter(isAway);
    const likenessAt = (line: number, margin: number): number => {
      const near = wordsIn(codeOf(file).slice(file.clamp({ start: line - margin, end: line + margin })));
      return [...words].filter((word) => near.has(word)).length / Math.max(LEAST_WORDS, words.size);
    };
    // A copied class gets a new name, and keeps those of its methods.
    const symbol = finding.surroundings?.symbol;
    const isSameMethod = ({ parents, name }: Definition): boolean =>
      parents.length > 0 && !!symbol?.endsWith(`.${name}`);
    const namesake = definitionNamed(file, symbol) ?? file.definitions.find(isSameMethod);
    const scored = added.map((line) => {
      const isNamesake = namesake && namesake.start <= line && line <= namesake.end;
      const likeness = Math.max(likenessAt(line, NEIGHBOURS), isNamesake ? LEAST_LIKENESS : 0);
      return { path, start: line, end: line, likeness };
    });
    const best = scored.reduce<Destination | undefined>(
      (most, each) => (most && most.likeness >= each.likeness ? most : each),
      undefined,
    );
    if (!best || best.likeness < LEAST_LIKENESS) return [];
    return [{ ...best, ...file.clamp({ start: best.start - NEIGHBOURS, end: best.end + NEIGHBOURS }) }];
  });
  return found.sort((a, b) => b.likeness - a.likeness).slice(0, MOST_DESTINATIONS);
}

/** The finding's lines as they were, with those of their neighbours that went with them. */
function removedAround({ path, hashes, surroundings }: Tracked["finding"], trail: Trail): string[] {
  const old = trail.oldFile(path);
  const ranges = hashes.flatMap((hash) => old.find(hash));
  const cited = ranges.find(({ start }) => old.symbolAt(start) === surroundings?.symbol) ?? ranges[0];
  if (!cited) return [];
  return trail.editsAt(path).flatMap(({ oldStart, removed }) =>
    codeOf(old).slice({
      start: Math.max(oldStart, cited.start - NEIGHBOURS),
      end: Math.min(oldStart + removed.length - 1, cited.end + NEIGHBOURS),
    }),
  );
}
