import { spansOf } from "../../forge/diff-spans.js";
import type { Draft } from "../../forge/forge.js";
import { type LineComment, spotOf } from "../seals.js";

/** The page shows so many lines of the diff, of which the comment's own is the last. */
const LINES_SHOWN = 4;

/**
 * Comments on one line share one Resolve button, so each thread gets a line that no other has: the last that it cites, or
 * the next free one below. No line is refused, even outside the diff. `taken` holds what `spotOf` gives, and grows.
 */
export function placeThreads(
  { threads, patches }: Pick<Draft, "threads" | "patches">,
  taken: Set<string>,
): LineComment[] {
  return threads.map(({ finding: { path, start, end }, body }) => {
    let line = end;
    while (taken.has(spotOf(path, line))) line++;
    taken.add(spotOf(path, line));
    const spans = spansOf(patches.find((patch) => patch.path === path)?.hunks ?? [], "RIGHT");
    const isShown = line - start < LINES_SHOWN && spans.some((span) => span.start <= start && line <= span.end);
    return { path, new_position: line, body: body(isShown && line === end) };
  });
}
