import { type Exemption, pusherOf, type Settings, skipOf } from "@demur/engine";
import type { Memory } from "@demur/marker";
import { asForgeFailure, type Forge, ForgeFailure, type Pull } from "./forge.js";
import { sameLogin } from "./pull.js";

/**
 * Which `[skip]` setting covers the pull request, and who pushed its unread code if that matters. `pusher` is what the
 * run's event tells of the head. Where nobody is known to have pushed it, a model reads it.
 */
export async function skipOn(
  forge: Pick<Forge, "pusherOf">,
  { pull, settings }: { pull: Pull; settings: Settings },
  { marker }: Pick<Memory, "marker">,
  pusher?: string,
): Promise<{ skip?: Exemption; pushedBy?: string }> {
  let pushedBy: string | undefined;
  if (settings.skip.authors.some((login) => sameLogin(login, pull.author))) {
    pushedBy = pusherOf(pull, pusher, marker);
    const told = pushedBy === undefined ? await forge.pusherOf?.(pull).catch(asForgeFailure) : undefined;
    if (told && !(told instanceof ForgeFailure)) pushedBy = pusherOf(pull, told, marker);
  }
  return { skip: skipOf(pull, pushedBy, settings), pushedBy };
}
