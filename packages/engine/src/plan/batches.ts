import type { StoredFinding } from "@demur/marker";
import { enclosingFinder } from "@demur/outline";
import type { LineRange, Patch } from "@demur/scope";
import type { HeadFile } from "../change/head-files.js";
import type { Tracked } from "../findings/track.js";
import { claimOf } from "../prompts/rulings.js";
import { learnSecrets, type Run } from "../run.js";
import type { Bench } from "./bench.js";
import { takeWithin } from "./briefing.js";
import { type Row, rowsOf } from "./rows.js";
import { type Section, sectionsOf } from "./sections.js";

type Subject = Pick<Tracked, "finding" | "patch" | "adrift">;

/** Findings that one pass rules on, and the code that it is shown for them. */
export interface Batch {
  findings: StoredFinding[];
  sections: Section[];
}

const MAX_FINDINGS = 25;
const LINES_AROUND = 20;
const MODEST_LINES = 200;
/** A small change is shown whole: what fixes or refutes a finding is often in another of its files. */
const REST_OF_CHANGE_BYTES = 12_000;

export async function batchesOf(
  subjects: readonly Subject[],
  run: Run,
  { room }: Bench,
  mayShow: Run["mayShow"],
): Promise<Batch[]> {
  const byPath = new Map<string, Subject[]>(subjects.map(({ finding }) => [finding.path, []]));
  for (const subject of subjects) byPath.get(subject.finding.path)?.push(subject);

  const batches: Batch[] = [];
  for (const [path, group] of byPath) {
    const unchanged = { id: "", kind: "file" } as const;
    const after = run.files.get(path) && unchanged;
    const patch = group[0]?.patch ?? { path, before: unchanged, after, binary: false, hunks: [] };
    if (mayShow(path)) await learnSecrets(run.masker, patch, run.files);
    for (const part of mayShow(path) ? split(group, patch, run, room.cluster) : [{ ...listed(group), sections: [] }]) {
      const last = batches.at(-1);
      const fits =
        last &&
        last.findings.length + part.findings.length <= MAX_FINDINGS &&
        sizeOf(last) + sizeOf(part) <= room.cluster;
      if (!fits) batches.push(part);
      else
        batches[batches.length - 1] = {
          findings: [...last.findings, ...part.findings],
          sections: [...last.sections, ...part.sections],
        };
    }
  }
  return batches.map((batch) => withRestOfChange(batch, run, room.cluster));
}

/** Halves a file's findings until each half, with its code, fits one pass. */
function split(subjects: readonly Subject[], patch: Patch, run: Run, maxBytes: number): Batch[] {
  const file = run.files.get(patch.path);
  const windowOf = windowFinder(file);

  const sectionsFor = (group: readonly Subject[]): Section[] => {
    const windows = group.map(windowOf);
    const all = rowsOf(patch.hunks, file, windows);
    const isSmall =
      all.reduce((sum, { text }) => sum + text.length + 8, 0) <= Math.min(REST_OF_CHANGE_BYTES, maxBytes / 2);
    const inWindow = ({ line }: Row): boolean => windows.some(({ start, end }) => line >= start && line <= end + 1);
    const rows = isSmall || !file ? all : all.filter(inWindow);
    return sectionsOf(patch, rows, { file, masker: run.masker, maxBytes: maxBytes * 0.8 });
  };

  const halve = (group: readonly Subject[]): Batch[] => {
    const batch = group.length <= MAX_FINDINGS ? { ...listed(group), sections: sectionsFor(group) } : undefined;
    if (batch && sizeOf(batch) <= maxBytes) return [batch];

    const [first] = group;
    if (batch && first && group.length === 1) {
      const holding = batch.sections.findLast(({ start }) => start <= first.finding.start) ?? batch.sections[0];
      return [{ ...batch, sections: holding ? [holding] : [] }];
    }
    const sorted = group.toSorted((a, b) => a.finding.start - b.finding.start);
    return [sorted.slice(0, group.length >> 1), sorted.slice(group.length >> 1)].flatMap(halve);
  };
  return halve(subjects);
}

function windowFinder(file: HeadFile | undefined): (subject: Subject) => LineRange {
  if (!file) return ({ finding }) => finding;
  const modestAt = enclosingFinder(file.definitions.filter(({ start, end }) => end - start < MODEST_LINES));
  return ({ finding, adrift }) => {
    const margin = adrift ? MODEST_LINES : LINES_AROUND;
    const definition = modestAt(finding.start) ?? finding;
    return file.clamp({
      start: Math.min(definition.start, finding.start - margin),
      end: Math.max(definition.end, finding.end + margin),
    });
  };
}

function withRestOfChange(batch: Batch, { scoped, files, masker }: Run, maxBytes: number): Batch {
  const shown = new Set(batch.sections.map(({ path }) => path));
  const spare = Math.min(REST_OF_CHANGE_BYTES, maxBytes - sizeOf(batch));
  const others = scoped.readable.filter(({ path }) => !shown.has(path));
  const patchBytes = ({ path, hunks }: Patch): number =>
    hunks.flatMap(({ lines }) => lines).reduce((sum, line) => sum + Buffer.byteLength(line) + 8, path.length + 40);
  const rest = takeWithin(others, spare, patchBytes).flatMap((patch) => {
    const file = files.get(patch.path);
    return sectionsOf(patch, rowsOf(patch.hunks, file, []), { file, masker, maxBytes });
  });
  return { ...batch, sections: [...batch.sections, ...rest] };
}

function listed(group: readonly Subject[]): Pick<Batch, "findings"> {
  return { findings: group.map(({ finding }) => finding) };
}

function sizeOf({ findings, sections }: Batch): number {
  const claims = findings.reduce((sum, finding) => sum + Buffer.byteLength(claimOf(finding)), 0);
  return sections.reduce((sum, { bytes }) => sum + bytes, claims);
}
