import type { Repository } from "../ports.js";
import { type Finding, isOpen } from "../result.js";
import { fixedPlacesOf, liesIn } from "./fixed-places.js";

export interface PastCommit {
  id: string;
  /** The first parent. */
  parent: string;
  subject: string;
  date: Date;
}

/** A commit to review as it stood. It is a regression if it has a fix: the later commit that blames it. */
export interface PastChange {
  commit: PastCommit;
  fix?: PastCommit;
}

export interface PastScore<Found> {
  result: "blocked" | "flagged" | "missed" | "clean" | "incomplete";
  /** The open findings behind the result: for a regression, those that lie where its fix changed the code. */
  counted: Found[];
}

type Placed = Pick<Finding, "status" | "blocking" | "path" | "start" | "end">;

const MAX_FIX_BYTES = 20 * 1024 * 1024;

/** How a review of a past change did. It goes by place alone: whether a finding names the defect is a person's to say. */
export async function scorePastChange<Found extends Placed>(
  { commit, fix }: PastChange,
  review: { findings: readonly Found[]; complete: boolean },
  repository: Repository,
): Promise<PastScore<Found>> {
  const open = review.findings.filter(isOpen);
  const counted = fix && open.length > 0 ? await atFix(open, commit, fix, repository) : open;
  if (counted.some(({ blocking }) => blocking)) return { result: "blocked", counted };
  if (!review.complete) return { result: "incomplete", counted };
  if (counted.length > 0) return { result: "flagged", counted };
  return { result: fix ? "missed" : "clean", counted };
}

async function atFix<Found extends Placed>(
  findings: readonly Found[],
  commit: PastCommit,
  fix: PastCommit,
  repository: Repository,
): Promise<Found[]> {
  const cited = await repository.read(commit.id, [...new Set(findings.map(({ path }) => path))]);
  const laterPaths = await pathsAt(fix.parent, commit.id, [...cited.keys()], repository);
  const changes = await repository.compare(fix.parent, fix.id);
  const matching = new Set<Found>();
  for (const [path, text] of cited) {
    const laterPath = laterPaths.get(path) ?? path;
    const change = changes.find((each) => (each.oldPath ?? each.path) === laterPath);
    const patches = change && (await repository.patch([change], MAX_FIX_BYTES));
    if (!change || !Array.isArray(patches)) continue;
    const places = fixedPlacesOf({
      path,
      before: (await repository.read(fix.parent, [laterPath])).get(laterPath) ?? "",
      after: (await repository.read(fix.id, [change.path])).get(change.path) ?? "",
      hunks: patches.flatMap(({ hunks }) => hunks),
    });
    for (const finding of findings) {
      if (finding.path === path && liesIn(places, { path, text }, finding)) matching.add(finding);
    }
  }
  return findings.filter((finding) => matching.has(finding));
}

/** The new names of files that were renamed. Years may lie between the commits, so they are compared only if need be. */
async function pathsAt(
  later: string,
  earlier: string,
  paths: readonly string[],
  repository: Repository,
): Promise<Map<string, string>> {
  if ((await repository.read(later, paths)).size === paths.length) return new Map();
  const changes = await repository.compare(earlier, later);
  return new Map(changes.flatMap(({ path, oldPath }) => (oldPath === undefined ? [] : [[oldPath, path]])));
}
