import { createHash } from "node:crypto";
import type { Marker, Memory, UnreadParts } from "@demur/marker";
import { isNotebookPath } from "@demur/outline";
import {
  deriveScope,
  type FileChange,
  type Patch,
  type PathMatcher,
  type Prior,
  type Scope,
  selectDelta,
} from "@demur/scope";
import type { Ports, Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import type { Coverage, Review } from "../result.js";
import { patchesOf } from "./patches.js";
import { readSkipRule } from "./skip-rules.js";
import { type Remainder, remainderOf } from "./unread-parts.js";
import { namesOf, showUnreadAsNew, sortOut, type WholeChange } from "./whole-change.js";

/** The part of the change that this run has to read. */
export interface ScopedChange {
  scope: Scope;
  hasModel: boolean;
  settingsDigest: string;
  /** By path. */
  readable: Map<string, Patch>;
  skipped: Coverage["skipped"];
  /** For each file that the last run read in part, what is left of its patch. */
  remainders: Map<string, Remainder>;
}

export async function readScopedChange(
  request: ReviewRequest,
  { repository, models }: Pick<Ports, "repository" | "models">,
  memory: Memory,
  whole: WholeChange,
): Promise<ScopedChange> {
  const hasModel = models.kind !== "none";
  const settingsDigest = digestOf(request, hasModel);
  const scope = deriveScope(await priorOf(repository, request, memory), {
    baseRef: request.baseRef ?? "",
    settings: settingsDigest,
    full: request.full,
    reuseAfterRewrite: request.settings.scope.reuse_after_rewrite,
  });
  const { patches, remainders } =
    scope.kind === "delta" && memory.marker
      ? await readDelta(repository, request, memory.marker, whole)
      : { patches: whole.asRead, remainders: new Map() };
  return { scope, hasModel, settingsDigest, remainders, ...sortOut(patches, whole.skipRule) };
}

export function scopeOf({ scope }: ScopedChange, head: string): Review["scope"] {
  return { kind: scope.kind, reason: scope.reason, since: scope.kind === "delta" ? scope.since : null, head };
}

/** The files that were owed at this very head, if a person has waived them. No pass is planned for these. */
export function waivedPaths(
  { waivedBy, head, mergeBase }: Pick<ReviewRequest, "waivedBy" | "head" | "mergeBase">,
  marker: Marker | undefined,
  { readable }: ScopedChange,
): string[] {
  // Against another base, the same file at the same head can hold changes that nobody was shown as owed.
  if (waivedBy === undefined || marker?.head !== head || marker.mergeBase !== mergeBase) return [];
  return [...readable.keys()].filter(owedMatcher(marker));
}

export function owedMatcher({ owed }: Pick<Marker, "owed">): PathMatcher {
  if (owed === "all") return () => true;
  const paths = new Set(owed);
  return (path) => paths.has(path);
}

/** Stored in markers: a change to what goes in here costs every open pull request one full review. */
function digestOf({ settings }: ReviewRequest, hasModel: boolean): string {
  const lenses = Object.entries(settings.lenses).flatMap(([lens, on]) => (on ? [lens] : []));
  const deciding = [settings.profile, lenses.sort(), settings.ignore.paths, hasModel];
  return createHash("sha256").update(JSON.stringify(deciding)).digest("hex").slice(0, 12);
}

async function priorOf(repository: Repository, request: ReviewRequest, { state, marker }: Memory): Promise<Prior> {
  if (state === "none") return { kind: "none" };
  if (state === "unusable" || !marker) return { kind: "unusable" };
  return {
    kind: "found",
    head: marker.head,
    ancestry: await repository.ancestry(marker.head, request.head),
    mergeBaseAncestry: await repository.ancestry(marker.mergeBase, request.mergeBase),
    baseRef: marker.baseRef,
    settings: marker.settings,
  };
}

async function readDelta(
  repository: Repository,
  request: ReviewRequest,
  marker: Marker,
  whole: WholeChange,
): Promise<{ patches: Patch[]; remainders: Map<string, Remainder> }> {
  const reviewed = await repository.compare(marker.mergeBase, marker.head);
  const ours = new Set([...reviewed, ...whole.patches].flatMap(namesOf));
  const between = await repository.compare(marker.head, request.head, ours);

  // A file that the base called generated then, and no longer does, has never been read.
  const baseStillReadable = (await repository.ancestry(marker.base, marker.base)) !== "unknown";
  const oldBase = baseStillReadable ? marker.base : marker.mergeBase;
  const skippedThen = await readSkipRule(repository, oldBase, reviewed.flatMap(namesOf), whole.isIgnored);
  await whole.bulk.learn(
    reviewed.filter(({ path }) => !skippedThen(path)),
    marker.mergeBase,
    marker.head,
  );
  // Undoing a change to bulk data brings bulk data back, whatever the file held meanwhile.
  const isUndone = ({ path }: FileChange): boolean => !whole.readable.has(path);
  const bulkThen = new Set(
    reviewed.filter((each) => whole.bulk.is(each) || (whole.bulk.was(each) && isUndone(each))).map(({ path }) => path),
  );
  const wasSkipped: PathMatcher = (path) => bulkThen.has(path) || skippedThen(path) !== undefined;
  const wasOwed = owedMatcher(marker);
  const isSkipped: PathMatcher = (path) => whole.skipRule(path) !== undefined;
  // The step out of a skipped path would not show what was removed while the file was there.
  const leftBehind = new Set(between.flatMap(({ path, oldPath }) => (isSkipped(path) ? [] : (oldPath ?? []))));

  const delta = await selectDelta({
    reviewed,
    current: whole.patches,
    between,
    wasUnread: (path) => wasOwed(path) || (wasSkipped(path) && (!isSkipped(path) || leftBehind.has(path))),
    patch: (changes) => patchesOf(repository, changes, isSkipped),
  });
  const patches = await showUnreadAsNew(repository, delta, whole);
  const unread = (marker.unread ?? []).filter(({ path }) => wasOwed(path));
  return { patches, remainders: await readRemainders(repository, unread, reviewed, patches) };
}

/** A file whose old version is another than last time is read whole: its patch may differ even where the head does not. */
async function readRemainders(
  repository: Repository,
  unread: readonly UnreadParts[],
  reviewed: readonly FileChange[],
  patches: readonly Patch[],
): Promise<Map<string, Remainder>> {
  const remainders = new Map<string, Remainder>();
  for (const parts of unread) {
    const { path } = parts;
    const [then, now] = [reviewed.find((each) => each.path === path), patches.find((each) => each.path === path)];
    // What a notebook shows of a line depends on other lines, so there an edit can undo any reading.
    const isSame = then?.after?.id === now?.after?.id;
    if (!then || !now || then.before?.id !== now.before?.id || (!isSame && isNotebookPath(path))) continue;
    const [since] = isSame ? [] : await patchesOf(repository, [{ path, before: then.after, after: now.after }]);
    remainders.set(path, remainderOf(now, parts, since?.hunks ?? []));
  }
  return remainders;
}
