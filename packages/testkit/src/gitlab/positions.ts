import type { TestRepo } from "../git/index.js";

export interface HostedDiffRefs {
  base_sha: string;
  start_sha: string;
  head_sha: string;
}

/** A line's number on each side of a diff. A side that lacks the line has none. */
interface LineNumbers {
  old_line?: number;
  new_line?: number;
}

export interface NotePosition extends HostedDiffRefs, LineNumbers {
  position_type: string;
  old_path: string;
  new_path: string;
}

/** Whether the position names a line of a changed file, by both of its numbers, in the newest diff. */
export function isInDiff(repo: TestRepo, refs: HostedDiffRefs, position: NotePosition): boolean {
  const { base_sha, start_sha, head_sha, position_type, old_path, new_path, old_line, new_line } = position;
  const isCurrent = base_sha === refs.base_sha && start_sha === refs.start_sha && head_sha === refs.head_sha;
  if (!isCurrent || position_type !== "text" || !old_path || !new_path) return false;
  const rows = rowsOf(repo, base_sha, head_sha, [old_path, new_path]);
  return rows.some((row) => row.old_line === old_line && row.new_line === new_line);
}

/** The position at a later head, unless its line was changed. */
export function followed(repo: TestRepo, position: NotePosition, refs: HostedDiffRefs): NotePosition | undefined {
  const rows = rowsOf(repo, position.head_sha, refs.head_sha, [position.new_path]);
  const new_line =
    rows.length > 0 ? rows.find((row) => row.old_line === position.new_line)?.new_line : position.new_line;
  return new_line === undefined ? undefined : { ...position, ...refs, new_line };
}

function rowsOf(repo: TestRepo, from: string, to: string, paths: readonly string[]): LineNumbers[] {
  const diff = repo.git("--literal-pathspecs", "diff", "--find-renames", "--unified=1000000", from, to, "--", ...paths);
  const signs = diff.split(/^@@.*$/m)[1]?.match(/(?<=\n)[ +-]/g) ?? [];
  let [before, after] = [0, 0];
  return signs.map((sign) => ({
    old_line: sign === "+" ? undefined : ++before,
    new_line: sign === "-" ? undefined : ++after,
  }));
}
