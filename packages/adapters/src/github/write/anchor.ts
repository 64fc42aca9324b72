import type { LineRange, Patch } from "@demur/scope";
import { type DiffSide, spansOf } from "../../forge/diff-spans.js";

/** Where a comment goes. Without `lines`, it is on the file as a whole. */
export interface CommentSpot {
  path: string;
  lines?: LineRange & { side: DiffSide };
  /** It covers the cited lines and no others, so a suggestion can replace them. */
  exact: boolean;
}

/**
 * Finds the places where GitHub accepts a comment: inside one hunk of the diff from the merge base to the head.
 * `showsLines` says whether GitHub shows a patch's hunks at all, and is asked only about files that are candidates.
 */
export function anchorFinder(
  patches: readonly Patch[],
  showsLines: (patch: Patch) => Promise<boolean>,
): (place: LineRange & { path: string }) => Promise<CommentSpot | undefined> {
  const byPath = new Map(patches.map((patch) => [patch.path, patch]));
  const usable = async (patch: Patch): Promise<boolean> => patch.hunks.length > 0 && (await showsLines(patch));
  let refuge: Promise<CommentSpot | undefined> | undefined;

  async function findRefuge(): Promise<CommentSpot | undefined> {
    for (const patch of patches) {
      if (await usable(patch)) return { ...nearest(patch, { start: 1, end: 1 }), exact: false };
    }
    return undefined;
  }

  return async (place) => {
    const own = byPath.get(place.path);
    if (own && (await usable(own))) return nearest(own, place);
    refuge ??= findRefuge();
    const file = own ?? patches[0];
    return (await refuge) ?? (file && { path: file.path, exact: false });
  };
}

function nearest({ path, hunks }: Patch, cited: LineRange): CommentSpot {
  const added = spansOf(hunks, "RIGHT");
  const side = added.length > 0 ? "RIGHT" : "LEFT";
  const distance = (span: LineRange): number => Math.max(0, span.start - cited.end, cited.start - span.end);
  const span = (side === "RIGHT" ? added : spansOf(hunks, side)).reduce((best, each) =>
    distance(each) < distance(best) ? each : best,
  );
  const within = (line: number): number => Math.min(Math.max(line, span.start), span.end);
  const [start, end] = [within(cited.start), within(cited.end)];
  return { path, lines: { side, start, end }, exact: side === "RIGHT" && start === cited.start && end === cited.end };
}
