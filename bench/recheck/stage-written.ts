import { DemurError } from "@demur/engine";
import { MemoryRepository } from "../../packages/engine/tests/kit/index.js";
import type { WrittenCommit, WrittenProject } from "./case-file.js";
import type { GivenFinding, TrialStage } from "./trial.js";

const TODAY = "2026-01-15T00:00:00Z";

export function stageWritten(project: WrittenProject, push: WrittenCommit): TrialStage {
  const { title, description } = project;
  const atBase = new Map(Object.entries(project.base));
  const atFirst = applied(project.first, atBase);
  const atSecond = applied(push, atFirst);
  const secondChanges = changesBetween(atFirst, atSecond);

  const repository = new MemoryRepository();
  const base = repository.commit([], project.base);
  const first = repository.commit([base], changesBetween(atBase, atFirst));
  const second = repository.commit([first], secondChanges);

  const findings = Object.entries(project.findings).map(([name, { quote, lines, ...rest }]): GivenFinding => {
    // A finding about a file that the first push deletes can only quote the base.
    const text = atFirst.get(rest.path) ?? atBase.get(rest.path) ?? "";
    const start = text.slice(0, indexOfOnly(quote, text, rest.path)).split("\n").length;
    return { ...rest, name, start, end: start + lines - 1, quote: text.split("\n")[start - 1] ?? quote };
  });
  const [today, touched] = [new Date(TODAY), Object.keys(secondChanges)];
  return { repository, base, first, second, title, description, today, findings, touched, close: async () => {} };
}

function applied(commit: WrittenCommit, before: ReadonlyMap<string, string>): Map<string, string> {
  const files = new Map(before);
  for (const path of commit.delete) {
    if (!files.delete(path)) throw new DemurError(`There is no ${path} to delete.`);
  }
  for (const [path, text] of Object.entries(commit.add)) {
    if (files.has(path)) throw new DemurError(`${path} cannot be added, as it is there already.`);
    files.set(path, text);
  }
  for (const [path, old, replacement] of commit.edits) {
    const text = files.get(path) ?? "";
    const at = indexOfOnly(old, text, path);
    files.set(path, text.slice(0, at) + replacement + text.slice(at + old.length));
  }
  return files;
}

function changesBetween(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
): Record<string, string | null> {
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  return Object.fromEntries(changed.map((path) => [path, after.get(path) ?? null]));
}

function indexOfOnly(part: string, text: string, path: string): number {
  const index = text.indexOf(part);
  if (index === -1 || index !== text.lastIndexOf(part)) {
    throw new DemurError(`${path} must hold ${JSON.stringify(part)} once.`);
  }
  return index;
}
