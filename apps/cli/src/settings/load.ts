import { createReadStream } from "node:fs";
import { lstat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import {
  DemurError,
  overridesFrom,
  parseSettings,
  SETTINGS_FILE,
  type SettingOrigin,
  type Settings,
} from "@demur/engine";
import { reasonOf } from "../output/failure.js";
import { targetWithin, within } from "../paths.js";
import type { Session } from "../session.js";
import { screen } from "../trust/screen.js";

export interface SettingsFlags {
  config?: string;
  model?: string;
  profile?: string;
  /** US dollars per million tokens. */
  inputPrice?: number;
  outputPrice?: number;
}

export interface LocalSettings {
  settings: Settings;
  origins: SettingOrigin[];
  /** What to call the file. Absent when there is none. */
  source?: string;
  /** Every name of the file within the repository. */
  privatePaths: string[];
}

/** More than the limit for settings, so that the parser still sees an oversized file as one. */
const MAX_READ_BYTES = 1024 * 1024;

/** Settings to call models with. Unless it is a dry run, this fails for a model whose provider is not trusted. */
export async function loadSettings(
  root: string,
  flags: SettingsFlags & { dryRun?: boolean },
  session: Session,
): Promise<LocalSettings> {
  const local = await readSettings(root, flags, session);
  return { ...local, settings: await screen(local, flags, session) };
}

/** The settings of the working copy at `root`, with the flags and the environment applied, trusted or not. */
export async function readSettings(root: string, flags: SettingsFlags, session: Session): Promise<LocalSettings> {
  const source = flags.config ?? SETTINGS_FILE;
  const path = flags.config === undefined ? join(root, SETTINGS_FILE) : resolve(session.directory, flags.config);
  const absent = flags.config === undefined && !(await lstat(path).catch(() => undefined));
  const targetInside = await targetWithin(root, path);
  // A checked-out branch may be someone else's, and must not choose which of this machine's files is read.
  if (!absent && flags.config === undefined && targetInside === undefined) {
    throw new DemurError(
      `${SETTINGS_FILE} is a link that leaves the repository, so it was not read.\n` +
        "Replace it with a file, or name its target with --config.",
    );
  }

  const content = absent ? undefined : await readSettingsFile(path, source);
  const parsed = parseSettings(content, { source, overrides: overridesFrom(flags, session.env) });
  if (parsed.kind === "invalid") throw new DemurError(parsed.message);
  const privatePaths = [SETTINGS_FILE, within(root, path), targetInside].filter((name) => name !== undefined);
  const { settings, origins } = parsed;
  return { settings, origins, source: absent ? undefined : source, privatePaths: [...new Set(privatePaths)] };
}

export async function readSettingsFile(path: string, source: string): Promise<Uint8Array> {
  try {
    return await buffer(createReadStream(path, { end: MAX_READ_BYTES }));
  } catch (error) {
    throw new DemurError(`The settings in ${source} cannot be read (${reasonOf(error)}).\nCheck the path.`);
  }
}
