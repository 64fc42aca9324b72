import { findToken, locateMergeRequest, type MergeRequestOptions } from "@demur/adapters/gitlab";
import { DemurError } from "@demur/engine";
import { mendable } from "../output/failure.js";
import type { Session } from "../session.js";
import { describeClone, hostedOptions } from "./hosted-options.js";
import type { SettingsFlags } from "./load.js";

/** Where the merge request is that `target` or the pipeline names, the token for it, and what overrides its settings. */
export async function mergeRequestOptions(
  target: string | undefined,
  flags: SettingsFlags,
  session: Session,
): Promise<MergeRequestOptions> {
  const { env } = session;
  // A URL or a pipeline names its project, so neither needs a clone.
  const found = await describeClone(session).catch(mendable);
  const clone = found instanceof DemurError ? undefined : found;
  const address = locateMergeRequest(target, { env, originUrl: clone?.originUrl });
  const options = await hostedOptions(target ?? String(address.number), flags, clone?.root, session);
  return { ...address, ...options, token: findToken(env) };
}
