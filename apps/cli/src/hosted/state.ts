import { type PullState, type SessionOptions, stateOn } from "@demur/adapters/forge";
import type { Session } from "../session.js";
import type { SettingsFlags } from "../settings/load.js";
import { openRequest } from "./open.js";

/**
 * The state of the pull or merge request that `target` names, with its name as the `source`. No key is read, so its
 * settings need no trust, and `screen` is only for a caller that wants to see them.
 */
export async function readHostedState(
  target: string,
  flags: SettingsFlags,
  session: Session,
  screen?: SessionOptions["screen"],
): Promise<PullState & { source: string }> {
  const { forge, name, options } = await openRequest(target, "either", flags, session);
  const state = await stateOn(forge, { ...options, screen });
  // The repository may have been renamed.
  return { ...state, source: name.replace(/.*(?=[#!])/, state.subject.repository) };
}
