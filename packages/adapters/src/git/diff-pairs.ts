import type { Hunk } from "@demur/scope";
import { decodeText, encodingOf } from "./encoding.js";
import type { ObjectStore } from "./objects.js";

/** Two text blobs. An absent side counts as empty. */
export interface Pair {
  before?: string;
  after?: string;
}

const DIFF_FLAGS = ["-r", "-p", "-U3", "--text", "--no-renames", "--diff-algorithm=myers", "--indent-heuristic"];
/** Git searches a folder from its start for each entry that it imports, so folders stay small. */
const FOLDER_SIZE = 128;

/**
 * The hunks of each pair, by its index. The two sides become two trees whose entries are named by that index, so one
 * process compares them all, and no real name, mode or attribute is there to be quoted or obeyed.
 */
export async function diffPairs(
  store: ObjectStore,
  pairs: readonly Pair[],
  maxBytes: number,
): Promise<Map<number, Hunk[]> | "too-large"> {
  const ids = new Set(pairs.flatMap(({ before, after }) => [before, after]).filter((id) => id !== undefined));
  if (ids.size === 0) return new Map();
  const refs = `refs/pairs/${crypto.randomUUID()}`;
  const lengths = new Map<string | undefined, number>();
  await store.git.bytes(["fast-import", "--quiet", "--done", "--depth=0"], {
    input: importScript(store, [...ids], pairs, refs, lengths),
    settings: { "fastimport.unpackLimit": "0", "pack.compression": "1" },
  });
  // A diff is no smaller than what its files gain or lose, so git need not make one only to have it refused.
  const growth = pairs.map(({ before, after }) => Math.abs((lengths.get(after) ?? 0) - (lengths.get(before) ?? 0)));
  if (growth.reduce((sum, bytes) => sum + bytes, 0) > maxBytes) return "too-large";
  // Kept as bytes until it is known to fit: as lines, a diff takes several times the room, and all of it on the heap.
  const output: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of store.git.stream(["diff-tree", ...DIFF_FLAGS, `${refs}/before`, `${refs}/after`])) {
    bytes += chunk.length;
    if (bytes > maxBytes) return "too-large";
    output.push(chunk);
  }
  return hunksIn(output);
}

/** Notes in `lengths` how many bytes each blob has as UTF-8. */
async function* importScript(
  store: ObjectStore,
  ids: readonly string[],
  pairs: readonly Pair[],
  refs: string,
  lengths: Map<string | undefined, number>,
): AsyncGenerator<string> {
  // What is not plain UTF-8 is compared as a decoded copy, so that git counts the lines that a reader sees.
  const copies = new Map<string, string>();
  for await (const { id, bytes } of store.blobs(ids)) {
    const text = encodingOf(bytes) === "utf8" ? undefined : decodeText(bytes);
    lengths.set(id, Buffer.byteLength(text ?? bytes));
    if (text === undefined) continue;
    copies.set(id, `:${copies.size + 1}`);
    yield `blob\nmark ${copies.get(id)}\ndata ${lengths.get(id)}\n${text}\n`;
  }
  for (const side of ["before", "after"] as const) {
    const entries = pairs.map(({ [side]: id }, index) =>
      id ? `M 100644 ${copies.get(id) ?? id} ${Math.floor(index / FOLDER_SIZE)}/${index}\n` : "",
    );
    yield `commit ${refs}/${side}\ncommitter demur <> 0 +0000\ndata 0\n${entries.join("")}\n`;
  }
  yield "done\n";
}

function hunksIn(output: readonly Buffer[]): Map<number, Hunk[]> {
  const files = new Map<number, Hunk[]>();
  let hunks: Hunk[] = [];
  for (const line of linesIn(output)) {
    // Every line of content has a sign in front, so none can pass for a header.
    if (line.startsWith("diff ")) {
      hunks = [];
      files.set(Number(line.slice(line.lastIndexOf("/") + 1)), hunks);
    } else if (line.startsWith("@@")) {
      const [, before = "", after = ""] = line.split(" ", 3);
      hunks.push({ oldStart: startOf(before), newStart: startOf(after), lines: [] });
    } else if (!line.startsWith("\\")) {
      hunks.at(-1)?.lines.push(line);
    }
  }
  return files;
}

/** Git gives an empty side the line before the gap. */
function startOf(range: string): number {
  const [start, count] = range.slice(1).split(",");
  return Number(start) + (count === "0" ? 1 : 0);
}

function* linesIn(output: readonly Buffer[]): Generator<string> {
  let open: Buffer[] = [];
  for (const chunk of output) {
    const end = chunk.lastIndexOf("\n");
    if (end >= 0) {
      yield* Buffer.concat([...open, chunk.subarray(0, end)])
        .toString()
        .split("\n");
      open = [];
    }
    open.push(chunk.subarray(end + 1));
  }
}
