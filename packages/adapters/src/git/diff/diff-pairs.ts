import { decodeText } from "@demur/engine";
import type { Hunk } from "@demur/scope";
import { parsePatch } from "diff";
import type { ObjectStore } from "../objects/store.js";

/** A text blob. */
export interface TextBlob {
  id: string;
  /** It may open with a byte order mark, so git gets a decoded copy, and counts the lines that a reader sees. */
  marked: boolean;
}

/** An absent side counts as empty. */
export interface Pair {
  before?: TextBlob;
  after?: TextBlob;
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
  if (!pairs.some(({ before, after }) => before ?? after)) return new Map();
  const refs = `refs/pairs/${crypto.randomUUID()}`;
  await store.git.bytes(["fast-import", "--quiet", "--done", "--depth=0"], {
    input: importScript(store, pairs, refs),
    settings: { "fastimport.unpackLimit": "0", "pack.compression": "1" },
  });
  // Kept as bytes until it is known to fit: as lines, a diff takes several times the room, and all of it on the heap.
  const output: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of store.git.stream(["diff-tree", ...DIFF_FLAGS, `${refs}/before`, `${refs}/after`])) {
    bytes += chunk.length;
    if (bytes > maxBytes) return "too-large";
    output.push(chunk);
  }
  return hunksIn(Buffer.concat(output.splice(0)));
}

async function* importScript(store: ObjectStore, pairs: readonly Pair[], refs: string): AsyncGenerator<string> {
  const marked = pairs.flatMap(({ before, after }) => [before, after].flatMap((side) => (side?.marked ? side.id : [])));
  const copies = new Map<string, string>();
  for await (const { id, bytes } of store.blobs([...new Set(marked)])) {
    const text = decodeText(bytes);
    copies.set(id, `:${copies.size + 1}`);
    yield `blob\nmark ${copies.get(id)}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
  }
  for (const name of ["before", "after"] as const) {
    const entries = pairs.map(({ [name]: side }, index) =>
      side ? `M 100644 ${copies.get(side.id) ?? side.id} ${Math.floor(index / FOLDER_SIZE)}/${index}\n` : "",
    );
    yield `commit ${refs}/${name}\ncommitter demur <> 0 +0000\ndata 0\n${entries.join("")}\n`;
  }
  yield "done\n";
}

/** Reads one file at a time, since a single wide character doubles the room that its whole string takes. */
function hunksIn(output: Buffer): Map<number, Hunk[]> {
  const files = new Map<number, Hunk[]>();
  for (let start = 0, end = 0; start < output.length; start = end) {
    // Every line of content has a sign in front, so none can pass for a header.
    end = output.indexOf("\ndiff --git ", start) + 1 || output.length;
    const text = decodeText(output.subarray(start, end));
    const hunks = (parsePatch(text)[0]?.hunks ?? []).map(({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      lines: lines.filter((line) => !line.startsWith("\\")),
    }));
    files.set(Number(/\d+(?=\n)/.exec(text)?.[0]), hunks);
  }
  return files;
}
