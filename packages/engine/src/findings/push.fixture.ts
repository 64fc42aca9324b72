import type { StoredFinding } from "@demur/marker";
import { MemoryRepository } from "../../tests/kit/index.js";
import { HeadFile, HeadFiles } from "../change/head-files.js";
import { anchorOf } from "./anchor.js";
import { Trail } from "./trail.js";

/** By path. A "|" ends a line, and "»" marks the lines that a finding cites. */
export type Sketch = Record<string, string>;

export interface Pushed {
  files: HeadFiles;
  trail: Trail;
  /** From the merge base. */
  change: Trail;
}

export function fileOf(sketch: string, path = "a.ts"): HeadFile {
  return new HeadFile(path, textOf(sketch));
}

/** The open blocker on the marked lines. */
export function findingIn(sketch: Sketch, fields: Partial<StoredFinding> = {}): StoredFinding {
  const [path = "", text = ""] = Object.entries(sketch).find(([, each]) => each.includes("»")) ?? [];
  const marked = text.split("|").flatMap((line, index) => (line.includes("»") ? [index + 1] : []));
  const anchor = anchorOf(fileOf(text, path), { start: marked[0] ?? 1, end: marked.at(-1) ?? 1 });
  const identity = { fingerprint: "0".repeat(16), generation: 0, source: "model", message: "M" };
  return { ...identity, severity: "blocker", state: "open", ...anchor, ...fields };
}

/** With `lost`, the commit before cannot be read. The merge base is empty unless `base` is given. */
export async function pushed(
  before: Sketch,
  after: Sketch,
  { base = {}, lost = false }: { base?: Sketch; lost?: boolean } = {},
): Promise<Pushed> {
  const repository = new MemoryRepository();
  const commit = (sketch: Sketch): string =>
    repository.commit([], Object.fromEntries(Object.entries(sketch).map(([path, text]) => [path, textOf(text)])));
  const files = new HeadFiles(repository, commit(after));
  await files.load(Object.keys(after));
  const trailFrom = async (sketch: Sketch, historyLost: boolean): Promise<Trail> => {
    const patches = await repository.patch(await repository.compare(commit(sketch), files.head), 1e9);
    return new Trail(patches === "too-large" ? [] : patches, files, historyLost);
  };
  const change = await trailFrom(base, true);
  return { files, change, trail: lost ? change : await trailFrom(before, false) };
}

function textOf(sketch: string): string {
  return `${sketch.replaceAll("»", "").replaceAll("|", "\n")}\n`;
}
