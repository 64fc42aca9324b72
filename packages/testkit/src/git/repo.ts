import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** For each path: its content, a link, an edit of its present text, or null to delete it. */
export type Files = Record<string, string | Uint8Array | { link: string } | ((old: string) => string) | null>;

export interface TestRepo {
  dir: string;
  /** Runs git here and returns its output without the last line feed. Throws when git fails. */
  git(...args: string[]): string;
  write(files: Files): void;
  /** Writes `files`, commits the whole working copy and returns the commit's id. */
  commit(files?: Files, message?: string): string;
  remove(): void;
}

/** An environment in which git knows nothing of the person, or the hook, that runs the tests. */
export function gitEnvironment(): Record<string, string> {
  return {
    PATH: process.env.PATH ?? "",
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.invalid",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.invalid",
  };
}

/** A new repository on branch `main`, with no commits. `initFlags` go to `git init`. */
export function createRepo(...initFlags: string[]): TestRepo {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "demur-test-")));
  const git = (...args: string[]): string =>
    execFileSync("git", ["-c", "gc.auto=0", "-c", "maintenance.auto=false", ...args], {
      cwd: dir,
      env: gitEnvironment(),
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: Number.POSITIVE_INFINITY,
    }).replace(/\n$/, "");
  const write = (files: Files): void => {
    for (const [path, content] of Object.entries(files)) writeOne(join(dir, path), content);
  };
  git("init", "--quiet", ...initFlags);
  git("symbolic-ref", "HEAD", "refs/heads/main");
  return {
    dir,
    git,
    write,
    commit(files: Files = {}, message = "Change files"): string {
      write(files);
      git("add", "--all");
      git("commit", "--quiet", "--allow-empty", "--message", message);
      return git("rev-parse", "HEAD");
    },
    remove: (): void => rmSync(dir, { recursive: true, force: true }),
  };
}

function writeOne(file: string, content: Files[string]): void {
  if (typeof content === "function") {
    writeFileSync(file, content(readFileSync(file, "utf8")));
    return;
  }
  // Removed first, so that a link is replaced and not written through.
  rmSync(file, { recursive: true, force: true });
  if (content === null) return;
  mkdirSync(dirname(file), { recursive: true });
  if (typeof content === "string" || content instanceof Uint8Array) writeFileSync(file, content);
  else symlinkSync(content.link, file);
}
