import { isDeepStrictEqual } from "node:util";
import { fingerprint } from "@demur/fingerprint";
import { moreSevere, type OtherPlace, type Recalled, type StoredFinding } from "@demur/marker";
import { overlaps } from "@demur/scope";
import type { BlockingRule } from "../findings/blocking.js";
import type { Reconciled } from "../findings/reconcile.js";
import { standingIn, withStanding } from "../findings/standing.js";
import type { Finding, Review } from "../result.js";

/** A finding of either run. `told` is what our run has to say of it, as far as that still holds. */
export interface Joined extends Omit<Reconciled, "sightings"> {
  told?: Partial<Finding>;
}

interface JoinRules {
  blocks: BlockingRule;
  /** The other run judged the very same change. Only then is a fix that it found believed. */
  isPeer: boolean;
  /** By fingerprint, the findings as they stood before either run. */
  before: ReadonlyMap<string, StoredFinding>;
}

/** Our findings, then those that only the other run knows. */
export function joinFindings({ marker, findings }: Review, theirs: readonly Recalled[], rules: JoinRules): Joined[] {
  const { head } = marker;
  const shown = new Map(findings.map((finding) => [finding.fingerprint, finding]));
  const unclaimed = new Map(theirs.map((each) => [each.finding.fingerprint, each]));
  const taken = new Set([...shown.keys(), ...unclaimed.keys()]);
  const apart = (own: Joined): Joined => {
    const { path, message, saidAt, surroundings } = own.stored;
    const idOf = (ordinal: number): string =>
      fingerprint({ path, message, saidAt, symbol: surroundings?.symbol ?? "", ordinal });
    let ordinal = 0;
    while (taken.has(idOf(ordinal))) ordinal++;
    taken.add(idOf(ordinal));
    const stored = { ...own.stored, fingerprint: idOf(ordinal), generation: 0 };
    return { ...own, stored, status: "new", was: undefined, thread: undefined };
  };

  const ours = marker.findings.flatMap((stored): Joined[] => {
    const own = asJoined(stored, shown.get(stored.fingerprint) as Finding);
    const other = unclaimed.get(stored.fingerprint);
    if (!other || other.finding.generation < stored.generation) {
      unclaimed.delete(stored.fingerprint);
      return [own];
    }
    // Each run may have given one fingerprint to another place, and a dismissal does not cover what only we made block.
    const isElsewhere = own.was === undefined && !isSamePlace(stored, other, head);
    const hasOutgrown =
      other.dismissedBy && stored.state === "open" && rules.blocks(stored) && !rules.blocks(other.finding);
    // Each may also have joined other places to it. A dismissal covers none of ours, and theirs may be another commit's.
    const [onlyOurs, onlyTheirs] = [placesBeyond(stored, other.finding), placesBeyond(other.finding, stored)];
    const isWider =
      own.was === undefined &&
      ((other.dismissedBy && onlyOurs.length > 0) || (other.commit !== head && onlyTheirs.length > 0));
    if (isElsewhere || hasOutgrown || isWider) return [apart(own)];

    unclaimed.delete(stored.fingerprint);
    const say = (finding: StoredFinding, mayClear: boolean): number =>
      isSameAs(finding, rules.before.get(stored.fingerprint)) ? 0 : sayOf(finding, head, mayClear);
    const isTheirs =
      other.finding.generation > stored.generation ||
      (other.commit === head && say(other.finding, rules.isPeer) > say(stored, true));
    const chosen = isTheirs ? { ...adopted(other, head), was: own.was ?? "open" } : own;
    const severity = moreSevere(stored.severity, other.finding.severity);
    const whole = own.was === undefined ? withPlaces(chosen, isTheirs ? onlyOurs : onlyTheirs) : chosen;
    return [afterThread({ ...whole, stored: { ...whole.stored, severity } }, other)];
  });
  return [...ours, ...[...unclaimed.values()].map((other) => afterThread(adopted(other, head), other))];
}

/** How much a run has to say of a finding at this head. Where both looked and they disagree, it stays open. */
function sayOf(finding: StoredFinding, head: string, mayClear: boolean): number {
  if (finding.state === "fixed") return mayClear ? 2 : 0;
  return finding.upheldAt === head ? 3 : Number(standingIn(finding).due !== undefined);
}

/** A run that left a finding as it was has nothing to say of it. A field that is undefined is not stored. */
function isSameAs(finding: StoredFinding, before: StoredFinding | undefined): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(finding)), before);
}

function isSamePlace(ours: StoredFinding, { finding, commit }: Recalled, head: string): boolean {
  return commit === head ? overlaps(ours, finding) : finding.hashes.some((hash) => ours.hashes.includes(hash));
}

function placesBeyond({ also = [] }: StoredFinding, other: StoredFinding): OtherPlace[] {
  const isAlike = (a: OtherPlace, b: OtherPlace): boolean =>
    a.path === b.path && a.surroundings?.symbol === b.surroundings?.symbol && a.hashes[0] === b.hashes[0];
  return also.filter((place) => !other.also?.some((each) => isAlike(each, place)));
}

function withPlaces(joined: Joined, places: readonly OtherPlace[]): Joined {
  if (places.length === 0) return joined;
  const { also: _fewer, ...told } = joined.told ?? {};
  return { ...joined, stored: { ...joined.stored, also: [...(joined.stored.also ?? []), ...places] }, told };
}

function asJoined(stored: StoredFinding, finding: Finding): Joined {
  const { status, was, thread, dismissedBy, dismissalReason } = finding;
  const { code, reason, unrechecked, message, harm, also, secondReading, afterthought } = finding;
  const told = { code, reason, unrechecked, message, harm, also, secondReading, afterthought };
  return { stored, status, was, thread, dismissedBy, dismissalReason, reason: { kind: "unchanged" }, told };
}

/** Its lines may be those of another commit. The next run moves them from there. */
function adopted({ finding, commit }: Recalled, head: string): Joined {
  const stored = { ...finding, at: commit === head ? undefined : commit };
  const { state } = finding;
  const kind = state === "fixed" ? "fixed-by-peer" : state === "withdrawn" ? "left-change" : "found-by-peer";
  return { stored, status: state === "open" ? "carried" : state, was: state, reason: { kind } };
}

/** A person may have resolved or reopened its thread meanwhile. */
function afterThread(joined: Joined, other: Recalled): Joined {
  const { finding, thread, dismissedBy: by, dismissalReason, mayBeDismissed } = other;
  const was = standingIn(joined.stored);
  const isUnchanged = was.kind === "fixed" || was.kind === "withdrawn" || (was.kind === "open" && by === undefined);
  if (isUnchanged) return { ...joined, thread };

  const { reason: _outdated, ...told } = joined.told ?? {};
  const changed = { ...joined, thread, told, dismissedBy: by, dismissalReason };
  if (by !== undefined) {
    const stored = withStanding({ ...joined.stored, dismissal: finding.dismissal }, { ...was, kind: "dismissed" });
    return { ...changed, stored, status: "dismissed", reason: { kind: "dismissed", by } };
  }
  const due = joined.stored.awaitsRecheck ? "lines" : "elsewhere";
  const stored = withStanding(joined.stored, {
    kind: "open",
    due,
    accepted: mayBeDismissed ? was.accepted : undefined,
  });
  return { ...changed, stored, status: "carried", reason: { kind: "not-rechecked" } };
}
