import { mkdirSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { DemurError } from "@demur/engine";
import type { Environment } from "../../environment.js";
import { Git } from "./git.js";

/**
 * A temporary repository of our own, in which git knows nobody's settings, attributes, hooks or replacement refs. All
 * reading and writing of objects happens here, so none of those can change a result or start a program.
 */
export interface Scratch {
  dir: string;
  git: Git;
  remove(): Promise<void>;
}

interface ScratchOptions {
  env: Environment;
  signal?: AbortSignal;
  parent?: string;
  objectFormat?: string;
}

/** What tells git where its own parts are, and how to reach a server. */
const KEPT_GIT_VARIABLES = /^GIT_(EXEC_PATH$|SSL_|PROXY_SSL_|HTTP_PROXY_)/;

const CONFIG = `[core]
logAllRefUpdates = false
fsync = none
# By default git maps whole packs into memory, which counts against a container's limit.
packedGitWindowSize = 32m
packedGitLimit = 128m
`;

export async function createScratch({
  env,
  signal,
  parent = tmpdir(),
  objectFormat,
}: ScratchOptions): Promise<Scratch> {
  const dir = await mkdtemp(resolve(parent, "demur-git-")).catch((error: NodeJS.ErrnoException) => {
    throw new DemurError(
      `No temporary folder could be made in ${parent} (${error.code}), so git has nowhere to work.\nSet TMPDIR to a folder that can be written.`,
    );
  });
  // Everything waits for these few small writes, which take several times as long through the thread pool.
  for (const path of ["objects/info", "refs", "info"]) mkdirSync(join(dir, path), { recursive: true });
  writeFileSync(join(dir, "HEAD"), "ref: refs/heads/none\n");
  const format = objectFormat ? `repositoryFormatVersion = 1\n[extensions]\nobjectFormat = ${objectFormat}\n` : "";
  writeFileSync(join(dir, "config"), CONFIG + format);
  const inherited = Object.entries(env).filter(([name]) => !/^GIT_/i.test(name) || KEPT_GIT_VARIABLES.test(name));
  const isolated = {
    ...Object.fromEntries(inherited),
    GIT_DIR: dir,
    HOME: dir,
    XDG_CONFIG_HOME: dir,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
    SSH_ASKPASS: undefined,
    LC_ALL: "C",
  };
  return {
    dir,
    git: new Git(dir, isolated, signal),
    remove: (): Promise<void> => rm(dir, { recursive: true, force: true, maxRetries: 3 }),
  };
}
