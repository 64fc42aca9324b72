import { createHash } from "node:crypto";
import type { Credential } from "./credential.js";
import { findCredentials } from "./find-credentials.js";
import { createStringSet, type MatchSpan, MIN_LENGTH } from "./string-set.js";
import { findUrlPasswords } from "./url-passwords.js";
import { readsAsWords } from "./words.js";

const MASK = "[masked]";

export const STAND_IN = /\[masked:[\da-f]{12}\]/g;

/** Takes a value's place inside a run, and differs from value to value. `mask` shows it as any other secret. */
export function standInFor(value: string): string {
  return `[masked:${createHash("sha256").update(value).digest("hex").slice(0, 12)}]`;
}

export interface Masker {
  /** Finds the credentials in `text`, whose tokens and keys are then masked wherever they turn up. */
  learn(text: string): Promise<Credential[]>;
  /** Remembers secrets that have no telltale shape. */
  hide(secrets: readonly string[]): void;
  /** Replaces every known secret with `[masked]`. Line breaks stay where they are. */
  mask(text: string): string;
}

/** `secrets` are our own keys. One too short to be a secret, such as "none" for a local server, is ignored. */
export function createMasker(secrets: readonly string[]): Masker {
  const known = createStringSet();
  const wordlike = createStringSet();
  // The credential check asks about the same texts.
  const scanned = new Map<string, Credential[]>();
  for (const line of secrets.flatMap((secret) => secret.split(/[\r\n]/))) {
    if (line.trim().length >= MIN_LENGTH) for (const form of encodingsOf(line.trim())) known.add(form);
  }

  function hide(found: readonly string[]): void {
    for (const secret of found) (readsAsWords(secret) ? wordlike : known).add(secret);
  }

  async function learn(text: string): Promise<Credential[]> {
    const credentials = scanned.get(text) ?? (await findCredentials(text));
    scanned.set(text, credentials);
    hide(credentials.flatMap(({ secrets }) => secrets));
    return credentials;
  }

  return {
    learn,
    hide,
    mask: (text) =>
      cover(text, [
        ...known.findIn(text),
        // Inside a longer name the credential check would not report it, so the name would be hidden in silence.
        ...wordlike.findIn(text).filter((span) => standsAlone(text, span)),
        ...findUrlPasswords(text),
        ...standInsIn(text),
      ]),
  };
}

function standInsIn(text: string): MatchSpan[] {
  if (!text.includes("[masked:")) return [];
  return Array.from(text.matchAll(STAND_IN), ({ 0: standIn, index }) => ({
    start: index,
    end: index + standIn.length,
  }));
}

function standsAlone(text: string, { start, end }: MatchSpan): boolean {
  const before = text.slice(Math.max(0, start - 3), start);
  return /(?:^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2})$/.test(before) && !/\w/.test(text.charAt(end));
}

/** The forms in which a server or a library may echo a key. */
function encodingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  // Inside a longer value, as in "user:key", base64 depends on the offset. Its edges depend on the neighbours.
  const embedded = [0, 1, 2].map((skip) => bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)));
  const base64 = [bytes, ...embedded].flatMap((part) => [part.toString("base64"), part.toString("base64url")]);
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(bytes.toString()), ...base64];
}

function cover(text: string, spans: MatchSpan[]): string {
  let masked = "";
  let covered = -1;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > covered) masked += text.slice(Math.max(covered, 0), start) + MASK;
    covered = Math.max(covered, end);
  }
  return masked + text.slice(Math.max(covered, 0));
}

/** Masks the credentials in `text` there alone, so that whoever wrote it cannot choose what is masked in the code. */
export async function maskedAlone(text: string): Promise<string> {
  const masker = createMasker([]);
  await masker.learn(text);
  return masker.mask(text);
}
