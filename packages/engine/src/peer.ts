// A peer is another run that judged the very same change while this one was reading. What either finished is finished.
import { isDeepStrictEqual } from "node:util";
import type { Marker, Memory } from "@demur/marker";
import { owedMatcher } from "./change/scoped-change.js";
import type { Ruling } from "./findings/reconcile.js";
import type { Tracked } from "./findings/track.js";

const JUDGED = ["head", "base", "mergeBase", "baseRef", "settings"] as const;
type Judged = Pick<Marker, (typeof JUDGED)[number]>;

/** The peer's marker, if there was one between the two readings. */
export function peerOf(before: Memory, { state, marker }: Memory, ours: Judged): Marker | undefined {
  if (state !== "usable" || !marker || isDeepStrictEqual(marker, before.marker)) return undefined;
  return judgesTheSame(marker, ours) ? marker : undefined;
}

function judgesTheSame(a: Judged, b: Judged): boolean {
  return JUDGED.every((key) => a[key] === b[key]);
}

/** Those of the files that this run left unread which the peer read or waived, and did not just inherit as read. */
export function coveredByPeer(unread: Iterable<string>, before: Memory, peer: Marker | undefined): Set<string> {
  if (!peer) return new Set();
  const earlier = before.state === "usable" && before.marker && judgesTheSame(before.marker, peer) && before.marker;
  const [wasOwed, isOwed] = [owedMatcher(earlier || { owed: "all" }), owedMatcher(peer)];
  return new Set([...unread].filter((path) => wasOwed(path) && !isOwed(path)));
}

/** The peer's fixes, where this run has no answer of its own. Where the two disagree, the finding stays open. */
export function peerRulings(
  earlier: readonly Tracked[],
  own: ReadonlyMap<string, Ruling>,
  peer: Marker | undefined,
): [string, Ruling][] {
  const theirs = new Map(peer?.findings.map((finding) => [finding.fingerprint, finding]));
  return earlier.flatMap(({ finding: { fingerprint, generation } }): [string, Ruling][] => {
    const other = theirs.get(fingerprint);
    const isAnswered = (own.get(fingerprint)?.status ?? "undecided") !== "undecided";
    if (isAnswered || other?.state !== "fixed" || other.generation !== generation) return [];
    return [[fingerprint, { status: "fixed", reason: { kind: "fixed-by-peer" }, fixedBy: other.fixedBy }]];
  });
}
