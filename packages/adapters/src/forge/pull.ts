import { shortSha } from "@demur/engine";
import type { Subject } from "@demur/marker";
import type { Pull } from "./forge.js";

type PullPosition = Pick<Pull, "head" | "baseRef">;

export function nameOf({ repository, pull }: Subject): string {
  return `${repository}#${pull}`;
}

export function sameLogin(a: string, b: string | undefined): boolean {
  return a.toLowerCase() === b?.toLowerCase();
}

/** Why a review of `before` no longer describes the pull request, if it does not. */
export function whatMoved(before: PullPosition, now: PullPosition): string | undefined {
  if (now.head !== before.head) return `The head moved to ${shortSha(now.head)}`;
  if (now.baseRef !== before.baseRef) return "The base branch was changed";
  return undefined;
}
