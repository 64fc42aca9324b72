import type { Draft } from "../../forge/forge.js";
import { type LineComment, spotOf } from "../seals.js";

/** The page shows so many lines, of which the comment's own is the last. */
const LINES_SHOWN = 4;

/**
 * Comments on one line share one Resolve button, so each thread gets a line that no other has: the last free one that it
 * cites, or else the next below. No line is refused, even outside the diff. `taken` holds what `spotOf` gives.
 */
export function placeThreads(
  { threads, patches }: Pick<Draft, "threads" | "patches">,
  taken: Iterable<string>,
): LineComment[] {
  const spots = new Set(taken);
  return threads.map(({ finding: { path, start, end }, body }) => {
    let line = end;
    while (spots.has(spotOf({ path, new_position: line })))
      line = line > end ? line + 1 : line > start ? line - 1 : end + 1;
    spots.add(spotOf({ path, new_position: line }));
    const hunks = patches.find((patch) => patch.path === path)?.hunks ?? [];
    const isInDiff = hunks.some(
      ({ newStart, lines }) => newStart <= start && end < newStart + lines.filter((each) => each[0] !== "-").length,
    );
    return { path, new_position: line, body: body(isInDiff && line === end && end - start < LINES_SHOWN) };
  });
}
