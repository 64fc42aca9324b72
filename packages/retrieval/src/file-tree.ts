/** A file past this size is neither searched nor attached, which bounds the memory that one lookup needs. */
export const MAX_FILE_BYTES = 32 * 1024 * 1024;

export interface TreeFile {
  path: string;
  /** Absent for a file over `MAX_FILE_BYTES`. Valid only until the next file is taken, so a tree may reuse it. */
  bytes?: Buffer;
}

/**
 * The files that retrieval may draw on. Paths start at the tree's root and are separated by "/".
 * A tree applies no policy and follows no link: the resolver does both, and passes back only paths from `list`.
 */
export interface FileTree {
  /** Every file and symbolic link. */
  list(): Promise<readonly string[]>;
  /** What the link at `path` holds, or undefined if `path` is not a link. */
  linkTarget(path: string): Promise<string | undefined>;
  /** The regular files among `paths`, in order. Links, and anything beneath a link, are left out. */
  read(paths: readonly string[]): AsyncIterable<TreeFile>;
  /**
   * At least every path that holds one of `words` as a whole word. Where a tree has no way that is quicker than
   * reading every file, it leaves this out or answers undefined.
   */
  narrow?(words: readonly string[]): Promise<readonly string[] | undefined>;
  /** Tells the files that a review skips, such as generated ones. A search with `onlyAlike` leaves them out. */
  skipped?(): Promise<(path: string) => boolean>;
  /** Where a path on this machine leads, from the tree's root, once the file system has followed every link in it. */
  realPath?(path: string): Promise<string | undefined>;
}
