import { connectModels } from "@demur/adapters/models";
import { DemurError, type Models, type ReviewRequest } from "@demur/engine";
import type { Session } from "../session.js";
import { hostTokens } from "./host-tokens.js";
import { loadSettings, type SettingsFlags } from "./load.js";

/** The working copy's settings, their models, and what those must never be shown. */
export interface Reviewer extends Pick<ReviewRequest, "settings" | "secrets" | "privatePaths"> {
  models: Models;
}

/** A dry run needs no key. */
export async function loadReviewer(
  root: string,
  flags: SettingsFlags & { dryRun?: boolean },
  session: Session,
): Promise<Reviewer> {
  const { env } = session;
  const { settings, privatePaths } = await loadSettings(root, flags, session);
  const { models, secrets, keyFiles, missingKey } = await connectModels(settings, { env, root, keyless: flags.dryRun });
  if (missingKey && !flags.dryRun) throw new DemurError(missingKey);
  return { settings, models, secrets: [...secrets, ...hostTokens(env)], privatePaths: [...privatePaths, ...keyFiles] };
}
