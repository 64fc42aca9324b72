import type { Patch } from "./change.js";
import type { PathMatcher } from "./ignore-matcher.js";

export type SkipReason =
  | "ignored"
  | "lock file"
  | "minified"
  | "source map"
  | "generated"
  | "binary"
  | "pure rename"
  | "mode change"
  | "submodule"
  | "Git LFS pointer"
  | "bulk data"
  | "notebook outputs";

/** A table of up to this size is reviewed like any other file. */
export const MAX_DATA_BYTES = 256 * 1024;

// By exact name: a pattern such as "*.lock" would let a change hide a script by naming it so.
const LOCK_FILES = new Set([
  ...["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb", "deno.lock"],
  ...["Pipfile.lock", "poetry.lock", "pdm.lock", "uv.lock", "pylock.toml", "conda-lock.yml", "pixi.lock"],
  ...["Cargo.lock", "go.sum", "go.work.sum", "Gopkg.lock", "glide.lock", "Gemfile.lock", "composer.lock"],
  ...["gradle.lockfile", "packages.lock.json", "paket.lock", "conan.lock", "MODULE.bazel.lock", "Chart.lock"],
  ...["Package.resolved", "Podfile.lock", "Cartfile.resolved", "pubspec.lock", "mix.lock", "rebar.lock"],
  ...["flake.lock", "renv.lock", "stack.yaml.lock", "cabal.project.freeze", ".terraform.lock.hcl"],
]);

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:[\da-f]{64}\r?\nsize \d+\r?$/;

/** Whether a path names records, one after another. Plain JSON, YAML, XML and SQL do not: they can be code or settings. */
export function isDataPath(path: string): boolean {
  return /\.(?:[ctp]sv|tab|jsonl|jsonlines|ndjson|ldjson|geojsonl?|arff)$/i.test(path);
}

/** Why a path is left unread whatever it holds. Neither matcher may come from the change under review. */
export function skipByPath(
  path: string,
  rules: { isIgnored?: PathMatcher; isGenerated?: PathMatcher } = {},
): SkipReason | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (rules.isIgnored?.(path)) return "ignored";
  if (LOCK_FILES.has(name)) return "lock file";
  if (/\.(?:[cm]?[jt]sx?|css)\.map$/.test(name)) return "source map";
  if (name.includes(".min.")) return "minified";
  return rules.isGenerated?.(path) ? "generated" : undefined;
}

/** Whether a file was skipped as a bundler's output, whose few lines can be of any length. */
export function isBundled(reason: SkipReason | undefined): boolean {
  return reason === "minified" || reason === "source map";
}

/** Why a patch holds nothing to read. */
export function skipByContent({ before, after, oldPath, binary, hunks }: Patch): SkipReason | undefined {
  if ([before, after].every((version) => !version || version.kind === "submodule")) return "submodule";
  if (binary) return "binary";
  if (isBetweenPointers(hunks)) return "Git LFS pointer";
  // Equal bytes have hunks when they passed for a binary under their old name, and so were never read.
  if (!before || !after || before.id !== after.id || hunks.length > 0) return undefined;
  // The same bytes mean something else once a file becomes a link, or a link a file.
  if ((before.kind === "link") !== (after.kind === "link")) return undefined;
  return oldPath === undefined ? "mode change" : "pure rename";
}

/** Each side is a pointer and nothing more, or is empty. A pointer that replaces source removes code, and is read. */
function isBetweenPointers([hunk, another]: Patch["hunks"]): boolean {
  // With three lines of context, a hunk that holds only a pointer's three lines is the whole file.
  if (!hunk || another || hunk.lines.length > 6 || hunk.oldStart > 1 || hunk.newStart > 1) return false;
  const side = (without: string): string[] =>
    hunk.lines.filter(([sign]) => sign !== without).map((line) => line.slice(1));
  const [old, now] = [side("+"), side("-")];
  const isPointerOrEmpty = (lines: string[]): boolean => lines.length === 0 || LFS_POINTER.test(lines.join("\n"));
  return isPointerOrEmpty(old) && isPointerOrEmpty(now) && hunk.lines.slice(-3).some(([sign]) => sign !== " ");
}
