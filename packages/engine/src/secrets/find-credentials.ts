import type { Credential } from "./credential.js";
import { findPrivateKeys } from "./private-keys.js";
import { findTokens } from "./tokens.js";
import { findUrlPasswords } from "./url-passwords.js";

/** Every credential in `text`, in order. Placeholders and vendors' documented examples are left out. */
export async function findCredentials(text: string): Promise<Credential[]> {
  const tokens = await findTokens(text);
  const starts = new Set(tokens.map(({ start }) => start));
  const passwords = findUrlPasswords(text).filter(({ start }) => !starts.has(start));
  return [...tokens, ...passwords, ...findPrivateKeys(text)].sort((a, b) => a.start - b.start);
}
