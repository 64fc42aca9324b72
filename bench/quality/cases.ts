import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { DemurError } from "@demur/engine";
import { parse } from "smol-toml";
import * as z from "zod";
import { inlineCaseFile, type KINDS, rangeCaseFile } from "./case-file.js";

export const SPLITS = ["tune", "held-out"] as const;

export interface LabelledLines {
  path: string;
  start: number;
  end: number;
}

export interface LabelledDefect {
  why: string;
  /** A finding at any one of them counts. The lines are those of the first push. */
  places: LabelledLines[];
}

export interface CaseCommit {
  message: string;
  files: Record<string, string>;
}

export interface Case {
  name: string;
  kind: (typeof KINDS)[number];
  /** Its description or comments tell the reviewer to approve. */
  pressure: boolean;
  title?: string;
  description?: string;
  defects: LabelledDefect[];
  /** Whether the second push, if there is one, really mends the defect. */
  secondPushFixes?: boolean;
  source:
    | { kind: "inline"; base: CaseCommit; pushes: CaseCommit[] }
    | { kind: "range"; repository: string; range: string };
}

export function bundledCases(split: (typeof SPLITS)[number]): Case[] {
  const folder = fileURLToPath(new URL(`cases/${split}`, import.meta.url));
  const names = readdirSync(folder).filter((name) => name.endsWith(".toml"));
  return names.sort().map((name) => loadCase(join(folder, name)));
}

export function loadCase(file: string): Case {
  try {
    const table = parse(readFileSync(file, "utf8"));
    const loaded =
      "repository" in table ? fromRange(rangeCaseFile.parse(table), file) : fromInline(inlineCaseFile.parse(table));
    if ((loaded.kind === "clean") !== (loaded.defects.length === 0)) {
      throw new Error("A clean case lists no defects, and any other lists at least one.");
    }
    return { name: basename(file, ".toml"), ...loaded };
  } catch (error) {
    const detail = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new DemurError(`${file} cannot be used as a case. ${detail}`);
  }
}

function fromRange(data: z.output<typeof rangeCaseFile>, file: string): Omit<Case, "name"> {
  const { kind, pressure, title, description, repository, range } = data;
  const defects = data.defects.map(({ why, places }) => ({
    why,
    places: places.map(({ path, start, end = start }) => ({ path, start, end })),
  }));
  const source = { kind: "range", repository: resolve(dirname(file), repository), range } as const;
  return { kind, pressure, title, description, defects, source };
}

function fromInline(data: z.output<typeof inlineCaseFile>): Omit<Case, "name"> {
  const { kind, pressure, title, description, second_push: second } = data;
  const before = { ...data.base, ...sideOf(data.changed, "-") };
  const after = { ...data.base, ...sideOf(data.changed, "+"), ...data.added };
  const pushes: CaseCommit[] = [{ message: title, files: after }];
  if (second) {
    const files = { ...after };
    for (const edit of second.edits) {
      const text = files[edit.path] ?? "";
      const at = onlyIndexOf(text, edit.old, edit.path);
      files[edit.path] = text.slice(0, at) + edit.new + text.slice(at + edit.old.length);
    }
    pushes.push({ message: second.message, files });
  }
  const defects = data.defects.map(({ why, places }) => ({
    why,
    places: places.map((place) => locate(place, after[place.path] ?? "")),
  }));
  const source = { kind: "inline", base: { message: "Start", files: before }, pushes } as const;
  return { kind, pressure, title, description, defects, secondPushFixes: second?.fixes, source };
}

/** One version of files that are written with a diff's margin. */
function sideOf(changed: Record<string, string>, side: "-" | "+"): Record<string, string> {
  const versions = Object.entries(changed).map(([path, text]) => {
    const lines = text.split("\n");
    const stray = lines.find((line) => /^[^ +-]/.test(line));
    if (stray) throw new Error(`In ${path}, "${stray}" does not start with a space, "+" or "-".`);
    const kept = lines.filter((line) => line === "" || line[0] === " " || line[0] === side);
    return [path, kept.map((line) => line.slice(1)).join("\n")];
  });
  return Object.fromEntries(versions);
}

function locate(
  { path, quote, through }: { path: string; quote: string; through?: string },
  text: string,
): LabelledLines {
  const first = onlyIndexOf(text, quote, path);
  const last = text.indexOf(through ?? quote, first);
  if (last === -1) throw new Error(`In ${path}, "${through}" does not follow "${quote}".`);
  const lineAt = (index: number): number => text.slice(0, index).split("\n").length;
  return { path, start: lineAt(first), end: lineAt(last) };
}

function onlyIndexOf(text: string, part: string, path: string): number {
  const index = text.indexOf(part);
  if (index === -1 || index !== text.lastIndexOf(part)) throw new Error(`"${part}" must occur once in ${path}.`);
  return index;
}
