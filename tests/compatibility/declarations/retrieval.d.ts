interface Excerpt {
  path: string;
  line: number;
  start: number;
  end: number;
  text: string;
  within?: string;
}
interface Answer {
  request: string;
  status: "attached" | "not_found" | "refused" | "unavailable";
  excerpts: Excerpt[];
  more: number;
}
declare function fitAnswers(
  answers: readonly Answer[],
  maxBytes: number,
): {
  answers: Answer[];
  bytes: number;
};
declare const MAX_FILE_BYTES: number;
interface TreeFile {
  path: string;
  bytes?: Buffer;
}
interface FileTree {
  list(): Promise<readonly string[]>;
  linkTarget(path: string): Promise<string | undefined>;
  read(paths: readonly string[]): AsyncIterable<TreeFile>;
  narrow?(words: readonly string[]): Promise<readonly string[] | undefined>;
  realPath?(path: string): Promise<string | undefined>;
}
declare function directoryTree(root: string): FileTree;
interface Policy {
  isIgnored?: (path: string) => boolean;
  privatePaths?: readonly string[];
}
type ResolverOptions = {
  tree: FileTree;
} & (
  | Policy
  | {
      policy: Promise<Policy>;
    }
);
interface Resolver {
  resolve(
    names: readonly string[],
    options?: {
      near?: readonly string[];
    },
  ): Promise<Answer[]>;
}
declare function createResolver(options: ResolverOptions): Resolver;

export {
  type Answer,
  createResolver,
  directoryTree,
  type Excerpt,
  type FileTree,
  fitAnswers,
  MAX_FILE_BYTES,
  type Resolver,
  type ResolverOptions,
  type TreeFile,
};
