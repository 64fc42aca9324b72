import type { History, Marker } from "@demur/marker";
import { type FoundState, readState, type StoredState, writeState } from "./file.js";
import { lockState, type Unlock } from "./lock.js";

/** Credited with a dismissal when git knows no name for the user. */
export const UNNAMED_DISMISSER = "`demur dismiss`";

/** One review's use of a state file. */
export interface StateSession {
  history(): Promise<History>;
  /** Gives the path of the copy, if a damaged file was set aside. */
  save(marker: Marker): Promise<string | undefined>;
  close(): Promise<void>;
}

/**
 * The engine reads the history again after its last model call, to join what other runs saved meanwhile. Locking from
 * that read to the write loses nothing of theirs, and makes nobody wait for a model.
 */
export function openState(path: string): StateSession {
  let latest: StoredState | undefined;
  let unlock: Unlock | undefined;
  return {
    async history(): Promise<History> {
      if (latest) unlock ??= await lockState(path);
      latest = await readState(path);
      return historyOf(latest);
    },
    save: (marker) => writeState(path, withDismissals(marker, latest && lastGood(latest)?.marker)),
    close: async () => unlock?.(),
  };
}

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

/** On a pull request the thread says who dismissed and why, so the engine's marker does not. */
function withDismissals(marker: Marker, earlier: Marker | undefined): Marker {
  const dismissals = new Map(earlier?.findings.map(({ fingerprint, dismissal }) => [fingerprint, dismissal]));
  const findings = marker.findings.map((finding) => ({
    ...finding,
    dismissal: finding.state === "dismissed" ? dismissals.get(finding.fingerprint) : undefined,
  }));
  return { ...marker, findings };
}
