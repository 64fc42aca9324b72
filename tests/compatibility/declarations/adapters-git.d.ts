import type { Repository } from "./engine.js";
import type { FileTree } from "./retrieval.js";

type Environment = Readonly<Record<string, string | undefined>>;
interface Pull {
  number: number;
  head: string;
  baseRef: string;
}
interface FetchedRepository extends Repository {
  fetchPull(pull: Pull): Promise<{
    base: string;
    mergeBase: string;
  }>;
  readBytes(revision: string, path: string): Promise<Uint8Array | undefined>;
  close(): Promise<void>;
}
interface FetchOptions {
  url: string;
  token: string;
  env: Environment;
  tempDir?: string;
  signal?: AbortSignal;
}
declare function fetchRepository({ url, token, env, tempDir, signal }: FetchOptions): Promise<FetchedRepository>;
interface TargetOptions {
  range?: string;
  include: "commits" | "staged" | "working-copy";
}
interface Target {
  head: string;
  base: string;
  mergeBase: string;
  baseRef: string;
  title: string;
  description: string;
  leftOut: boolean;
}
interface LocalRepository extends Repository {
  root: string;
  gitDir: string;
  branch(): Promise<string | undefined>;
  originUrl(): Promise<string | undefined>;
  target(options: TargetOptions): Promise<Target>;
  commitOf(revision: string): Promise<string | undefined>;
  tree(revision: string): FileTree;
  workingTree(): FileTree;
  close(): Promise<void>;
}
declare function openRepository(
  directory: string,
  options: {
    env: Environment;
    signal?: AbortSignal;
  },
): Promise<LocalRepository>;

export {
  type FetchedRepository,
  fetchRepository,
  type LocalRepository,
  openRepository,
  type Target,
  type TargetOptions,
};
