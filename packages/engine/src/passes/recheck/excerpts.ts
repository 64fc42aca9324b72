import type { LineRange, Patch, PathMatcher, Place } from "@demur/scope";
import type { MaskedFiles } from "../../change/learn-secrets.js";
import { namesOf } from "../../change/whole-change.js";
import { type Row, rowsOf } from "../../excerpts/rows.js";
import { type Section, sectionsOf } from "../../excerpts/sections.js";
import { enclosingRange } from "../../findings/surroundings.js";
import type { Trail } from "../../findings/trail.js";

const LINES_AROUND = 20;
const MODEST_LINES = 200;
/** A patch this small is shown whole: what fixes a finding is often elsewhere in it. */
const SMALL_PATCH_BYTES = 8_000;

export interface Layout {
  trail: Trail;
  isIgnored: PathMatcher;
  /** For all of a pass's code together. */
  maxBytes: number;
}

/** The lines to show for `place`: its definition where that is modest, and in any case those near it. */
export function windowAround(place: Place, { files }: MaskedFiles, margin = LINES_AROUND): Place {
  const file = files.get(place.path);
  if (!file) return place;
  const definition = enclosingRange(file, place);
  const { start, end } = definition.end - definition.start < MODEST_LINES ? definition : place;
  const range = { start: Math.min(start, place.start - margin), end: Math.max(end, place.end + margin) };
  return { path: place.path, ...file.clamp(range) };
}

/** The code in `windows`, with what `trail` added and removed there. Files come in the order of their first window. */
export function excerptsOf(
  windows: readonly Place[],
  { trail, isIgnored, maxBytes }: Layout,
  { files, masker }: MaskedFiles,
): Section[] {
  return [...new Set(windows.map(({ path }) => path))].flatMap((path) => {
    const file = files.get(path);
    const unchanged = { id: "", kind: "file" } as const;
    const whole: Patch = trail.patchAt(path) ?? {
      path,
      before: unchanged,
      after: file && unchanged,
      binary: false,
      hunks: [],
    };
    // What an ignored file held stays out of prompts, even once the file is deleted or renamed.
    const patch = namesOf(whole).some(isIgnored) ? { ...whole, hunks: [] } : whole;
    const ranges: LineRange[] = windows.filter((each) => each.path === path);
    const rows = rowsOf(patch.hunks, file, ranges);
    const isSmall =
      rows.reduce((sum, { text }) => sum + text.length + 8, 0) <= Math.min(SMALL_PATCH_BYTES, maxBytes / 4);
    const isInWindow = ({ line }: Row): boolean => ranges.some(({ start, end }) => line >= start && line <= end + 1);
    return sectionsOf(patch, isSmall || !file ? rows : rows.filter(isInWindow), {
      file,
      masker,
      maxBytes: maxBytes / 3,
    });
  });
}
