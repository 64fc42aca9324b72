import { type Ports, type Progress, type ReviewRequest, SETTINGS_FILE } from "@demur/engine";
import { connectModels } from "../models/index.js";
import { type PullOptions, refuseIfMerged, type Session } from "./session.js";

export interface ReviewChoices extends PullOptions, Pick<ReviewRequest, "full" | "raise" | "waivedBy" | "notices"> {
  /** What a provider's `key_file` is relative to. */
  root?: string;
  onProgress?: (event: Progress) => void;
  /** Told the providers' keys before any is used, so that a log can mask them. */
  onSecrets?: (secrets: readonly string[]) => void;
}

/** What the engine needs to review a pull request, all but its history. With `priceOnly`, no key is needed. */
export async function engineInput(
  session: Session,
  options: ReviewChoices,
  priceOnly: boolean,
): Promise<{ request: ReviewRequest; ports: Ports; missingKey?: string }> {
  refuseIfMerged(session);
  const { pull, repository, settings, base, mergeBase, notices } = session;
  const { env, root, token, full, raise, waivedBy, onProgress, signal } = options;
  const { models, secrets, keyFiles, missingKey } = await connectModels(settings, { env, root, keyless: priceOnly });
  options.onSecrets?.(secrets);
  const { subject, head, baseRef, title, description, fork } = pull;
  const request: ReviewRequest = {
    settings,
    subject,
    head,
    base,
    mergeBase,
    baseRef,
    title,
    description,
    fork,
    full,
    raise,
    waivedBy,
    notices: [...(options.notices ?? []), ...notices],
    secrets: [token, ...secrets],
    privatePaths: [SETTINGS_FILE, ...(options.settingsFile ? [options.settingsFile.source] : []), ...keyFiles],
  };
  return { request, ports: { repository, models, onProgress, signal }, missingKey };
}
