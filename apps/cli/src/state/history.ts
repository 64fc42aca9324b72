import { encodeMarker, type History } from "@demur/marker";
import type { StoredState } from "./file.js";

/** Credited with a dismissal when git knows no name for the user. */
export const UNNAMED_DISMISSER = "`demur dismiss`";

export function historyOf({ marker, damage }: StoredState): History {
  const dismissed = marker?.findings.filter(({ state, dismissal }) => state === "dismissed" || dismissal) ?? [];
  return {
    reviews: [
      ...(marker ? [{ body: encodeMarker(marker), tampered: false }] : []),
      // A file that exists once held something. Taking it for a first review would hide the loss.
      ...(damage ? [{ body: "", tampered: true }] : []),
    ],
    threads: [],
    dismissals: new Map(
      dismissed.map(({ fingerprint, dismissal }) => [fingerprint, dismissal?.by ?? UNNAMED_DISMISSER]),
    ),
  };
}
