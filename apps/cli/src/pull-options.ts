import { resolve } from "node:path";
import { openRepository } from "@demur/adapters/git";
import { findToken, hostFrom, locatePullRequest, type PullReviewOptions } from "@demur/adapters/github";
import { DemurError, overridesFrom } from "@demur/engine";
import { readSettingsFile, type SettingsFlags } from "./local-settings.js";
import type { Session } from "./session.js";

/** Where the pull request that `target` names is, the token for it, and the settings that override its base's. */
export async function pullOptions(
  target: string,
  flags: SettingsFlags,
  session: Session,
): Promise<Omit<PullReviewOptions, "publish">> {
  const { directory, env, signal } = session;
  const isUrl = target.includes("://");
  // A URL names its repository, so it works outside a clone too.
  const clone = await describeClone(session).catch((error: unknown) => {
    if (isUrl && error instanceof DemurError) return undefined;
    throw error;
  });
  const address = locatePullRequest(target, { env, originUrl: clone?.originUrl });
  const { serverUrl } = address.host;
  if (isUrl && serverUrl !== hostFrom(env).serverUrl) {
    throw new DemurError(
      `${serverUrl} is known only from that URL, so it was sent no token.\n` +
        `If it is your GitHub Enterprise server, set GITHUB_SERVER_URL=${serverUrl}.`,
    );
  }

  const { config: source } = flags;
  const settingsFile = source
    ? { source, content: await readSettingsFile(resolve(directory, source), source) }
    : undefined;
  const token = await findToken(address.host, env);
  const overrides = overridesFrom(flags, env);
  return { ...address, token, env, signal, root: clone?.root ?? directory, overrides, settingsFile };
}

async function describeClone(session: Session): Promise<{ root: string; originUrl?: string }> {
  const repository = await openRepository(session.directory, session);
  const originUrl = await repository.originUrl().finally(() => repository.close());
  return { root: repository.root, originUrl };
}
