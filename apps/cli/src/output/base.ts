import type { BaseReason, Target } from "@demur/adapters/git";
import { plainText, shortSha } from "@demur/engine";

const WHY: Record<BaseReason, string> = {
  shared: "the nearest long-lived branch on a remote",
  upstream: "its upstream",
  "pull-request": "where the pull request begins",
  "other-authors": "which holds only other people's commits",
  "local-default": "as no remote has a default branch",
  pushed: "as no default branch shares its history",
  "last-review": "as no remote has it and what came before has passed",
  "first-push": "as this is its first push",
  "never-reviewed": "as no remote has it and no review of it has passed",
};

/** Which base was chosen and why, in one line. */
export function baseLine(
  branch: string | undefined,
  { mergeBase }: Pick<Target, "mergeBase">,
  chosen: NonNullable<Target["chosen"]>,
): string {
  const { reason, name } = chosen;
  const commit = shortSha(mergeBase);
  const isWhole = reason === "first-push" || reason === "never-reviewed";
  const extent = isWhole ? "whole" : `from ${name ? `${name} (${commit})` : commit}`;
  return plainText(`demur: reviewing ${branch ?? "HEAD"} ${extent}, ${WHY[reason]}`);
}
