import { overlaps, type Patch, type Place } from "@demur/scope";
import type { MaskedFiles } from "../../change/learn-secrets.js";
import { claimOf } from "../../excerpts/notation.js";
import type { Section } from "../../excerpts/sections.js";
import { takeWithin } from "../../excerpts/take-within.js";
import type { Tracked } from "../../findings/track.js";
import { excerptsOf, type Layout } from "./excerpts.js";

/** Findings that one pass rules on, and the code that it is shown for them. */
export interface Batch<Subject> {
  subjects: Subject[];
  sections: Section[];
}

type Shown = Pick<Tracked, "finding"> & { windows: Place[] };

const MAX_FINDINGS = 25;
/** Room for edits in other files, which may hold a helper that the fix calls, or lines that were moved there. */
const OTHER_EDITS_BYTES = 12_000;
const GUTTER_BYTES = 8;

/** Halves the findings until each half, with its code, fits one pass. `others` fill some of what room is left. */
export function batchesOf<Subject extends Shown>(
  subjects: Subject[],
  others: readonly Patch[],
  layout: Layout,
  code: MaskedFiles,
): Batch<Subject>[] {
  const halves = (): Batch<Subject>[] =>
    [subjects.slice(0, subjects.length >> 1), subjects.slice(subjects.length >> 1)].flatMap((half) =>
      batchesOf(half, others, layout, code),
    );
  if (subjects.length > MAX_FINDINGS) return halves();

  const windows = subjects.flatMap((subject) => subject.windows);
  const sections = excerptsOf(windows, layout, code);
  const room = subjects.reduce((left, { finding }) => left - Buffer.byteLength(claimOf(finding)), layout.maxBytes);
  const spare = sections.reduce((left, { bytes }) => left - bytes, room);
  if (spare < 0 && subjects.length > 1) return halves();
  if (spare < 0) return [{ subjects, sections: takeWithin(ownFirst(sections, subjects), room, ({ bytes }) => bytes) }];

  const unshown = others.filter(({ path }) => !windows.some((window) => window.path === path));
  const rest = takeWithin(unshown, Math.min(spare, OTHER_EDITS_BYTES), bytesOf).flatMap(({ path, hunks }) =>
    hunks.map(({ newStart, lines }) => ({
      path,
      start: newStart,
      end: newStart + lines.filter((line) => line[0] !== "-").length - 1,
    })),
  );
  return [{ subjects, sections: [...sections, ...excerptsOf(rest, layout, code)] }];
}

function ownFirst(sections: readonly Section[], subjects: readonly Shown[]): Section[] {
  const isOwn = (section: Section): boolean =>
    subjects.some(({ finding }) => finding.path === section.path && overlaps(section, finding));
  return sections.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
}

function bytesOf({ path, hunks }: Patch): number {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + GUTTER_BYTES, path.length + GUTTER_BYTES * 5);
}
