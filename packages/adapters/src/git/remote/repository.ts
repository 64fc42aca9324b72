import type { Repository } from "@demur/engine";
import { readBytes } from "../objects/read.js";
import { ObjectStore } from "../objects/store.js";
import { createScratch } from "../process/scratch.js";
import { repositoryOver } from "../repository.js";
import { Mirror, type PullRefs } from "./mirror.js";
import { describeRemote, type RemoteOptions } from "./server.js";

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
    fetchPull: (pull: PullRefs): Promise<{ base: string; mergeBase: string }> => mirror.fetchPull(pull),
    readBytes: (revision: string, path: string): Promise<Uint8Array | undefined> => readBytes(store, revision, path),
    close: scratch.remove,
  };
}
