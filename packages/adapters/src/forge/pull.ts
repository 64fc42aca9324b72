import { shortSha } from "@demur/engine";
import type { Subject } from "@demur/marker";
import type { Conversation, Forge, Pull } from "./forge.js";

export function nameOf({ repository, pull }: Subject): string {
  return `${repository}#${pull}`;
}

/** Why a review of `before` no longer describes the pull request, if it does not, as of the reading `latest`. */
export async function whatMoved(
  forge: Pick<Forge, "readPull">,
  before: Pick<Pull, "head" | "baseRef">,
  latest: Pick<Conversation, "position">,
): Promise<string | undefined> {
  const now = latest.position ?? (await forge.readPull());
  if (now.head !== before.head) return `The head moved to ${shortSha(now.head)}`;
  if (now.baseRef !== before.baseRef) return "The base branch was changed";
  return undefined;
}
