import {
  DemurError,
  type ModelChoice,
  type Ports,
  type Progress,
  type ReviewRequest,
  SETTINGS_FILE,
  type Settings,
} from "@demur/engine";
import type { Environment } from "../environment.js";
import { type FetchedRepository, fetchRepository } from "../git/index.js";
import { connectModels } from "../models/index.js";
import { loadSettings, type SettingsChoice } from "./base-settings.js";
import type { Forge, Pull, Remote } from "./forge.js";
import { nameOf } from "./pull.js";

export interface SessionOptions extends SettingsChoice {
  env: Environment;
  signal?: AbortSignal;
  /** Where the temporary repository goes. By default, the system's folder for such things. */
  tempDir?: string;
}

export interface ReviewChoices
  extends SessionOptions,
    Pick<ReviewRequest, "full" | "raise" | "waivedBy" | "notices" | "refresh" | "recheck" | "secrets"> {
  /** Your own, in place of those that the settings name. No key is looked for then. */
  models?: ModelChoice;
  /** What a provider's `key_file` is relative to. */
  root?: string;
  onProgress?: (event: Progress) => void;
  /** Told the providers' keys before any is used, so that a log can mask them. */
  onSecrets?: (secrets: readonly string[]) => void;
}

/** A pull request with its commits fetched and its settings read. */
export interface PullSession {
  pull: Pull;
  remote: Remote;
  repository: FetchedRepository;
  base: string;
  mergeBase: string;
  settings: Settings;
  notices: string[];
}

/** The temporary repository lasts as long as `work` does. */
export async function withSession<T>(
  forge: Pick<Forge, "remoteOf">,
  pull: Pull,
  options: SessionOptions,
  work: (session: PullSession) => Promise<T>,
): Promise<T> {
  const remote = forge.remoteOf(pull);
  const { repository, base, mergeBase } = await fetchCommits(pull, remote, options).catch((error: unknown) => {
    if (!remote.standby || !(error instanceof DemurError)) throw error;
    // The first failure is the one that names what the user can mend.
    return fetchCommits(pull, { ...remote, ...remote.standby }, options).catch(() => Promise.reject(error));
  });
  try {
    const { head, baseRef } = pull;
    const { settings, notices } = await loadSettings(repository, { head, base, mergeBase, baseRef }, options);
    return await work({ pull, remote, repository, base, mergeBase, settings, notices });
  } finally {
    await repository.close();
  }
}

async function fetchCommits(
  { subject, head, baseRef, name }: Pull,
  { url, user, token, tokenAdvice, headRef }: Remote & { user?: string },
  { env, tempDir, signal }: SessionOptions,
): Promise<Pick<PullSession, "repository" | "base" | "mergeBase">> {
  const repository = await fetchRepository({ url, user, token, tokenAdvice, env, tempDir, signal });
  try {
    return { repository, ...(await repository.fetchPull({ number: subject.pull, head, baseRef, headRef, name })) };
  } catch (error) {
    await repository.close();
    throw error;
  }
}

/** What the engine needs to review a pull request, all but its history. With `keyless`, no key is looked for. */
export async function engineInput(
  { pull, remote, repository, settings, base, mergeBase, notices }: PullSession,
  options: ReviewChoices,
  keyless: boolean,
): Promise<{ request: ReviewRequest; ports: Ports; missingKey?: string }> {
  const { subject, head, baseRef, title, description, fork } = pull;
  // A merged pull request's diff is empty, and a review of nothing must not be mistaken for a clean one.
  if (!pull.open && mergeBase === head) {
    throw new DemurError(
      `${pull.name ?? nameOf(subject)} is already part of ${baseRef}, so it has no changes left to review.\n` +
        'Review its commits in a clone with "demur review A..B".',
    );
  }
  const { env, root, full, raise, waivedBy, refresh, recheck, onProgress, signal } = options;
  const connection = await connectModels(options.models ? { ...settings, models: {} } : settings, {
    env,
    root,
    keyless,
  });
  const { keyFiles, missingKey } = connection;
  const models: Ports["models"] = options.models ? { kind: "ready", ...options.models } : connection.models;
  const secrets = [...connection.secrets, ...(options.secrets ?? [])];
  options.onSecrets?.(secrets);
  const request: ReviewRequest = {
    ...{ settings, subject, head, base, mergeBase, baseRef, title, description, fork, full, raise, waivedBy, refresh },
    recheck,
    notices: [...(options.notices ?? []), ...notices],
    secrets: [remote.token, ...(remote.standby ? [remote.standby.token] : []), ...secrets],
    privatePaths: [SETTINGS_FILE, ...(options.settingsFile ? [options.settingsFile.source] : []), ...keyFiles],
  };
  return { request, ports: { repository, models, onProgress, signal }, missingKey };
}
