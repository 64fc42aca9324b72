import { hashLines } from "@demur/fingerprint";

/** Something in a text that grants access. `start` and `end` are offsets, the second one past its last character. */
export interface Credential {
  form: "token" | "private-key" | "url-password" | "env-value";
  /** What to call it, with its article: "a GitHub token". */
  name: string;
  start: number;
  end: number;
  /** The strings to hide wherever they turn up. None spans lines. */
  secrets: string[];
  /** False when it may be harmless. It is then masked, but blocks no merge. */
  certain: boolean;
}

/** Tells one secret from another, in a form that is stored with its finding. */
export function identityOf(secret: string): string {
  return hashLines("", secret.split("\n"));
}
