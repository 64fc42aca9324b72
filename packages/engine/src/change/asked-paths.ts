import { posix } from "node:path";
import type { Recalled } from "@demur/marker";
import type { FileChange } from "@demur/scope";
import type { Notice } from "../notices.js";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { BulkData } from "./bulk-data.js";
import { allowlistOf } from "./disclosure.js";

const MOST_FILES_IN_FOLDER = 50;

type RefusedPath = Extract<Notice, { kind: "recheck-path" }>;

/**
 * The files that a request for a recheck names, and a notice for each name that gets nothing. A folder stands for the
 * files in it that have changed. `used` are those that the flag has already named at this head.
 */
export async function askedPaths(
  request: ReviewRequest,
  repository: Repository,
  { recalled, used }: { recalled: readonly Recalled[]; used: readonly string[] },
): Promise<{ paths: string[]; notices: Notice[] }> {
  const { recheck } = request;
  if (!recheck || recheck.paths.length === 0) return { paths: [], notices: [] };
  const allowlist = await allowlistOf(request, repository);
  const { changed, bulk } = await changedSinceRaised(recalled, request, repository);

  const paths = new Set<string>();
  const notices: Notice[] = [];
  for (const asked of new Set(recheck.paths)) {
    const location = await allowlist.locate(posix.normalize(asked));
    const refuse = (why: RefusedPath["why"]): void => void notices.push({ kind: "recheck-path", path: asked, why });
    if (location.kind === "refused") {
      refuse("refused");
      continue;
    }
    const isNamed = (path: string): boolean => location.path === "" || `${path}/`.startsWith(`${location.path}/`);
    const inside = [...changed].filter(isNamed);
    const edited = inside.filter((path) => allowlist.allows(path) && !bulk.has(path));
    // An unchanged file shows nothing new, so naming one after another must not buy a recheck each.
    const isUsed = (path: string): boolean =>
      !recheck.by && (edited.length > 0 ? used.includes(path) : used.length > 0);
    const unused = (edited.length > 0 ? edited : [location.path]).filter((path) => !isUsed(path));
    if (edited.length === 0 && inside.length > 0) refuse("refused");
    else if (edited.length === 0 && ![...allowlist.paths].some(isNamed)) refuse("absent");
    else if (edited.length > MOST_FILES_IN_FOLDER) refuse("too-many");
    else if (unused.length === 0) refuse(edited.length > 0 || used.includes(location.path) ? "used" : "unchanged");
    else {
      if (edited.length === 0 && recalled.length > 0) refuse("unchanged");
      for (const path of unused) paths.add(path);
    }
  }
  return { paths: [...paths], notices };
}

/** Where the commit of a finding is gone, the merge base of that time stands in for it. */
async function changedSinceRaised(
  recalled: readonly Recalled[],
  { head, mergeBase, recheck }: Pick<ReviewRequest, "head" | "mergeBase" | "recheck">,
  repository: Repository,
): Promise<{ changed: Set<string>; bulk: Set<string> }> {
  const [changed, bulk] = [new Set<string>(), new Set<string>()];
  const bulkData = new BulkData(repository);
  // Telling bulk data takes a download, and the base may have changed any amount of it.
  const names = recheck?.paths.map((path) => posix.normalize(`${path}/`).replace("./", "")) ?? [];
  const isAsked = ({ path }: FileChange): boolean => names.some((name) => `${path}/`.startsWith(name));
  const starts = new Map(
    recalled.map(({ finding, commit }) => [finding.raisedAt ?? commit, finding.raisedOn ?? mergeBase]),
  );
  for (const commits of starts) {
    for (const commit of commits) {
      if ((await repository.ancestry(commit, head)) === "unknown") continue;
      const changes = await repository.compare(commit, head, new Set());
      await bulkData.learn(changes.filter(isAsked), commit, head);
      for (const change of changes) {
        changed.add(change.path);
        if (bulkData.is(change)) bulk.add(change.path);
      }
      break;
    }
  }
  return { changed, bulk };
}
