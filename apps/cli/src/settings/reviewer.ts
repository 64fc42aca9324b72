import { connectModels } from "@demur/adapters/models";
import { DemurError, type Models, type Settings } from "@demur/engine";
import type { Session } from "../session.js";
import { screen } from "../trust/screen.js";
import { hostTokens } from "./host-tokens.js";
import { readSettings, type SettingsFlags } from "./load.js";

/** The working copy's settings, their models, and what those must never be shown. */
export interface Reviewer {
  settings: Settings;
  models: Models;
  secrets: string[];
  privatePaths: string[];
}

/** A dry run needs no key. `withoutModels` needs no price either, yet still learns the providers' keys. */
export async function loadReviewer(
  root: string,
  flags: SettingsFlags & { dryRun?: boolean; withoutModels?: boolean },
  session: Session,
): Promise<Reviewer> {
  const { env } = session;
  const { settings: written, privatePaths } = await readSettings(root, flags, session);
  const settings = await screen(
    { settings: flags.withoutModels ? { ...written, models: {} } : written },
    flags,
    session,
  );
  const { models, secrets, keyFiles, missingKey } = await connectModels(settings, { env, root, keyless: flags.dryRun });
  if (missingKey && !flags.dryRun) throw new DemurError(missingKey);
  return { settings, models, secrets: [...secrets, ...hostTokens(env)], privatePaths: [...privatePaths, ...keyFiles] };
}
