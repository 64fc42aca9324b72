import type { Credential } from "./credential.js";
import { isMonotonous } from "./placeholders.js";
import { randomRunsOf } from "./words.js";

const HEADER = /-----BEGIN (?:[A-Z\d]{2,12} )?PRIVATE KEY(?: BLOCK)?-----/g;

/** Room for the largest keys in use, indented or quoted line by line. */
const MAX_BODY = 32_768;
/** What may stand between two lines of a key: indentation, quotes, a comment sign, or the armour's own headers. */
const MAX_GAP = 160;
/** Every line of a key but its last is at least this long. Words of the code around it seldom are. */
const FULL_LINE = 40;
/** The shortest key, Ed25519's, has 64 characters. */
const MIN_KEY = 60;

/**
 * Keys in PEM, OpenSSH or PGP armour, also inside a string or a comment. secretlint's rule is not used, as it passes
 * over P-256, Ed25519 and PGP keys, and any that is quoted line by line.
 */
export function findPrivateKeys(text: string): Credential[] {
  const keys: Credential[] = [];
  for (const { 0: header, index: start } of text.matchAll(HEADER)) {
    const from = start + header.length;
    const rest = text.slice(from, from + MAX_BODY);
    const dashes = rest.indexOf("-----");
    const body = dashes < 0 ? rest : rest.slice(0, dashes);
    const { lines, length } = keyLinesIn(body);
    const key = lines.join("");
    if (key.length < MIN_KEY || isMonotonous(key)) continue;

    const closed = rest.startsWith("-----END", dashes) && body.length - length <= MAX_GAP;
    const abridged = /\.\.\.|…|EXAMPLE/.test(closed ? body : body.slice(0, length + 10));
    const encrypted = header.includes("ENCRYPTED") || body.slice(0, MAX_GAP).includes("ENCRYPTED");
    const end = from + (closed ? body.length + "-----END".length : length);
    keys.push({
      form: "private-key",
      name: "a private key",
      start,
      end,
      secrets: lines.flatMap(randomRunsOf),
      certain: !abridged && !encrypted,
    });
  }
  return keys;
}

/** The lines of base64 with which `body` begins, and how much of it they take up. */
function keyLinesIn(body: string): { lines: string[]; length: number } {
  const lines: string[] = [];
  let length = 0;
  let lastIsFull = false;
  for (const { 1: run, index } of body.matchAll(/\\[nrt]|([A-Za-z\d+/]{4,}={0,2})/g)) {
    if (index - length > MAX_GAP) break;
    if (!run) continue;
    const full = run.length >= FULL_LINE;
    if (full || (lastIsFull && !/^[A-Z]?[a-z]+$/.test(run))) {
      lines.push(run);
      length = index + run.length;
      lastIsFull = full;
    }
  }
  return { lines, length };
}
