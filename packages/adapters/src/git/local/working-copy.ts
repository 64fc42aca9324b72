import { mkdtempSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { filesHolding } from "../objects/grep.js";
import { decodePath } from "../objects/listing.js";
import type { Git } from "../process/git.js";
import { type Checkout, copyIfPresent } from "./checkout.js";
import { withoutUnchangedFiltered } from "./filtered-files.js";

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

/** The user's files, seen through a copy of their index. Paths are raw, as `Git.fields` gives them. */
export class WorkingCopy {
  private constructor(
    private readonly checkout: Checkout,
    private readonly git: Git,
    private readonly settings: Record<string, string>,
  ) {}

  static open(checkout: Checkout): WorkingCopy {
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
    const git = scratch.git.with({ GIT_WORK_TREE: root, GIT_INDEX_FILE: index }, root);
    return new WorkingCopy(checkout, git, diskSettings(checkout));
  }

  /** Tracked files, and new ones that git does not ignore, each after its `ls-files -v` letter and a space. */
  tagged(): Promise<string[]> {
    return this.list("-v", "--cached", "--others", "--exclude-standard");
  }

  holding(words: readonly string[], ...flags: string[]): Promise<string[] | undefined> {
    return filesHolding(this.git, words, flags, this.settings);
  }

  /** What differs from the index: edited, deleted, conflicted and new files, except for the new ones in `without`. */
  async unstaged(without: readonly string[]): Promise<string[]> {
    const [modified, conflicted, untracked] = await Promise.all([
      this.list("--modified"),
      this.conflicted(),
      this.untracked(),
    ]);
    const edited = await withoutUnchangedFiltered(this.checkout, this.git, this.settings, modified);
    const added = untracked.filter((path) => !without.includes(decodePath(path)));
    return [...new Set([...edited, ...conflicted, ...added])];
  }

  async conflicted(): Promise<string[]> {
    return (await this.list("--unmerged")).map((row) => row.slice(row.indexOf("\t") + 1));
  }

  /** The id of a tree that holds the index, with `paths` as they are on disk. */
  async writeTree(paths: readonly string[]): Promise<string> {
    const { settings } = this;
    if (paths.length > 0) {
      const input = [Buffer.from(`${outsideReplacedFolders(paths).join("\0")}\0`, "latin1")];
      await this.git.bytes(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input, settings });
    }
    return this.git.text(["write-tree", "--missing-ok"], { settings });
  }

  /** A name that ends in a slash is a repository of its own, which is no part of this one. */
  private async untracked(): Promise<string[]> {
    return (await this.list("--others", "--exclude-standard")).filter((path) => !path.endsWith("/"));
  }

  private list(...flags: string[]): Promise<string[]> {
    return this.git.fields(["ls-files", "-z", ...flags], { settings: this.settings });
  }
}

/** Git refuses a path that now leads through a link. Adding the link, which comes later in the list, removes it anyway. */
function outsideReplacedFolders(paths: readonly string[]): string[] {
  const positions = new Map(paths.map((path, position) => [path, position]));
  return paths.filter((path, position) => {
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
      if ((positions.get(path.slice(0, slash)) ?? -1) > position) return false;
    }
    return true;
  });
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
