import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { DemurError } from "@demur/engine";
import { reasonOf } from "../output/failure.js";
import { realPathOf, targetWithin } from "../paths.js";
import type { Session } from "../session.js";
import { digestOf, type ProviderRoute } from "./routes.js";

/** Where a command runs: a clone, or outside any, a plain folder that stands for both. */
export interface Workplace {
  root: string;
  /** What linked work trees share. */
  commonDir: string;
}

/**
 * The folder that holds an empty file for each route that the user agreed to in this clone. It lies in the user's home,
 * since an archive or an embedded repository can bring a `.git` of its own making.
 */
export async function agreementsFolder({ root, commonDir }: Workplace, env: Session["env"]): Promise<string> {
  const { XDG_STATE_HOME: given = "", HOME, USERPROFILE } = env;
  const state = isAbsolute(given) ? given : join(HOME || USERPROFILE || homedir(), ".local", "state");
  const clone = createHash("sha256").update(await realPathOf(commonDir));
  const folder = await realPathOf(join(state, "demur", "trust", clone.digest("hex").slice(0, 32)));
  // Where the home folder is itself the working copy, a branch could commit an agreement.
  const isInReach = commonDir !== root && (await targetWithin(root, folder)) !== undefined;
  return isInReach ? join(commonDir, "demur", "trust") : folder;
}

export function isAgreed(folder: string, route: ProviderRoute): boolean {
  return existsSync(join(folder, digestOf(route)));
}

export async function agree(folder: string, routes: readonly ProviderRoute[]): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const route of routes) await writeFile(join(folder, digestOf(route)), "");
  } catch (error) {
    throw new DemurError(
      `Your agreement cannot be kept in ${folder} (${reasonOf(error)}), so nothing is trusted.\n` +
        "Set XDG_STATE_HOME to a folder that you can write to.",
    );
  }
}
