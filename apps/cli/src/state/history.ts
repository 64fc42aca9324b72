import type { History } from "@demur/marker";
import type { FoundState, StoredState } from "./file.js";

/** Credited with a dismissal when git knows no name for the user. */
export const UNNAMED_DISMISSER = "`demur dismiss`";

export function historyOf(state: StoredState): History {
  const good = lastGood(state);
  const dismissed = good?.marker.findings.filter((finding) => finding.state === "dismissed") ?? [];
  return {
    reviews: [
      ...(good ? [{ body: good.text, tampered: false }] : []),
      // A file that exists once held something. Taking it for a first review would hide the loss.
      ...(state.kind === "damaged" ? [{ body: "", tampered: true }] : []),
    ],
    threads: [],
    dismissals: new Map(
      dismissed.map(({ fingerprint, dismissal }) => [fingerprint, dismissal?.by ?? UNNAMED_DISMISSER]),
    ),
  };
}

export function lastGood(state: StoredState): FoundState | undefined {
  return state.kind === "damaged" ? state.backup : state.kind === "found" ? state : undefined;
}
