import { type Exemption, pusherOf, type Settings, sameName, skipOf } from "@demur/engine";
import type { Marker } from "@demur/marker";
import { asForgeFailure, type BranchPush, type Forge, ForgeFailure, type Pull } from "./forge.js";

/**
 * Which `[skip]` setting covers the pull request, and who pushed its unread code if that matters. `pusher` is what the
 * run's event suggests. Where nobody is known to have pushed it, a model reads it.
 */
export async function skipOn(
  forge: Pick<Forge, "pushesTo">,
  { pull, settings }: { pull: Pull; settings: Settings },
  marker: Marker | undefined,
  pusher?: string,
): Promise<{ skip?: Exemption; pushedBy?: string }> {
  if (!settings.skip.authors.some((login) => sameName(login, pull.author))) {
    return { skip: skipOf(pull, undefined, settings) };
  }
  // A bot may open a pull request for a person's commits, or push on top of one whose run was cancelled.
  const isOnRecord = marker?.head === pull.head && marker.pushedBy !== undefined;
  const pushes = isOnRecord ? [] : await forge.pushesTo?.(pull).catch(asForgeFailure);
  const pushers = pushes instanceof ForgeFailure ? [] : pushersSince(marker?.head, pull.head, pushes ?? []);
  const latest = pushers.find((login) => !sameName(login, pull.author)) ?? pushers[0] ?? pusher;
  const pushedBy = pusherOf(pull, latest, marker);
  return { skip: skipOf(pull, pushedBy, settings), pushedBy };
}

/** Who pushed the commits that `head` has gained since `reviewed`, newest first. */
function pushersSince(reviewed: string | undefined, head: string, pushes: readonly BranchPush[]): string[] {
  const start = pushes.findIndex((push) => push.head === head);
  const since = start === -1 ? [] : pushes.slice(start);
  const last = since.findIndex(({ isOnTop }, at) => !isOnTop || since[at + 1]?.head === reviewed);
  return since.slice(0, last === -1 ? undefined : last + 1).flatMap(({ by }) => by ?? []);
}
