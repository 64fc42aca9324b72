import { mkdtempSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Git } from "../process/git.js";
import { type Checkout, copyIfPresent } from "./checkout.js";

/** The settings that say what counts as a change on this disk. Filters, monitors and hooks are not among them. */
const DISK_SETTINGS = [
  "core.autocrlf",
  "core.checkstat",
  "core.eol",
  "core.filemode",
  "core.ignorecase",
  "core.longpaths",
  "core.precomposeunicode",
  "core.sparsecheckout",
  "core.sparsecheckoutcone",
  "core.symlinks",
  "core.trustctime",
];

/** Git on the user's files, seen through a copy of their index. */
export function openWorkingCopy(checkout: Checkout): Git {
  const { scratch, gitDir, commonDir, root } = checkout;
  const index = join(mkdtempSync(join(scratch.dir, "index-")), "index");
  const written = statSync(checkout.index, { throwIfNoEntry: false });
  if (written) {
    copyIfPresent(checkout.index, index);
    // Git rereads a file that is no older than the index. With a newer date, the copy would hide such an edit.
    utimesSync(index, written.atime, Math.floor(written.mtimeMs / 1000));
  }
  const copy = (folder: string, paths: readonly string[]): void => {
    for (const path of paths) copyIfPresent(join(folder, path), join(scratch.dir, path));
  };
  copy(commonDir, ["info/exclude", "info/attributes"]);
  copy(gitDir, ["info/sparse-checkout", ...readdirSync(gitDir).filter((name) => name.startsWith("sharedindex."))]);
  return scratch.git.with({ GIT_WORK_TREE: root, GIT_INDEX_FILE: index }, root).using(diskSettings(checkout));
}

function diskSettings({ settings, env, root }: Checkout): Record<string, string> {
  const home = env.HOME ?? env.USERPROFILE ?? "/";
  const personalFile = (key: string, name: string): string => {
    const path = settings.get(key) ?? join(env.XDG_CONFIG_HOME || join(home, ".config"), "git", name);
    return path && resolve(root, path.startsWith("~/") ? join(home, path.slice(2)) : path);
  };
  return {
    ...Object.fromEntries([...settings].filter(([key]) => DISK_SETTINGS.includes(key))),
    "core.excludesFile": personalFile("core.excludesfile", "ignore"),
    "core.attributesFile": personalFile("core.attributesfile", "attributes"),
    "core.safecrlf": "false",
  };
}
