import { createHash } from "node:crypto";

const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** The same random-looking text for the same arguments, so that no test has to commit something like a credential. */
export function noise(length: number, seed = "", alphabet = ALPHANUMERIC): string {
  const bytes = createHash("shake256", { outputLength: length }).update(`${seed}:${length}`).digest();
  return Array.from(bytes, (byte) => alphabet.charAt(byte % alphabet.length)).join("");
}

export function githubToken(seed = ""): string {
  return `ghp_${noise(36, seed)}`;
}

export function armoured(label: string, lines: readonly string[]): string {
  return [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`].join("\n");
}
