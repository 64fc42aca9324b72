import { type FileTree, openAllowlist } from "@demur/retrieval";
import { type PathMatcher, pathMatcher } from "@demur/scope";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { SETTINGS_FILE } from "../settings/schema.js";
import type { Change } from "./read-change.js";

/** The files that retrieval searches, unless it is off. */
export function retrievalTree(
  request: Pick<ReviewRequest, "settings" | "fork" | "head">,
  repository: Repository,
): FileTree | undefined {
  return mayRetrieve(request) ? repository.tree?.(request.head) : undefined;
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
    (retrieves && !whole.isIgnored(path) && !isPrivate.has(path));
}

export type HeadAllowlist = Awaited<ReturnType<typeof openAllowlist>>;

/** What retrieval would refuse at the head, whether or not it is on. A host that lists no files has no links to follow. */
export function allowlistOf(
  { settings, head, privatePaths }: Pick<ReviewRequest, "settings" | "head" | "privatePaths">,
  repository: Repository,
): Promise<HeadAllowlist> {
  const unlisted: FileTree = { list: async () => [], linkTarget: async () => undefined, async *read() {} };
  return openAllowlist(repository.tree?.(head) ?? unlisted, {
    isIgnored: pathMatcher(settings.ignore.paths),
    privatePaths,
  });
}

function mayRetrieve({ settings, fork }: Pick<ReviewRequest, "settings" | "fork">): boolean {
  return settings.retrieval.enabled && !fork;
}
