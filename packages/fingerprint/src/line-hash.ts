import { indentationMatters } from "./indentation.js";
import { extend, type Polynomial, windowHasher } from "./rolling-hash.js";

// A hash is its mode, 48 bits of digest in base64url, and its count of significant characters in base 36.
// Hashes are stored in pull requests, so nothing about them may ever change.
const FORMAT = /^([fi])([\w-]{8})([0-9a-z]{1,8})$/;
const HIGH: Polynomial = { base: 11_400_713, prime: 16_777_213 };
const LOW: Polynomial = { base: 6_949_403, prime: 16_777_199 };

/** Free-form text, or text whose indentation counts. */
type Mode = "f" | "i";

/** Running totals over the significant characters, up to the end of a line that has some. */
interface Prefix {
  line: number;
  length: number;
  high: number;
  low: number;
}

/** Counted from 1, both ends included. */
export interface Lines {
  start: number;
  end: number;
}

/** The hashes of one mode and length that are looked for, by their digests. */
interface Wanted {
  mode: Mode;
  length: number;
  high: ReturnType<typeof windowHasher>;
  low: ReturnType<typeof windowHasher>;
  hashes: Map<number, string>;
}

const NOTHING: Prefix = { line: 0, length: 0, high: 0, low: 0 };

/**
 * A short hash of some lines that ignores white space, blank lines and where lines break. Leading indentation counts in
 * files where it has meaning. It guards against accidents and is not cryptographic.
 */
export function hashLines(path: string, lines: readonly string[]): string {
  const mode = indentationMatters(path) ? "i" : "f";
  const { length, high, low } = prefixesOf(lines, mode).at(-1) ?? NOTHING;
  const digest = Buffer.alloc(6);
  digest.writeUIntBE(high, 0, 3);
  digest.writeUIntBE(low, 3, 3);
  return `${mode}${digest.toString("base64url")}${length.toString(36)}`;
}

/**
 * Indexes a file, to find every run of whole lines that has a given hash. Runs count from 1, come in order, may overlap,
 * and neither begin nor end with a blank line. A malformed hash, like that of blank lines, is found nowhere.
 */
export function lineFinder(lines: readonly string[]): (hash: string) => Lines[] {
  const indexes: Partial<Record<Mode, Prefix[]>> = {};
  return (hash) => hashFinder([hash])(lines, indexes).get(hash) ?? [];
}

/** The same for many hashes at once. A text is read once for each length among them, however many share it. */
export function hashFinder(
  hashes: Iterable<string>,
): (lines: readonly string[], indexes?: Partial<Record<Mode, Prefix[]>>) => Map<string, Lines[]> {
  const wanted = new Map<string, Wanted>();
  for (const hash of hashes) {
    const [, letter, digest, count = ""] = FORMAT.exec(hash) ?? [];
    const length = Number.parseInt(count, 36);
    if (digest === undefined || length === 0) continue;
    const [high, low] = [windowHasher(HIGH, length), windowHasher(LOW, length)];
    const group = wanted.get(`${letter}${count}`) ?? {
      mode: letter === "i" ? "i" : "f",
      length,
      high,
      low,
      hashes: new Map(),
    };
    group.hashes.set(Buffer.from(digest, "base64url").readUIntBE(0, 6), hash);
    wanted.set(`${letter}${count}`, group);
  }
  return (lines, indexes = {}) => {
    const found = new Map<string, Lines[]>();
    for (const group of wanted.values()) {
      const prefixes = indexes[group.mode] ?? prefixesOf(lines, group.mode);
      indexes[group.mode] = prefixes;
      addRuns(found, prefixes, group);
    }
    return found;
  };
}

function addRuns(found: Map<string, Lines[]>, prefixes: readonly Prefix[], wanted: Wanted): void {
  const { length, high, low, hashes } = wanted;
  let before = NOTHING;
  let first = 0;
  for (const through of prefixes) {
    while (through.length - before.length > length) before = prefixes[first++] ?? through;
    if (through.length - before.length !== length) continue;
    const hash = hashes.get(high(before.high, through.high) * 2 ** 24 + low(before.low, through.low));
    if (hash === undefined) continue;
    const runs = found.get(hash) ?? [];
    runs.push({ start: (prefixes[first] ?? through).line, end: through.line });
    found.set(hash, runs);
  }
}

function prefixesOf(lines: readonly string[], mode: Mode): Prefix[] {
  const prefixes: Prefix[] = [];
  let last = NOTHING;
  lines.forEach((line, index) => {
    const text = significant(line, mode);
    if (text === "") return;
    last = {
      line: index + 1,
      length: last.length + text.length,
      high: extend(HIGH, last.high, text),
      low: extend(LOW, last.low, text),
    };
    prefixes.push(last);
  });
  return prefixes;
}

/** What a hash takes in of each of a file's lines. */
export function significantLines(path: string, lines: readonly string[]): string[] {
  const mode = indentationMatters(path) ? "i" : "f";
  return lines.map((line) => significant(line, mode));
}

function significant(line: string, mode: Mode): string {
  const visible = line.replace(/\s+/g, "");
  return mode === "i" && visible !== "" ? line.slice(0, line.search(/[^ \t]/)) + visible : visible;
}
