import { resolve } from "node:path";
import type { MergeRequestOptions } from "@demur/adapters/gitlab";
import { overridesFrom } from "@demur/engine";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { screen } from "../trust/screen.js";
import { readSettingsFile, type SettingsFlags } from "./load.js";

/** What a review on any host takes from this machine. `root` is the clone's, if the command runs in one. */
export async function hostedOptions(
  target: string,
  flags: SettingsFlags & { dryRun?: boolean },
  root: string | undefined,
  session: Session,
): Promise<Pick<MergeRequestOptions, "env" | "signal" | "root" | "overrides" | "settingsFile" | "screen">> {
  const { directory, env, signal } = session;
  const { config: source } = flags;
  const settingsFile = source
    ? { source, content: await readSettingsFile(resolve(directory, source), source) }
    : undefined;
  return {
    ...{ env, signal, root: root ?? directory, overrides: overridesFrom(flags, env), settingsFile },
    screen: (settings, baseRef) => screen({ settings, pull: { target, baseRef } }, flags, session),
  };
}

export function describeClone(session: Session): Promise<{ root: string; originUrl?: string }> {
  return withRepository(session, async (repository) => ({
    root: repository.root,
    originUrl: await repository.originUrl(),
  }));
}
