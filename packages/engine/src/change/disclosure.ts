import { type FileTree, openAllowlist } from "@demur/retrieval";
import { type PathMatcher, pathMatcher } from "@demur/scope";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { SETTINGS_FILE } from "../settings/schema.js";
import type { Change } from "./read-change.js";
import { readSkipRule } from "./skip-rules.js";

/** The files that retrieval searches, unless it is off. */
export function retrievalTree(
  request: Pick<ReviewRequest, "settings" | "fork" | "head" | "base">,
  repository: Repository,
): FileTree | undefined {
  const tree = mayRetrieve(request) ? repository.tree?.(request.head) : undefined;
  let skipped: Promise<PathMatcher> | undefined;
  return tree && { ...tree, skipped: () => (skipped ??= skipMatcher(request, repository)) };
}

/** Whose code may be shown. Citing a path in a finding must not be a way to see what retrieval would refuse. */
export function showable(
  request: Pick<ReviewRequest, "settings" | "fork" | "privatePaths">,
  repository: Repository,
  { whole, scoped }: Pick<Change, "whole" | "scoped">,
): PathMatcher {
  const retrieves = mayRetrieve(request) && repository.tree !== undefined;
  const isPrivate = new Set([SETTINGS_FILE, ...(request.privatePaths ?? [])]);
  return (path) =>
    whole.readable.has(path) ||
    scoped.readable.has(path) ||
    (retrieves && !whole.skipRule(path) && !isPrivate.has(path));
}

export type HeadAllowlist = Awaited<ReturnType<typeof openAllowlist>>;

/**
 * Refuses skipped files, and what retrieval would refuse at the head, whether or not it is on. A host that lists no
 * files has no links to follow.
 */
export function allowlistOf(
  request: Pick<ReviewRequest, "settings" | "head" | "base" | "privatePaths">,
  repository: Repository,
): Promise<HeadAllowlist> {
  const unlisted: FileTree = { list: async () => [], linkTarget: async () => undefined, async *read() {} };
  const { head, privatePaths } = request;
  const policy = skipMatcher(request, repository).then((isIgnored) => ({ isIgnored, privatePaths }));
  return openAllowlist(repository.tree?.(head) ?? unlisted, policy);
}

async function skipMatcher(
  { settings, base }: Pick<ReviewRequest, "settings" | "base">,
  repository: Repository,
): Promise<PathMatcher> {
  const skipRule = await readSkipRule(repository, base, [], pathMatcher(settings.ignore.paths));
  return (path) => skipRule(path) !== undefined;
}

function mayRetrieve({ settings, fork }: Pick<ReviewRequest, "settings" | "fork">): boolean {
  return settings.retrieval.enabled && !fork;
}
