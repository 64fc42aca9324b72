import type { Severity } from "@demur/marker";
import type { LineRange, Patch } from "@demur/scope";
import type { Credential } from "../secrets/credential.js";

export interface CheckedFile {
  patch: Patch;
  /** The whole file at the head. */
  text: string;
  /** Every line counts as added, whatever the patch's hunks. */
  allAdded?: boolean;
}

export interface CheckMatch extends LineRange {
  check: "conflict-marker" | "credential" | "settings" | "bidi" | "false-mark";
  path: string;
  severity: Severity;
  /** Part of the finding's fingerprint, so it holds no line number. It holds no secret either. */
  message: string;
  harm: string;
  /** A hash of what matched, where lines and message alone would not tell one match from another. */
  identity?: string;
}

/** Whether the patch adds any of these lines. */
export type AddsAny = (lines: LineRange) => boolean;

/** The credentials in a file, in order. */
export type CredentialScan = (text: string, path: string) => Promise<Credential[]>;
