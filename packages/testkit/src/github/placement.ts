import type { CommentPlace, HostedPull } from "./pull.js";

type Spans = Record<"LEFT" | "RIGHT", [first: number, count: number]>;

/** GitHub's objection to a comment at `place` in the pull request's diff up to `commit`, if it has one. */
export function objectionTo(place: CommentPlace, pull: HostedPull, commit: string): string | undefined {
  const hunks = hunksOf(pull, commit, place.path);
  if (!hunks) return "Path could not be resolved";
  const { line, side = "RIGHT", start_line, start_side = "RIGHT" } = place;
  if (line === undefined) return undefined;
  const holds = (hunk: Spans, number: number, on: string): boolean => {
    const [first, count] = on === "LEFT" ? hunk.LEFT : hunk.RIGHT;
    return first <= number && number < first + count;
  };
  const hunk = hunks.find((each) => holds(each, line, side));
  if (!hunk) return "Line could not be resolved";
  const isSound = start_line === undefined || (start_line < line && holds(hunk, start_line, start_side));
  return isSound ? undefined : "Pull request review thread start line must be part of the same hunk as the line.";
}

function hunksOf({ repo, baseRef }: HostedPull, commit: string, path: string): Spans[] | undefined {
  const diff = (...args: string[]): string =>
    repo.git("--literal-pathspecs", "diff", "--find-renames", `${baseRef}...${commit}`, ...args);
  const names = diff("--name-status", "-z").split("\0");
  for (let at = 0; at < names.length; ) {
    const paths = names.slice(at + 1, at + (names[at]?.startsWith("R") ? 3 : 2));
    at += paths.length + 1;
    if (paths.at(-1) !== path) continue;
    const headers = diff("--", ...paths).matchAll(/^@@ -(\d+),?(\d*) \+(\d+),?(\d*) @@/gm);
    return Array.from(headers, ([, oldFirst, oldCount, newFirst, newCount]) => ({
      LEFT: [Number(oldFirst), Number(oldCount || 1)],
      RIGHT: [Number(newFirst), Number(newCount || 1)],
    }));
  }
  return undefined;
}
