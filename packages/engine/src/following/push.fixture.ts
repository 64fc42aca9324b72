import { anchorOf, SourceText } from "@demur/fingerprint";
import type { StoredFinding } from "@demur/marker";
import { MemoryRepository } from "../../tests/kit/index.js";
import { Diff } from "../change/diff.js";
import { HeadFiles } from "../change/head-files.js";

/** By path. A "|" ends a line, and "»" marks the lines that a finding cites. */
export type Sketch = Record<string, string>;

export interface Pushed {
  files: HeadFiles;
  push: Diff;
  /** From the merge base. */
  change: Diff;
}

/** The open blocker on the marked lines. */
export function findingIn(sketch: Sketch, fields: Partial<StoredFinding> = {}): StoredFinding {
  const [path = "", text = ""] = Object.entries(sketch).find(([, each]) => each.includes("»")) ?? [];
  const marked = text.split("|").flatMap((line, index) => (line.includes("»") ? [index + 1] : []));
  const file = new SourceText(path, textOf(text));
  const isCheck = (fields.source ?? "model") !== "model";
  const { verbatim, ...anchor } = anchorOf(file, { start: marked[0] ?? 1, end: marked.at(-1) ?? 1 }, isCheck);
  const identity = { fingerprint: "0".repeat(16), generation: 0, source: "model", message: "M" };
  return { ...identity, severity: "blocker", state: "open", ...anchor, fileHash: file.digest(verbatim), ...fields };
}

/** The merge base is empty unless `base` is given. */
export async function pushed(before: Sketch, after: Sketch, base: Sketch = {}): Promise<Pushed> {
  const repository = new MemoryRepository();
  const commit = (sketch: Sketch): string =>
    repository.commit([], Object.fromEntries(Object.entries(sketch).map(([path, text]) => [path, textOf(text)])));
  const files = new HeadFiles(repository, commit(after));
  await files.load(Object.keys(after));
  const diffFrom = async (sketch: Sketch): Promise<Diff> => {
    const patches = await repository.patch(await repository.compare(commit(sketch), files.head), 1e9);
    return new Diff(patches === "too-large" ? [] : patches, files);
  };
  return { files, change: await diffFrom(base), push: await diffFrom(before) };
}

function textOf(sketch: string): string {
  return `${sketch.replaceAll("»", "").replaceAll("|", "\n")}\n`;
}
