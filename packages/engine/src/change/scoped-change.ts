import { createHash } from "node:crypto";
import type { Marker, Memory } from "@demur/marker";
import { deriveScope, type Patch, type PathMatcher, type Prior, type Scope, selectDelta } from "@demur/scope";
import type { Ports, Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import type { Coverage } from "../result.js";
import { patchesOf } from "./patches.js";
import { readSkipRule } from "./skip-rules.js";
import { namesOf, showUnreadAsNew, sortOut, type WholeChange } from "./whole-change.js";

/** The part of the change that this run has to read. */
export interface ScopedChange {
  scope: Scope;
  settingsDigest: string;
  readable: Patch[];
  skipped: Coverage["skipped"];
}

export async function readScopedChange(
  request: ReviewRequest,
  { repository, models }: Ports,
  memory: Memory,
  whole: WholeChange,
  isIgnored: PathMatcher,
): Promise<ScopedChange> {
  const settingsDigest = digestOf(request, models.kind !== "none");
  const scope = deriveScope(await priorOf(repository, request, memory), {
    baseRef: request.baseRef ?? "",
    settings: settingsDigest,
    full: request.full,
    reuseAfterRewrite: request.settings.scope.reuse_after_rewrite,
  });
  const patches =
    scope.kind === "delta" && memory.marker
      ? await readDelta(repository, request, memory.marker, whole, isIgnored)
      : whole.asRead;
  return { scope, settingsDigest, ...sortOut(patches, whole.skipRule) };
}

export function owedMatcher({ owed }: Marker): PathMatcher {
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
  isIgnored: PathMatcher,
): Promise<Patch[]> {
  const reviewed = await repository.compare(marker.mergeBase, marker.head);
  const between = await repository.compare(marker.head, request.head);

  // A file that the base called generated then, and no longer does, has never been read.
  const baseStillReadable = (await repository.ancestry(marker.base, request.base)) !== "unknown";
  const oldBase = baseStillReadable ? marker.base : marker.mergeBase;
  const skippedThen = await readSkipRule(repository, oldBase, reviewed.flatMap(namesOf), isIgnored);
  const wasOwed = owedMatcher(marker);
  const isSkipped: PathMatcher = (path) => whole.skipRule(path) !== undefined;
  // The step out of a skipped path would not show what was removed while the file was there.
  const leftBehind = new Set(between.flatMap(({ path, oldPath }) => (isSkipped(path) ? [] : (oldPath ?? []))));

  const delta = await selectDelta({
    reviewed,
    current: whole.patches,
    between,
    wasUnread: (path) =>
      wasOwed(path) || (skippedThen(path) !== undefined && (!isSkipped(path) || leftBehind.has(path))),
    patch: (changes) => patchesOf(repository, changes, isSkipped),
  });
  return showUnreadAsNew(repository, delta, whole.skipRule);
}
