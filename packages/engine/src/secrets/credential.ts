/** Something in a text that grants access. `start` and `end` are offsets, the second one past its last character. */
export interface Credential {
  form: "token" | "private-key" | "url-password";
  /** What to call it, with its article: "a GitHub token". */
  name: string;
  start: number;
  end: number;
  /** The strings to hide wherever they turn up. None spans lines. */
  secrets: string[];
  /** False when it may be harmless. It is then masked, but blocks no merge. */
  certain: boolean;
}
