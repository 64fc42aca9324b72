import { resolve } from "node:path";
import type { Forge, RunOptions } from "@demur/adapters/forge";
import { DemurError, overridesFrom } from "@demur/engine";
import { describeClone } from "../repository.js";
import type { Session } from "../session.js";
import { hostTokens } from "../settings/host-tokens.js";
import { readSettingsFile, type SettingsFlags } from "../settings/load.js";
import { screen } from "../trust/screen.js";
import { HOSTS, hostOfTarget } from "./hosts.js";

/** "either": whichever `target` or origin suggests. */
export type RequestKind = "pull" | "merge" | "either";

interface OpenedRequest {
  forge: Forge;
  /** As in `acme/shop#7`. */
  name: string;
  /** What a run takes from this machine. */
  options: Omit<RunOptions, "publish">;
}

/** The pull or merge request that `target` names, or else the pipeline. */
export async function openRequest(
  target: string | undefined,
  kind: RequestKind,
  flags: SettingsFlags & { dryRun?: boolean; publish?: boolean },
  session: Session,
): Promise<OpenedRequest> {
  const { directory, env, signal } = session;
  // A URL or a job names its repository, so neither needs a clone.
  const clone = await describeClone(session).catch((error: unknown) => {
    const isNamed = kind === "merge" || target?.includes("://") || env.CI_PROJECT_PATH || env.GITHUB_REPOSITORY;
    if (isNamed && error instanceof DemurError) return undefined;
    throw error;
  });
  const { config: source } = flags;
  const settingsFile = source
    ? { source, content: await readSettingsFile(resolve(directory, source), source) }
    : undefined;
  const overrides = overridesFrom(flags, env);

  const from = { env, signal, originUrl: clone?.originUrl };
  const suggested = kind === "merge" ? "gitlab" : hostOfTarget(target ?? "", from);
  const host = kind === "pull" && suggested === "gitlab" ? "github" : suggested;
  const { forge, name } = await HOSTS[host].open(target, from, flags.publish && !flags.dryRun);
  const pull = target ?? name.replace(/.*!/, "");
  const options: OpenedRequest["options"] = {
    env,
    signal,
    root: clone?.root ?? directory,
    overrides,
    settingsFile,
    secrets: hostTokens(env),
    screen: (settings, baseRef) => screen({ settings, pull: { target: pull, baseRef } }, flags, session),
  };
  return { forge, name, options };
}
