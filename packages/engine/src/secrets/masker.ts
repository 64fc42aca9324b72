import { findCredentials } from "./find-credentials.js";
import { createStringSet, MIN_LENGTH, type Span } from "./string-set.js";
import { findUrlPasswords } from "./url-passwords.js";

const MASK = "[masked]";

export interface Masker {
  /** Remembers the credentials in `text`, so that they are masked wherever they turn up later. */
  learn(text: string): Promise<void>;
  /** Replaces every known secret with `[masked]`. Line breaks stay where they are. */
  mask(text: string): string;
}

/** `secrets` are our own keys. One too short to be a secret, such as "none" for a local server, is ignored. */
export function createMasker(secrets: readonly string[]): Masker {
  const known = createStringSet();
  for (const line of secrets.flatMap((secret) => secret.split(/[\r\n]/))) {
    if (line.trim().length >= MIN_LENGTH) for (const form of encodingsOf(line.trim())) known.add(form);
  }

  return {
    async learn(text) {
      for (const credential of await findCredentials(text)) {
        for (const secret of credential.secrets) known.add(secret);
      }
    },
    mask: (text) => cover(text, [...known.findIn(text), ...findUrlPasswords(text)]),
  };
}

/** The forms in which a server or a library may echo a key. */
function encodingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  // Inside a longer value, as in "user:key", base64 depends on the offset. Its edges depend on the neighbours.
  const embedded = [0, 1, 2].map((skip) => bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)));
  const base64 = [bytes, ...embedded].flatMap((part) => [part.toString("base64"), part.toString("base64url")]);
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(bytes.toString()), ...base64];
}

function cover(text: string, spans: Span[]): string {
  let masked = "";
  let covered = -1;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > covered) masked += text.slice(Math.max(covered, 0), start) + MASK;
    covered = Math.max(covered, end);
  }
  return masked + text.slice(Math.max(covered, 0));
}
