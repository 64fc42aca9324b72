import { posix } from "node:path";
import type { FileTree } from "./file-tree.js";
import { fold, twinFinder } from "./spelling.js";

export interface Policy {
  /** Paths that must not be read, such as those of `ignore.paths`. */
  isIgnored?: (path: string) => boolean;
  /** Files or directories that must not be read, nor whatever they are links to. They need not exist. */
  privatePaths?: readonly string[];
}

export type PathLocation = { kind: "listed" | "unlisted"; path: string } | { kind: "refused" };

/** Stands between every name and the tree. */
export interface Allowlist {
  /** Every listed path, allowed or not. */
  paths: ReadonlySet<string>;
  /** Whether a listed path may be read. */
  allows(path: string): boolean;
  /** Where a requested path leads. Refusal depends on spellings and links alone, never on what exists behind them. */
  locate(requested: string): Promise<PathLocation>;
}

const SETTINGS_FILE = ".demur.toml";
const RESERVED_NAMES = new Set([".git", "git~1", SETTINGS_FILE]);
const ABSOLUTE = /^(?:[/\\]|~\/|[a-z]:[/\\])/i;
// Linux gives up at the same count, which is also how a loop ends.
const MAX_LINKS = 40;
// Git can store a link of any length, though no file system would create it.
const MAX_TARGET_LENGTH = 1024;

export async function openAllowlist(tree: FileTree, pending: Policy | Promise<Policy>): Promise<Allowlist> {
  const [listed, policy] = await Promise.all([tree.list(), pending]);
  const paths = new Set(listed);
  const isIgnored = policy.isIgnored ?? ((): boolean => false);
  const twinsOf = twinFinder(paths);
  const targetOf = async (path: string): Promise<string | undefined> =>
    paths.has(path) ? tree.linkTarget(path) : undefined;

  const secrets = new Set<string>();
  for (const path of [SETTINGS_FILE, ...(policy.privatePaths ?? [])]) {
    const spelled = posix.normalize(path.replaceAll("\\", "/"));
    const places = [spelled, (await follow(spelled, targetOf))?.path, await tree.realPath?.(path)];
    for (const place of places) if (place) secrets.add(fold(place.replace(/\/$/, "")));
  }

  const isPrivate = (path: string): boolean => {
    let prefix = "";
    return fold(path)
      .split("/")
      .some((segment) => {
        prefix = prefix === "" ? segment : `${prefix}/${segment}`;
        return RESERVED_NAMES.has(segment) || secrets.has(prefix);
      });
  };

  const allows = (path: string): boolean => {
    if (isPrivate(path)) return false;
    if (!policy.isIgnored) return true;
    // A listed path is not simply folded, for "*.md" with "!README.md" would then refuse the exception.
    const others = paths.has(path) ? twinsOf(path) : [fold(path), fold(path).normalize("NFD")];
    const spellings = new Set([path, path.normalize("NFC"), path.normalize("NFD"), ...others]);
    return ![...spellings].some((spelling) => isIgnored(spelling));
  };

  const locate = async (requested: string): Promise<PathLocation> => {
    // ".." is settled before any link is read, so that a detour cannot be used to probe a refused directory.
    const spelled = paths.has(requested) ? requested : posix.normalize(requested.replaceAll("\\", "/"));
    const route = await follow(spelled, targetOf);
    if (!route || ![...route.through, route.path].every((path) => path === "" || allows(path))) {
      return { kind: "refused" };
    }
    return { kind: paths.has(route.path) ? "listed" : "unlisted", path: route.path };
  };

  return { paths, allows, locate };
}

/**
 * Resolves links as a file system would, but inside the tree. `through` holds each link met, and each name that the
 * file had on the way. Undefined for a path that leaves the tree or loops.
 */
async function follow(
  start: string,
  targetOf: (path: string) => Promise<string | undefined>,
): Promise<{ path: string; through: string[] } | undefined> {
  if (ABSOLUTE.test(start)) return undefined;
  const through: string[] = [];
  const behind: string[] = [];
  let ahead = start.split("/").reverse();
  let links = 0;
  for (let segment = ahead.pop(); segment !== undefined; segment = ahead.pop()) {
    if (segment === "" || segment === ".") continue;
    if (segment === "..") {
      if (behind.pop() === undefined) return undefined;
      continue;
    }
    const here = [...behind, segment].join("/");
    const target = await targetOf(here);
    if (target === undefined) {
      behind.push(segment);
      continue;
    }
    if (++links > MAX_LINKS || target.length > MAX_TARGET_LENGTH || ABSOLUTE.test(target)) return undefined;
    through.push(here);
    if (!ahead.includes("..")) through.push(posix.join(here, ahead.toReversed().join("/")));
    ahead = ahead.concat(target.split("/").reverse());
  }
  return { path: behind.join("/"), through };
}
