import { type PullState, readPullState } from "@demur/adapters/github";
import { isOnGitLab, type MergeRequestOptions, readMergeRequestState } from "@demur/adapters/gitlab";
import type { Session } from "../session.js";
import { describeClone } from "../settings/hosted-options.js";
import type { SettingsFlags } from "../settings/load.js";
import { mergeRequestOptions } from "../settings/merge-request-options.js";
import { pullOptions } from "../settings/pull-options.js";

/**
 * The state of the pull or merge request that `target` names, with its name as the `source`. No key is read, so its
 * settings need no trust, and `screen` is only for a caller that wants to see them.
 */
export async function readHostedState(
  target: string,
  flags: SettingsFlags,
  session: Session,
  screen?: MergeRequestOptions["screen"],
): Promise<PullState & { source: string }> {
  const onGitLab = /^\d+$/.test(target)
    ? isOnGitLab({ env: session.env, originUrl: (await describeClone(session)).originUrl })
    : /^!|\/merge_requests\/\d/.test(target);
  const state = onGitLab
    ? await readMergeRequestState({ ...(await mergeRequestOptions(target, flags, session)), screen })
    : await readPullState({ ...(await pullOptions(target, flags, session)), screen });
  return { ...state, source: `${state.subject.repository}${onGitLab ? "!" : "#"}${state.subject.pull}` };
}
