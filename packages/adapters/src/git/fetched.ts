import { DemurError, type Repository } from "@demur/engine";
import type { Environment } from "../environment.js";
import { Mirror } from "./mirror.js";
import { isObjectId, ObjectStore } from "./objects.js";
import { readBytes } from "./read.js";
import { describeRemote } from "./remote.js";
import { repositoryOver } from "./repository.js";
import { createScratch } from "./scratch.js";

interface Pull {
  number: number;
  head: string;
  baseRef: string;
}

/** Any other commit, such as an earlier head, is fetched by its id when it is first named. */
export interface FetchedRepository extends Repository {
  /** `base` is the base branch's present tip. */
  fetchPull(pull: Pull): Promise<{ base: string; mergeBase: string }>;
  /** A file as it is stored, for a reader that decodes it by its own rules. */
  readBytes(revision: string, path: string): Promise<Uint8Array | undefined>;
  /** Removes the temporary repository. */
  close(): Promise<void>;
}

interface FetchOptions {
  url: string;
  /** Reaches git through its environment only: never an argument, a file or a message. */
  token: string;
  env: Environment;
  tempDir?: string;
  signal?: AbortSignal;
}

/** An empty temporary repository that fetches from `url` what it is asked about. Nothing is ever checked out. */
export async function fetchRepository({ url, token, env, tempDir, signal }: FetchOptions): Promise<FetchedRepository> {
  const scratch = await createScratch({ env, signal, parent: tempDir });
  const remote = await describeRemote(url, token, env, scratch.dir);
  const mirror = new Mirror(scratch, remote, () => createScratch({ env, signal, parent: scratch.dir }));
  const store = new ObjectStore(scratch.git, mirror);
  return {
    ...repositoryOver(store, (a, b) => mirror.mergeBase(a, b)),
    async fetchPull({ number, head, baseRef }: Pull): Promise<{ base: string; mergeBase: string }> {
      if (!isObjectId(head) || /[:*\0]/.test(baseRef)) {
        throw new DemurError(
          `Pull request #${number} has a head or a base branch that git cannot name, so it was not fetched.`,
        );
      }
      const base = await mirror.fetchPull(number, head, baseRef);
      const { id, certain } = await mirror.mergeBase(base, head);
      if (id && certain) return { base, mergeBase: id };
      throw new DemurError(
        `Pull request #${number} has no merge base with ${baseRef}, so its change cannot be told.\nRebase it onto ${baseRef}, or run again if that branch was just rewritten.`,
      );
    },
    readBytes: (revision: string, path: string): Promise<Uint8Array | undefined> => readBytes(store, revision, path),
    close: scratch.remove,
  };
}
