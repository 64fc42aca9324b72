import { withoutEmbeddedData } from "@demur/outline";
import type { LineRange, Place } from "@demur/scope";
import type { Diff } from "../change/diff.js";
import { learnSecrets, type MaskedFiles } from "../change/learn-secrets.js";
import { widened } from "../change/line-ranges.js";
import type { ChangedLine } from "../following/changed-line.js";
import { takeWithin } from "./portions.js";
import { GUTTER_BYTES, type Row } from "./rows.js";
import { LONGEST_CONTEXT_LINE, type Section, sectionsOf } from "./sections.js";

const MODEST_LINES = 200;
/** Of the lines that one edit removed. What is gone matters less than what is there. */
const REMOVED_LINES = 200;

type ShownRow = Row & { changed?: ChangedLine };

/** Code that is put together for one prompt: stretches of the head, with what a diff added and removed in them. */
export class Exhibit {
  bytes = 0;
  /** By path, and by line at the head. */
  readonly #rows = new Map<string, Map<number, ShownRow[]>>();

  constructor(private readonly diff: Diff) {}

  get paths(): string[] {
    return [...this.#rows.keys()];
  }

  /** Adds `places` line by line until a line would take the whole past `maxBytes`, and gives as much of them as it took. */
  add(places: Iterable<Place>, maxBytes: number): Place[] {
    const taken: Place[] = [];
    for (const { path, start, end } of places) {
      const shown = this.#rows.get(path) ?? new Map<number, ShownRow[]>();
      const last = (this.diff.files.get(path)?.lines.length ?? 0) + 1;
      for (let line = Math.max(1, Math.min(start, last)); line <= Math.min(end, last); line++) {
        if (shown.has(line)) continue;
        const rows = this.#rowsAt(path, line);
        const bytes = rows.reduce((sum, row) => sum + bytesOf(row), shown.size === 0 ? path.length + GUTTER_BYTES : 0);
        if (this.bytes + bytes > maxBytes) return line > start ? [...taken, { path, start, end: line - 1 }] : taken;
        this.bytes += bytes;
        if (shown.size === 0) this.#rows.set(path, shown);
        shown.set(line, rows);
      }
      taken.push({ path, start, end });
    }
    return taken;
  }

  /** Adds the first line of `place`, however long it is. */
  pin(place: Place): void {
    this.add([{ ...place, end: place.start }], Number.POSITIVE_INFINITY);
  }

  shows(path: string, line: number): boolean {
    return this.#rows.get(path)?.has(line) === true;
  }

  changedLines(): ChangedLine[] {
    return [...this.#rows.values()].flatMap((shown) =>
      [...shown.values()].flat().flatMap(({ changed }) => changed ?? []),
    );
  }

  /** Files come in the order in which they were first added. `room` is for all, as a pinned line can be of any length. */
  sections({ files, masker }: MaskedFiles, maxBytes: number, room = Number.POSITIVE_INFINITY): Section[] {
    const sections = [...this.#rows].flatMap(([path, shown]) => {
      const file = files.get(path);
      const same = { id: "", kind: "file" } as const;
      const patch = this.diff.patchAt(path) ?? { path, before: same, after: file && same, binary: false, hunks: [] };
      const rows = [...shown].sort(([a], [b]) => a - b).flatMap(([, rows]) => rows);
      return sectionsOf(patch, rows, { file, masker, maxBytes });
    });
    return takeWithin(sections, room * 1.1, ({ bytes }) => bytes);
  }

  /** The lines that were removed just before `line`, and that line. */
  #rowsAt(path: string, line: number): ShownRow[] {
    const file = this.diff.files.get(path);
    const edit = this.diff.editReaching(path, line);
    const rows: ShownRow[] = [];
    if (edit?.newStart === line) {
      for (const [offset, text] of edit.removed.slice(0, REMOVED_LINES).entries()) {
        const oldLine = edit.oldStart + offset;
        const changed = { path, edit, side: "removed" as const, file: this.diff.oldFile(path), line: oldLine };
        rows.push({ sign: "-", line, oldLine, text: text.replace(/\r$/, ""), changed });
      }
    }
    const text = file?.lines[line - 1];
    if (!file || text === undefined) return rows;
    const isAdded = edit && line < edit.newStart + edit.added.length;
    return [
      ...rows,
      isAdded
        ? { sign: "+", line, text, changed: { path, edit, side: "added", file, line } }
        : { sign: " ", line, text },
    ];
  }
}

/** To be done for the files of an exhibit before it is shown. */
export async function learnSecretsIn(diff: Diff, paths: readonly string[], code: MaskedFiles): Promise<void> {
  for (const path of new Set(paths)) await learnSecrets(diff.patchAt(path) ?? { path, hunks: [] }, code);
}

/** What `places` would take in an exhibit of their own, up to `maxBytes`. */
export function bytesOfPlaces(diff: Diff, places: Iterable<Place>, maxBytes: number): number {
  const exhibit = new Exhibit(diff);
  exhibit.add(places, maxBytes);
  return exhibit.bytes;
}

/** `place` with `margin` lines on each side, and with its definition where that is modest. */
export function windowAround(place: Place, { files }: Pick<Diff, "files">, margin: number): Place {
  const definition = files.get(place.path)?.around(place) ?? place;
  const { start, end } = definition.end - definition.start < MODEST_LINES ? definition : place;
  const near = widened(place, margin);
  return { path: place.path, start: Math.min(start, near.start), end: Math.max(end, near.end) };
}

/** The places where `diff` edited a file's code, as far as they lie `within` some lines. */
export function* editedPlaces(diff: Diff, path: string, verbatim: boolean, within?: LineRange): Generator<Place> {
  for (const edit of diff.editsAt(path)) {
    const start = Math.max(edit.newStart, within?.start ?? 0);
    const end = Math.min(
      edit.newStart + Math.max(0, edit.added.length - 1),
      (within?.end ?? Number.POSITIVE_INFINITY) + 1,
    );
    if (start <= end && !diff.keepsCode(path, edit, verbatim)) yield { path, start, end };
  }
}

function bytesOf({ sign, text }: Row): number {
  return (
    Buffer.byteLength(sign === " " ? text.slice(0, LONGEST_CONTEXT_LINE) : withoutEmbeddedData(text)) + GUTTER_BYTES
  );
}
