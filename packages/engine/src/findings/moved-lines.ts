import { hashLines } from "@demur/fingerprint";
import type { LineRange } from "@demur/scope";
import type { HeadFile, HeadFiles } from "../change/head-files.js";
import { codeOf, hasWord, squash } from "./code-lines.js";
import { indentOf } from "./reindent.js";
import { definitionNamed, definitionsAround, nameOf } from "./surroundings.js";
import type { ChangedLine, Trail } from "./trail.js";

type LineTest = (code: string) => boolean;

interface OldVersion {
  file: HeadFile;
  /** Absent for the whole file. */
  range?: LineRange;
}

/** A diff shows a function that was moved or copied as all new. This tells its lines from those that really are. */
export class MovedLines {
  readonly #sides = new Map<ChangedLine["sign"], Set<string>>();
  readonly #kept = new Map<string, LineTest | undefined>();

  constructor(
    private readonly trail: Trail,
    private readonly files: HeadFiles,
  ) {}

  has({ path, line, sign, code }: ChangedLine): boolean {
    const file = this.files.get(path);
    const isKept = sign === "+" && file ? this.#keptAround(file, line) : undefined;
    return isKept ? isKept(code) : this.#side(sign === "+" ? "-" : "+").has(squash(code));
  }

  #side(sign: ChangedLine["sign"]): Set<string> {
    const changed = (): ChangedLine[] => this.trail.patches.flatMap(({ path }) => this.trail.changedLines(path));
    const side =
      this.#sides.get(sign) ?? new Set(changed().flatMap((each) => (each.sign === sign ? squash(each.code) : [])));
    this.#sides.set(sign, side);
    return side;
  }

  /** Tells the lines that the definition around `line` had before, in the same order. Undefined if it was not there. */
  #keptAround(file: HeadFile, line: number): LineTest | undefined {
    const around = definitionsAround(file, line);
    const holder = around.find(({ kind }) => kind === "function") ?? around.at(-1);
    const key = `${holder?.line} ${file.path}`;
    if (this.#kept.has(key)) return this.#kept.get(key);

    const linesIn = (version: HeadFile, range?: LineRange): string[] =>
      codeOf(version)
        .slice(range ?? { start: 1, end: version.lines.length })
        .filter(hasWord)
        .map(keysIn(version, range));
    const before: OldVersion | undefined = holder
      ? this.#oldVersion(file.path, nameOf(holder), holder.name)
      : { file: this.trail.oldFile(file.path) };
    const [old, now] = [before && linesIn(before.file, before.range), linesIn(file, holder)];
    const [kept, keyOf] = [old?.length ? undisturbed(old, now) : undefined, keysIn(file, holder)];
    const isKept = kept && ((code: string): boolean => kept.has(keyOf(code)));
    this.#kept.set(key, isKept);
    return isKept;
  }

  #oldVersion(home: string, symbol: string, name: string): OldVersion | undefined {
    for (const path of [home, ...this.trail.patches.map((patch) => patch.path)]) {
      const file = this.trail.oldFile(path);
      const range = file.text.includes(name) ? definitionNamed(file, symbol) : undefined;
      if (range) return { file, range };
    }
    return undefined;
  }
}

/** Where indentation has meaning, a line that leaves a block is another line. One that moves with its definition is not. */
function keysIn(file: HeadFile, definition: LineRange | undefined): (code: string) => string {
  const margin = definition ? indentOf(file.lines[definition.start - 1]) : "";
  return (code) => hashLines(file.path, [code.startsWith(margin) ? code.slice(margin.length) : code]);
}

/** Checking before using, or releasing on one more path, is a fix made of lines that were there already. */
function undisturbed(old: readonly string[], now: readonly string[]): Set<string> {
  const [before, after] = [placesOf(old), placesOf(now)];
  const steady = now.filter((line) => before.get(line)?.length === after.get(line)?.length);
  const formerPlaces = placesOf(old.filter((line) => before.get(line)?.length === after.get(line)?.length));
  const kept = new Set(old.filter((line) => (after.get(line)?.length ?? 0) <= (before.get(line)?.length ?? 0)));
  // A line kept its order if the lines before it are the ones that were.
  let farthest = -1;
  for (const [place, line] of steady.entries()) {
    const former = formerPlaces.get(line)?.pop() ?? place;
    if (former !== place || farthest >= place) kept.delete(line);
    farthest = Math.max(farthest, former);
  }
  return kept;
}

/** Where each line stands, last first. */
function placesOf(lines: readonly string[]): Map<string, number[]> {
  const places = new Map<string, number[]>(lines.map((line) => [line, []]));
  for (const [place, line] of [...lines.entries()].reverse()) places.get(line)?.push(place);
  return places;
}
