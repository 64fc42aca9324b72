import { decodeMarker, decodeTag } from "./codec.js";
import type { Marker, Overflow, Spend, StoredFinding, Subject, Tag } from "./format.js";
import { moreSevere } from "./severity.js";

/** A review by a trusted identity, whether or not demur wrote it. */
export interface PastReview {
  body: string;
  /** Someone other than its author edited it. */
  tampered: boolean;
  /** It still asks for changes. No edit of its body can alter that. */
  requestsChanges?: boolean;
}

/** A thread that a trusted identity opened. */
export interface PastThread {
  /** Of its first comment. */
  body: string;
  tampered: boolean;
  /** The person who resolved it, if that person may dismiss findings. */
  dismissedBy?: string;
  /** That person's last reply. */
  reason?: string;
  url?: string;
}

/** Everything that earlier runs left behind, oldest first. */
export interface History {
  reviews: readonly PastReview[];
  threads: readonly PastThread[];
  /** Why it could not be told which threads are resolved, if it could not. */
  unreadable?: string;
  /** Dismissals made without a thread: who made each, by fingerprint. A reason is in the finding's `dismissal`. */
  dismissals?: ReadonlyMap<string, string>;
}

export interface Recalled {
  finding: StoredFinding;
  /** The commit that its lines refer to. */
  commit: string;
  /** Only its tag is left, as a marker had no room for it. It may have been fixed since. */
  pruned?: boolean;
  /** The newest thread opened since it last came back. */
  thread?: { url?: string };
  dismissedBy?: string;
  dismissalReason?: string;
  /** Whether its thread is resolved could not be read. */
  mayBeDismissed?: boolean;
}

export interface Memory {
  /** Of the newest review of ours. Only "usable" state may narrow a review. */
  state: "none" | "usable" | "unusable";
  /** Why the state is unusable. */
  damage?: string;
  /** The newest good marker. */
  marker?: Marker;
  findings: Recalled[];
  spend: Spend;
  /** The fewest blocking findings that were open since the last good marker, where only a count of them is left. */
  overflowedBlockers: number;
  /** Their fingerprints, where those are left too. */
  overflowedFingerprints?: string[];
}

interface Remains {
  marker?: Marker;
  overflows: Overflow[];
  /** Markers that someone else edited, newest first. */
  edited: Marker[];
  /** A review whose marker is damaged asks for changes. */
  blocked?: boolean;
  /** Of the newest review, if that is an overflow. It counted every blocker that earlier ones did. */
  newestOverflow?: Overflow;
  damage?: string;
}

type Tagged = PastThread & { tag: Tag };

/** Works out what earlier runs knew: from the newest marker, or else from the last good one and the comment tags. */
export function recall(history: History, subject: Subject): Memory {
  const { marker, overflows, edited, ...remains } = walkBack(history.reviews, subject);
  const threads = history.threads.flatMap((thread): Tagged[] => {
    const tag = decodeTag(thread.body);
    return tag && belongsTo(tag.subject, subject) ? [{ ...thread, tag }] : [];
  });
  const damage = remains.damage ?? (!marker && threads.length > 0 ? "its marker is missing" : undefined);
  const intact = threads.filter((thread) => !thread.tampered);

  const known = new Map((marker ? findingsIn(marker) : []).map((each) => [each.finding.fingerprint, each]));
  const unrecorded = damage ? threads.filter(({ tag }) => !known.has(tag.finding.fingerprint)) : [];
  for (const thread of intact) absorb(known, thread, damage !== undefined, marker?.pruned === true);
  // With the marker gone, even edited state is worth having, as long as it can only add to what is open.
  const hearsay = edited.flatMap(findingsIn);
  const saidOpen = hearsay.filter(({ finding }) => finding.state === "open");
  for (const each of [...saidOpen, ...unrecorded.map(({ tag }) => fromTag(tag))]) {
    const { fingerprint, severity } = each.finding;
    const kept = known.get(fingerprint) ?? each;
    const finding = { ...kept.finding, severity: moreSevere(severity, kept.finding.severity) };
    known.set(fingerprint, { ...kept, finding });
  }
  for (const [fingerprint, person] of history.dismissals ?? []) {
    const recalled = known.get(fingerprint);
    if (recalled) Object.assign(recalled, { dismissedBy: person, dismissalReason: recalled.finding.dismissal?.reason });
  }
  if (history.unreadable !== undefined) {
    for (const each of known.values()) each.mayBeDismissed = true;
    // A host that cannot say who resolved may not say who edited either. Hearsay may bound a dismissal, never widen it.
    for (const { fingerprint, accepted } of hearsay.map(({ finding }) => finding)) {
      const each = known.get(fingerprint);
      if (!accepted || each?.finding.state !== "open") continue;
      const blocked = accepted.blocked && each.finding.severity === "blocker";
      each.finding = { accepted: { ...accepted, blocked }, ...each.finding };
    }
  }

  const spend = overflows[0]?.spend ?? marker?.spend ?? { totalUsd: 0, passes: [] };
  const totals = [spend, ...edited.map((each) => each.spend), ...intact.map(({ tag }) => tag)];
  const counts: { blockers?: number }[] = [...overflows, ...unrecorded.map(({ tag }) => tag)];
  return {
    state: damage ? "unusable" : marker ? "usable" : "none",
    damage,
    marker,
    findings: [...known.values()],
    spend: { ...spend, totalUsd: totals.reduce((most, { totalUsd }) => Math.max(most, totalUsd), 0) },
    overflowedBlockers: counts.reduce((most, { blockers = 0 }) => Math.max(most, blockers), remains.blocked ? 1 : 0),
    overflowedFingerprints: remains.newestOverflow?.fingerprints,
  };
}

/** From the newest review back to the first good marker, so that older ones are never inflated. */
function walkBack(reviews: readonly PastReview[], subject: Subject): Remains {
  const remains: Remains = { overflows: [], edited: [] };
  for (const review of reviews.toReversed()) {
    const decoded = decodeMarker(review.body);
    // Its blocker may have no tag that says so: the comment was refused or deleted, or dates from when it was a warning.
    if (review.tampered || decoded.kind === "malformed") remains.blocked ||= review.requestsChanges;
    if (review.tampered) {
      remains.damage ??= "it was changed after it was written";
      if (decoded.kind === "found" && belongsTo(decoded.marker.subject, subject)) remains.edited.push(decoded.marker);
      continue;
    }
    if (decoded.kind === "malformed") remains.damage ??= decoded.detail;
    if (decoded.kind === "overflow" && belongsTo(decoded.overflow.subject, subject)) {
      if (!remains.damage) remains.newestOverflow = decoded.overflow;
      remains.damage ??= "it had more findings than a marker can hold";
      remains.overflows.push(decoded.overflow);
    }
    if (decoded.kind === "found" && belongsTo(decoded.marker.subject, subject)) {
      if (!sameSubject(decoded.marker.subject, subject)) remains.damage ??= "it names the repository differently";
      return { ...remains, marker: decoded.marker };
    }
  }
  return remains;
}

function absorb(
  known: Map<string, Recalled>,
  { tag, url, dismissedBy, reason }: Tagged,
  damaged: boolean,
  markerPruned: boolean,
): void {
  const { fingerprint, generation, severity } = tag.finding;
  const earlier = known.get(fingerprint);
  if (earlier && earlier.finding.generation > generation) return;

  const isNews = !earlier || earlier.finding.generation < generation;
  const base = isNews
    ? { ...fromTag(tag), pruned: !damaged && markerPruned && (earlier?.pruned ?? !earlier) }
    : earlier;
  const { hashes } = base.finding;
  const finding = {
    ...base.finding,
    severity: moreSevere(severity, earlier?.finding.severity ?? severity),
    harm: base.finding.harm ?? tag.finding.harm,
    secondReading: base.finding.secondReading ?? tag.finding.secondReading,
    // A thread that replaced a deleted one can know the lines in a later form than the last good marker does.
    hashes: damaged ? [...hashes, ...tag.finding.hashes.filter((hash) => !hashes.includes(hash))] : hashes,
  };
  known.set(fingerprint, { ...base, finding, thread: { url }, dismissedBy, dismissalReason: dismissedBy && reason });
}

function findingsIn({ findings, head }: Marker): Recalled[] {
  return findings.map((finding) => ({ finding, commit: finding.at ?? head }));
}

function fromTag(tag: Tag): Recalled {
  return { finding: { ...tag.finding, state: "open" }, commit: tag.finding.at ?? tag.head };
}

function sameSubject(a: Subject, b: Subject): boolean {
  if (a.pull !== b.pull) return false;
  return a.id && b.id ? a.id === b.id : a.repository.toLowerCase() === b.repository.toLowerCase();
}

/**
 * Whether a marker or tag is this pull request's. One with no id, under another name, may date from before a rename: its
 * findings are kept, though it narrows no review.
 */
export function belongsTo(stored: Subject, subject: Subject): boolean {
  return sameSubject(stored, subject) || (stored.pull === subject.pull && !stored.id && subject.id !== undefined);
}
