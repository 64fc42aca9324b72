import { DemurError, type Repository } from "@demur/engine";
import { readBytes } from "../objects/read.js";
import { isObjectId, ObjectStore } from "../objects/store.js";
import { createScratch } from "../process/scratch.js";
import { repositoryOver } from "../repository.js";
import { Mirror } from "./mirror.js";
import { describeRemote, type RemoteOptions } from "./server.js";

interface PullRefs {
  number: number;
  head: string;
  baseRef: string;
  /** Where the host keeps the head, for a server that serves no commit by its id. By default, where GitHub does. */
  headRef?: string;
  /** What messages call it, such as "merge request !7". */
  name?: string;
}

/** Any other commit, such as an earlier head, is fetched by its id when it is first named. */
export interface FetchedRepository extends Repository {
  /** `base` is the base branch's present tip. */
  fetchPull(pull: PullRefs): Promise<{ base: string; mergeBase: string }>;
  /** A file as it is stored, for a reader that decodes it by its own rules. */
  readBytes(revision: string, path: string): Promise<Uint8Array | undefined>;
  /** Removes the temporary repository. */
  close(): Promise<void>;
}

interface FetchOptions extends RemoteOptions {
  tempDir?: string;
  signal?: AbortSignal;
}

/** An empty temporary repository that fetches from `url` what it is asked about. Nothing is ever checked out. */
export async function fetchRepository(options: FetchOptions): Promise<FetchedRepository> {
  const { env, tempDir, signal } = options;
  const scratch = await createScratch({ env, signal, parent: tempDir });
  const remote = await describeRemote(options, scratch.dir);
  const mirror = new Mirror(scratch, remote, () => createScratch({ env, signal, parent: scratch.dir }));
  const store = new ObjectStore(scratch.git, mirror);
  return {
    ...repositoryOver(store, (a, b) => mirror.mergeBase(a, b)),
    async fetchPull(pull: PullRefs): Promise<{ base: string; mergeBase: string }> {
      const { number, head, baseRef, headRef = `refs/pull/${number}/head`, name = `pull request #${number}` } = pull;
      if (!isObjectId(head) || /[:*\0]/.test(baseRef + headRef)) {
        throw new DemurError(`Git cannot name the head or the base branch of ${name}, so it was not fetched.`);
      }
      const base = await mirror.fetchTips({ head, headRef, baseRef, name });
      const { id, certain } = await mirror.mergeBase(head, base);
      if (id && certain) return { base, mergeBase: id };
      throw new DemurError(
        `There is no merge base of ${name} and ${baseRef}, so its change cannot be told.\nRebase it onto ${baseRef}, or run again if that branch was just rewritten.`,
      );
    },
    readBytes: (revision: string, path: string): Promise<Uint8Array | undefined> => readBytes(store, revision, path),
    close: scratch.remove,
  };
}
