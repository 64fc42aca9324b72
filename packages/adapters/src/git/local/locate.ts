import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { DemurError } from "@demur/engine";
import type { Environment } from "../../environment.js";
import { Git, GitFailure } from "../process/git.js";

/** Where the parts of a user's repository are. */
export interface RepositoryLayout {
  /** The top of the working copy. In a bare repository, the repository itself. */
  root: string;
  hasWorkingCopy: boolean;
  gitDir: string;
  /** What linked work trees share. */
  commonDir: string;
  objects: string;
  index: string;
  /** Runs in the repository with the user's own settings: for reading refs and settings, never content. */
  git: Git;
}

/** Credentials, transport, and the settings that may hold `safe.directory`. */
const USER_VARIABLES =
  /^GIT_(CONFIG_|SSH|SSL_|PROXY_|HTTP_PROXY_|(EXEC_PATH|ASKPASS|DISCOVERY_ACROSS_FILESYSTEM|CEILING_DIRECTORIES)$)/;
/** What git exports to a hook. */
const PLACE_VARIABLES = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_INDEX_FILE",
];

/**
 * The folder decides which repository is meant. A hook's variables add to that, as a commit's own index does, but they
 * do not lead away from it: a hook may well review another repository, or run from a subfolder.
 */
export async function locate(directory: string, env: Environment, signal?: AbortSignal): Promise<RepositoryLayout> {
  if (!existsSync(directory) || !statSync(directory).isDirectory()) {
    throw new DemurError(`${resolve(directory)} is not a folder, so there is nothing to review.\nCheck the path.`);
  }
  const cwd = realpathSync(directory);
  const inherited = Object.entries(env).filter(([name]) => !/^GIT_/i.test(name) || USER_VARIABLES.test(name));
  const git = new Git(cwd, { ...Object.fromEntries(inherited), LC_ALL: "C", GIT_NO_REPLACE_OBJECTS: "1" }, signal);
  const place = Object.fromEntries(PLACE_VARIABLES.filter((name) => env[name]).map((name) => [name, env[name]]));
  const [plain, given] = await Promise.all([
    probe(git, cwd),
    Object.keys(place).length > 0 ? probe(git.with(place), cwd) : undefined,
  ]);
  if (!given || given instanceof GitFailure) {
    if (plain instanceof GitFailure) throw explain(plain, cwd);
    return plain;
  }
  if (plain instanceof GitFailure || (env.GIT_WORK_TREE && given.hasWorkingCopy)) return given;
  if (plain.gitDir !== given.gitDir) return plain;
  const ownIndex = given.index.startsWith(plain.gitDir + sep) || !given.index.split(sep).includes(".git");
  return { ...plain, index: ownIndex && existsSync(given.index) ? given.index : plain.index };
}

async function probe(git: Git, cwd: string): Promise<RepositoryLayout | GitFailure> {
  const paths = ["--absolute-git-dir", "--git-common-dir", "--git-path", "objects", "--git-path", "index"];
  try {
    const answer = await git.text(["rev-parse", "--is-inside-work-tree", ...paths, "--show-cdup"]);
    const [inside, ...rest] = answer.split("\n");
    const [gitDir = cwd, commonDir = cwd, objects = cwd, index = cwd, top = cwd] = rest.map((path) =>
      resolve(cwd, path),
    );
    const hasWorkingCopy = inside === "true";
    return { root: hasWorkingCopy ? top : gitDir, hasWorkingCopy, gitDir, commonDir, objects, index, git };
  } catch (error) {
    if (error instanceof GitFailure) return error;
    throw error;
  }
}

function explain({ reason }: GitFailure, cwd: string): DemurError {
  if (/dubious ownership|unsafe repository/.test(reason)) {
    const root = /safe\.directory (.+)$/.exec(reason)?.[1] ?? cwd;
    return new DemurError(
      `git does not trust the repository at ${cwd}, because someone else owns it.\nIf you trust it, run: git config --global --add safe.directory ${root}`,
    );
  }
  if (/not a git repository/i.test(reason)) {
    return new DemurError(
      `${cwd} is not a git repository, so there is nothing to review.\nRun demur inside one, or name one with -C.`,
    );
  }
  return new DemurError(
    `git cannot open the repository at ${cwd}: ${reason}\nMend that until "git status" works there.`,
  );
}
