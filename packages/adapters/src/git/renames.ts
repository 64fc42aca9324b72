import type { FileChange, FileVersion } from "@demur/scope";
import { nameKind } from "./file-names.js";
import type { ObjectStore } from "./objects.js";
import { landmarksOf, type Sketch, similarity, sketchOf } from "./similarity.js";

/** A deleted or an added file. */
interface End {
  path: string;
  version: FileVersion;
}

interface Sketched extends End {
  sketch: Sketch;
}

const MIN_SIMILARITY = 0.5;
const MAX_FILE_BYTES = 16 * 2 ** 20;
const MAX_TOTAL_BYTES = 256 * 2 ** 20;
const LANDMARKS = 64;
/** A line or a name that more files share than this says nothing about any of them. */
const MAX_SHARERS = 32;
const CANDIDATES = 8;

/**
 * Joins deleted and added files into renames. Git's own search compares every pair, and gives up past a limit. Here an
 * index of names and rare lines proposes a few candidates for each file, so the work grows with the content.
 */
export async function joinRenames(store: ObjectStore, changes: readonly FileChange[]): Promise<FileChange[]> {
  const deleted = new Set(
    changes.flatMap(({ path, before, after }) => (before && !after ? [{ path, version: before }] : [])),
  );
  const added = new Set(
    changes.flatMap(({ path, before, after }) => (after && !before ? [{ path, version: after }] : [])),
  );
  const origins = new Map<string, End>();
  const moved = new Set<string>();
  const join = (from: End, to: End): void => {
    if (moved.has(from.path) || origins.has(to.path)) return;
    origins.set(to.path, from);
    moved.add(from.path);
  };
  const unpaired = (ends: Set<End>): End[] => [...ends].filter(({ path }) => !moved.has(path) && !origins.has(path));

  for (const keyOf of [(end: End): string => `${contentOf(end)} ${nameOf(end)}`, contentOf]) {
    const waiting = groupBy(unpaired(deleted).reverse(), (end) => [keyOf(end)]);
    for (const to of unpaired(added)) {
      const from = waiting.get(keyOf(to))?.pop();
      if (from) join(from, to);
    }
  }
  const [sources, targets] = await sketchBoth(store, unpaired(deleted), unpaired(added));
  for (const { from, to } of similarPairs(sources, targets)) join(from, to);

  return changes
    .filter(({ path }) => !moved.has(path))
    .map((change) => {
      const origin = origins.get(change.path);
      return origin ? { ...change, oldPath: origin.path, before: origin.version } : change;
    });
}

function contentOf({ version }: End): string {
  return `${version.id} ${version.kind === "executable" ? "file" : version.kind}`;
}

function nameOf({ path }: End): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Files left out here show as one deleted and one added, which only widens the review. */
async function sketchBoth(store: ObjectStore, ...sides: [End[], End[]]): Promise<[Sketched[], Sketched[]]> {
  const comparable = ({ path, version }: End): boolean =>
    (version.kind === "file" || version.kind === "executable") && nameKind(path) !== "binary";
  if (!sides.every((side) => side.some(comparable))) return [[], []];
  const ids = [...new Set(sides.flatMap((side) => side.filter(comparable).map(({ version }) => version.id)))];
  const sizes = await store.sizes(ids);
  const sizeOf = (id: string): number => sizes.get(id) ?? 0;
  let total = 0;
  const affordable = ids
    .sort((a, b) => sizeOf(a) - sizeOf(b))
    .filter((id) => {
      total += sizeOf(id);
      return sizeOf(id) <= MAX_FILE_BYTES && total <= MAX_TOTAL_BYTES;
    });
  const sketches = new Map<string, Sketch>();
  for await (const { id, bytes } of store.blobs(affordable)) sketches.set(id, sketchOf(bytes));
  const sketched = (side: End[]): Sketched[] =>
    side.filter(comparable).flatMap((end) => {
      const sketch = sketches.get(end.version.id);
      return sketch ? [{ ...end, sketch }] : [];
    });
  return [sketched(sides[0]), sketched(sides[1])];
}

/** The most similar first. */
function similarPairs(sources: Sketched[], targets: Sketched[]): { from: End; to: End }[] {
  const index = groupBy(sources, cluesOf);
  const pairs = targets.flatMap((to) => {
    const votes = new Map<Sketched, number>();
    for (const clue of cluesOf(to)) {
      const sharers = index.get(clue) ?? [];
      if (sharers.length > MAX_SHARERS) continue;
      for (const from of sharers) votes.set(from, (votes.get(from) ?? 0) + 1 / sharers.length);
    }
    return [...votes]
      .filter(
        ([{ sketch }]) =>
          Math.min(sketch.bytes, to.sketch.bytes) >= MIN_SIMILARITY * Math.max(sketch.bytes, to.sketch.bytes),
      )
      .sort((a, b) => b[1] - a[1])
      .slice(0, CANDIDATES)
      .map(([from]) => ({
        from,
        to,
        score: similarity(from.sketch, to.sketch),
        sameName: nameOf(from) === nameOf(to),
      }));
  });
  return pairs
    .filter(({ score }) => score >= MIN_SIMILARITY)
    .sort((a, b) => b.score - a.score || Number(b.sameName) - Number(a.sameName));
}

function cluesOf(end: Sketched): (string | number)[] {
  const parts = end.path.replace(/\.[^./]*$/, "").split("/");
  return [parts.slice(-1).join("/"), parts.slice(-2).join("/"), ...landmarksOf(end.sketch, LANDMARKS)];
}

function groupBy<Item, Key>(items: readonly Item[], keysOf: (item: Item) => Key[]): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}
