import { findToken, hostFrom, locatePullRequest, type PullReviewOptions } from "@demur/adapters/github";
import { DemurError } from "@demur/engine";
import type { Session } from "../session.js";
import { describeClone, hostedOptions } from "./hosted-options.js";
import type { SettingsFlags } from "./load.js";

/** Where the pull request that `target` names is, the token for it, and the settings that override its base's. */
export async function pullOptions(
  target: string,
  flags: SettingsFlags,
  session: Session,
): Promise<Omit<PullReviewOptions, "publish">> {
  const { env } = session;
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
  return {
    ...address,
    ...(await hostedOptions(target, flags, clone?.root, session)),
    token: await findToken(address.host, env),
  };
}
