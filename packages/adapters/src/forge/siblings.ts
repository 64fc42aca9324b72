import { type Settings, type Sibling, standingOf } from "@demur/engine";
import { recall } from "@demur/marker";
import type { Forge } from "./forge.js";
import { historyReader } from "./history.js";

/** Another open pull request with this head that is blocked, or else one that is unread. */
export async function unclearedSibling(
  forge: Pick<Forge, "siblingsAt">,
  head: string,
  settings: Settings,
): Promise<Sibling | undefined> {
  let unread: Sibling | undefined;
  for (const { forge: theirs, pull } of (await forge.siblingsAt?.(head)) ?? []) {
    const standing = standingOf(recall(await historyReader(theirs, pull, settings)(), pull.subject), pull, settings);
    if (standing === "blocked") return { number: pull.subject.pull, standing };
    if (standing === "unread") unread ??= { number: pull.subject.pull, standing };
  }
  return unread;
}
