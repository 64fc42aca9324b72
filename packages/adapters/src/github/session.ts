import { DemurError, type Settings } from "@demur/engine";
import { type FetchedRepository, fetchRepository } from "../git/index.js";
import { loadSettings, type SettingsChoice } from "./base-settings.js";
import { type Access, type Client, createClient } from "./client.js";
import { nameOf, type Pull, readPull } from "./pull.js";

export interface PullOptions extends Access, SettingsChoice {
  number: number;
  /** Where the temporary repository goes. By default, the system's folder for such things. */
  tempDir?: string;
}

/** A pull request with its commits fetched and its settings read. */
export interface Session {
  client: Client;
  pull: Pull;
  repository: FetchedRepository;
  base: string;
  mergeBase: string;
  settings: Settings;
  notices: string[];
}

export async function connect(options: PullOptions): Promise<Pick<Session, "client" | "pull">> {
  const client = createClient(options);
  return { client, pull: await readPull(client, { repository: options.repository, pull: options.number }) };
}

/** The temporary repository lasts as long as `work` does. */
export async function withSession<T>(
  options: PullOptions,
  { client, pull }: Pick<Session, "client" | "pull">,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const { host, token, env, tempDir, signal } = options;
  const url = `${host.serverUrl}/${pull.subject.repository}.git`;
  const repository = await fetchRepository({ url, token, env, tempDir, signal });
  try {
    const { head, baseRef } = pull;
    const { base, mergeBase } = await repository.fetchPull({ number: pull.subject.pull, head, baseRef });
    const { settings, notices } = await loadSettings(repository, { head, base, mergeBase, baseRef }, options);
    return await work({ client, pull, repository, base, mergeBase, settings, notices });
  } finally {
    await repository.close();
  }
}

/** A merged pull request's diff is empty, and a review of nothing must not be mistaken for a clean one. */
export function refuseIfMerged({ pull, mergeBase }: Session): void {
  if (pull.open || mergeBase !== pull.head) return;
  throw new DemurError(
    `${nameOf(pull.subject)} is already part of ${pull.baseRef}, so it has no changes left to review.\n` +
      'Review its commits in a clone with "demur review A..B".',
  );
}
