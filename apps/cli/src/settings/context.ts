import { connectModels } from "@demur/adapters/models";
import { createMasker, type Masker } from "@demur/engine";
import { type PathMatcher, pathMatcher } from "@demur/scope";
import type { Session } from "../session.js";
import { screen } from "../trust/screen.js";
import { hostTokens } from "./host-tokens.js";
import { readSettings, type SettingsFlags } from "./load.js";

/** What the settings and the environment mean for `demur context`. */
export interface ContextSettings {
  policy: { isIgnored?: PathMatcher; privatePaths: string[] };
  /** Knows our own keys and tokens. */
  masker: Masker;
  maxKb: number;
}

export async function loadContextSettings(
  root: string,
  flags: SettingsFlags,
  session: Session,
): Promise<ContextSettings> {
  const { env } = session;
  const { settings: written, privatePaths } = await readSettings(root, flags, session);
  // No model is called, so none needs a key or a price. The providers' keys must still stay out of the answers.
  const idle = { ...written, models: {} };
  const settings = flags.config === undefined ? await screen({ settings: idle }, {}, session) : idle;
  const { keyFiles, secrets } = await connectModels(settings, { env, root });
  return {
    policy: {
      isIgnored: settings.ignore.paths.length > 0 ? pathMatcher(settings.ignore.paths) : undefined,
      privatePaths: [...privatePaths, ...keyFiles, ...(settings.unreadKeyFiles ?? [])],
    },
    masker: createMasker([...secrets, ...hostTokens(env)]),
    maxKb: settings.retrieval.max_kb,
  };
}
