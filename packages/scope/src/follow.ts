import { type Edit, editsOf, type Patch, type Place } from "./change.js";
import { moveRange } from "./move-range.js";

export interface Followed extends Place {
  kind: "unchanged" | "edited";
}

/**
 * Moves each range along `patches`, through renames. It reads only the diff, so lines that were moved or given other
 * white space count as edited.
 */
export function follow<Cited extends Place>(
  cited: readonly Cited[],
  { patches }: { patches: readonly Patch[] },
): Followed[] {
  const existed = patches.filter(({ before }) => before);
  const patchFrom = new Map(existed.map((patch) => [patch.oldPath ?? patch.path, patch]));
  const edits = new Map<Patch, Edit[]>(existed.map((patch) => [patch, editsOf(patch.hunks)]));
  return cited.map((place) => {
    const patch = patchFrom.get(place.path);
    const { start, end, touchedBy } = moveRange(place, (patch && edits.get(patch)) ?? []);
    const isEdited = touchedBy.length > 0 || (patch && (patch.binary || !patch.after));
    return { kind: isEdited ? "edited" : "unchanged", path: patch?.path ?? place.path, start, end };
  });
}
