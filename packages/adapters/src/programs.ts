import { delimiter, isAbsolute, join } from "node:path";
import which from "which";
import type { Environment } from "./environment.js";

/** Where a program is looked for when no PATH is set. */
const DEFAULT_PATH = "/usr/bin:/bin";
/** What Windows can start without a shell. */
const WINDOWS_EXTENSIONS = ".EXE;.COM";

/**
 * The absolute path of a program on the PATH. Given a bare name, Windows looks in the current folder first, as every
 * system does for an empty or relative entry. That folder may hold the code under review, so none of those count.
 */
export function findProgram(name: string, env: Environment): string | undefined {
  const path = env.PATH ?? Object.entries(env).find(([key]) => key.toUpperCase() === "PATH")?.[1] ?? DEFAULT_PATH;
  for (const entry of path.split(delimiter)) {
    const folder = entry.replace(/^"(.*)"$/, "$1");
    // Handed a whole path, `which` leaves out its own look at the current folder.
    const found = isAbsolute(folder) && which.sync(join(folder, name), { nothrow: true, pathExt: WINDOWS_EXTENSIONS });
    if (found) return found;
  }
  return undefined;
}
