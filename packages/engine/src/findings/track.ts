import { hashLines } from "@demur/fingerprint";
import type { Recalled, StoredFinding } from "@demur/marker";
import { type Followed, follow, type LineRange, overlaps, type Patch, type Place, type Trail } from "@demur/scope";
import type { HeadFiles } from "../change/head-files.js";
import { MAX_DIFF_BYTES } from "../change/patches.js";
import { namesOf } from "../change/whole-change.js";
import type { Run } from "../run.js";
import { copiesOf, hashOf, reanchored, stillMissing } from "./anchor.js";
import { MODEL_SOURCE, OVERFLOW_SOURCE, SETTINGS_SOURCE } from "./sighting.js";

/** An earlier finding, moved to the reviewed head. */
export interface Tracked extends Omit<Recalled, "commit" | "pruned"> {
  /** For a fixed finding, "unchanged" means that its lines are back. */
  lines: "unchanged" | "edited";
  /** Edited, and with its commit gone there is no telling where. */
  adrift?: boolean;
  /** Dismissed and edited: the symbol around whatever replaced its lines, unless that reaches into several. */
  within?: string;
  /** Open, and its file is gone: it may have been renamed and edited at once. */
  homeless?: boolean;
  /** What happened to its file. */
  patch?: Patch;
}

/** Recovered findings can name many commits. Past this many, the rest are found by their hashes. */
const MAX_COMMITS = 4;
/** Fixed lines shorter than this are too common to count as put back when they turn up somewhere else. */
const DISTINCTIVE_LENGTH = 24;

export async function track(recalled: readonly Recalled[], run: Run): Promise<Tracked[]> {
  const byCommit = new Map<string, Recalled[]>(recalled.map(({ commit }) => [commit, []]));
  for (const each of recalled) byCommit.get(each.commit)?.push(each);

  const tracked = new Map<Recalled, Tracked>();
  for (const [index, [commit, group]] of [...byCommit].entries()) {
    const paths = group.map(({ finding }) => finding.path);
    const trail = await trailFrom(index < MAX_COMMITS ? commit : undefined, paths, run);
    const patchAt = new Map(trail.patches.map((patch) => [patch.path, patch]));
    // A fixed finding stays where it was fixed, and must not take the lines of an open twin.
    const cited = group.map(({ finding }) =>
      finding.state === "fixed" ? { ...finding, hashes: [] } : { ...finding, edited: finding.awaitsRecheck },
    );
    const places = follow(cited, trail);
    for (const [at, each] of group.entries()) {
      const place = places[at] ?? { ...each.finding, kind: "edited" };
      const moved =
        each.finding.state === "fixed" ? moveFixed(each, place, trail, run.files) : moveOpen(each, place, run.files);
      const adrift = trail.historyLost && moved.lines === "edited";
      const isPending = moved.finding.awaitsRecheck && each.dismissedBy === undefined;
      tracked.set(each, {
        thread: each.thread,
        dismissedBy: each.dismissedBy,
        ...moved,
        adrift,
        within:
          each.dismissedBy !== undefined && moved.lines === "edited" ? symbolAround(moved.finding, run) : undefined,
        homeless: isPending && !run.files.get(place.path),
        patch: patchAt.get(place.path),
      });
    }
  }
  return recalled.flatMap((each) => tracked.get(each) ?? []);
}

function symbolAround({ path, start, end }: Place, { files }: Run): string | undefined {
  const [first, last] = [start, end].map((line) => files.get(path)?.symbolAt(line));
  return first === last ? first : undefined;
}

async function trailFrom(commit: string | undefined, paths: readonly string[], run: Run): Promise<Trail> {
  const { files } = run;
  const between = commit === undefined ? undefined : await patchesSince(commit, paths, run);
  const patches = between ?? (await patchesSinceMergeBase(run));
  await files.load([...paths, ...patches.filter(({ binary }) => !binary).map(({ path }) => path)]);
  return {
    patches,
    historyLost: !between,
    find: (path, hash) => files.get(path)?.find(hash) ?? [],
    isCosmetic: (path, { removed, added }) => hashLines(path, removed) === hashLines(path, added),
  };
}

/** Skipped files count here: moving a defect into one does not fix it. */
async function patchesSince(commit: string, paths: readonly string[], run: Run): Promise<Patch[] | undefined> {
  const { repository } = run.ports;
  const { head } = run.request;
  if (commit === head) return [];
  if ((await repository.ancestry(commit, head)) === "unknown") return undefined;

  const ours = new Set([...paths, ...run.whole.patches.flatMap(namesOf)]);
  const changes = (await repository.compare(commit, head)).filter((change) =>
    namesOf(change).some((path) => ours.has(path)),
  );
  const patches = await repository.patch(changes, MAX_DIFF_BYTES);
  return patches === "too-large" ? undefined : patches;
}

/** The whole change as it is reviewed has no hunks for skipped files. */
async function patchesSinceMergeBase({ whole, ports }: Run): Promise<Patch[]> {
  const isSkipped = ({ path }: Patch): boolean => whole.skipRule(path) !== undefined;
  const skipped = await ports.repository.patch(whole.patches.filter(isSkipped), MAX_DIFF_BYTES);
  return skipped === "too-large" ? whole.patches : [...whole.patches.filter((patch) => !isSkipped(patch)), ...skipped];
}

type Moved = Pick<Tracked, "finding" | "lines">;

function moveOpen({ finding, pruned }: Recalled, { kind, ...place }: Followed, files: HeadFiles): Moved {
  if (finding.source === OVERFLOW_SOURCE) return { finding, lines: "unchanged" };
  if (finding.missing === "file" && stillMissing(finding, files.get(place.path))) {
    return { finding: { ...finding, path: place.path, awaitsRecheck: undefined }, lines: "unchanged" };
  }
  const file = files.get(place.path);
  const moved = { ...finding, ...place, ...file?.clamp(place) };
  // A settings file can be mended far from the line where it went wrong, so its check always has the last word.
  if (kind === "unchanged" && finding.source !== SETTINGS_SOURCE && file && stillMissing(moved, file)) {
    return { finding: reanchored(finding, { ...moved, hashes: [hashOf(file, moved)] }), lines: "unchanged" };
  }
  // Fixed findings are the first that a marker drops, and rechecking one on every run would never end.
  if (pruned) return { finding: { ...moved, state: "fixed", copies: copiesOf(moved, file).length }, lines: "edited" };
  return { finding: { ...moved, awaitsRecheck: true }, lines: "edited" };
}

function moveFixed({ finding }: Recalled, followed: Followed, trail: Trail, files: HeadFiles): Moved {
  const renamed = trail.patches.find(({ oldPath }) => oldPath === finding.path)?.path;
  const path = renamed !== undefined && !(trail.historyLost && files.get(finding.path)) ? renamed : finding.path;
  const file = files.get(path);
  const last = followed.path === path ? followed : finding;
  const copies = copiesOf(finding, file);

  // A check finds its own findings again.
  const back =
    finding.source === MODEL_SOURCE && placePutBack(finding, { path, start: last.start, end: last.end }, trail, files);
  if (back) return { finding: { ...finding, ...back, copies: undefined }, lines: "unchanged" };
  const range = file?.clamp(last) ?? { start: finding.start, end: finding.end };
  return { finding: { ...finding, path, ...range, copies: copies.length }, lines: "edited" };
}

/** `now` is where the fix that cleared `finding` stands at the head. */
function placePutBack(finding: StoredFinding, now: Place, trail: Trail, files: HeadFiles): Place | undefined {
  const file = files.get(now.path);
  const copies = copiesOf(finding, file);
  const hasGained = copies.length > (finding.copies ?? 0);
  if (!hasGained && (finding.missing || finding.copies)) return undefined;

  // Of several copies, the one that counts is the one that the push added.
  const [found] = follow([{ ...finding, edited: true }], trail);
  const added = found?.kind === "unchanged" ? { path: found.path, start: found.start, end: found.end } : undefined;
  const isDistinctive = (place: Place): boolean =>
    (files.get(place.path)?.slice(place).join("").replace(/\s+/g, "").length ?? 0) >= DISTINCTIVE_LENGTH;
  if (!hasGained) return added && added.path !== now.path && isDistinctive(added) ? added : undefined;

  const distance = ({ start }: LineRange): number => Math.abs(start - now.start);
  const [nearest] = copies.toSorted((a, b) => distance(a) - distance(b));
  if (added?.path !== now.path || finding.missing) return nearest && { path: now.path, ...nearest };
  const isHome = trail.historyLost || overlaps(added, now) || file?.symbolAt(added.start) === file?.symbolAt(now.start);
  return isHome || isDistinctive(added) ? added : undefined;
}
