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
export function lineFinder(lines: readonly string[]): (hash: string) => { start: number; end: number }[] {
  const indexes: Partial<Record<Mode, Prefix[]>> = {};
  return (hash) => {
    const [, letter, digest, count] = FORMAT.exec(hash) ?? [];
    if (digest === undefined || count === undefined || Number.parseInt(count, 36) === 0) return [];
    const mode = letter === "i" ? "i" : "f";
    const bytes = Buffer.from(digest, "base64url");
    indexes[mode] ??= prefixesOf(lines, mode);
    return findRuns(indexes[mode], {
      length: Number.parseInt(count, 36),
      high: bytes.readUIntBE(0, 3),
      low: bytes.readUIntBE(3, 3),
    });
  };
}

function findRuns(prefixes: readonly Prefix[], wanted: Omit<Prefix, "line">): { start: number; end: number }[] {
  const high = windowHasher(HIGH, wanted.length);
  const low = windowHasher(LOW, wanted.length);
  const runs: { start: number; end: number }[] = [];
  let before = NOTHING;
  let first = 0;
  for (const through of prefixes) {
    while (through.length - before.length > wanted.length) before = prefixes[first++] ?? through;
    if (through.length - before.length !== wanted.length) continue;
    if (high(before.high, through.high) === wanted.high && low(before.low, through.low) === wanted.low) {
      runs.push({ start: (prefixes[first] ?? through).line, end: through.line });
    }
  }
  return runs;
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

function significant(line: string, mode: Mode): string {
  const visible = line.replace(/\s+/g, "");
  return mode === "i" && visible !== "" ? line.slice(0, line.search(/[^ \t]/)) + visible : visible;
}
