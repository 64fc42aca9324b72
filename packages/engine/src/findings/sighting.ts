import type { Anchor } from "@demur/fingerprint";
import type { StoredFinding } from "@demur/marker";
import type { LineRange } from "@demur/scope";

export const MODEL_SOURCE = "model";
export const CREDENTIAL_SOURCE = "credential";
export const SETTINGS_SOURCE = "settings";
export const OVERFLOW_SOURCE = "overflow";

/** What `verify` adds to a sighting, and a new finding keeps. */
type Verified = Pick<StoredFinding, "verification" | "settledBy" | "also" | "secondReading">;

/** A defect as one pass or check saw it in this run, before it is matched with what is already known. */
export interface Sighting
  extends Anchor,
    Verified,
    Pick<StoredFinding, "source" | "severity" | "message" | "suggestion"> {
  symbol: string;
  harm: string;
  sameAs?: string;
  /** A check's hash of what it matched. It is among `hashes`, so that later runs know it too. */
  identity?: string;
  /** Its quote matched no line, so its place is a guess. */
  approximate?: boolean;
  /** Why `verify` refuted it. */
  refuted?: string;
  /** Its pass left it out of a later round. */
  retracted?: boolean;
}

/** The lines that its message may name by number. A check's message names none. */
export function saidAtOf({ source, message, start, end }: Sighting): LineRange | undefined {
  return source === MODEL_SOURCE && /\p{N}/u.test(message) ? { start, end } : undefined;
}
