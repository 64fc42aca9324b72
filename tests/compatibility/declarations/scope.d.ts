type PathMatcher = (path: string) => boolean;
declare function pathMatcher(patterns: readonly string[]): PathMatcher;
declare function foldersOf(path: string): string[];
declare function generatedMatcher(attributeFiles: ReadonlyMap<string, string>): PathMatcher;
interface LineRange {
  start: number;
  end: number;
}
interface FileVersion {
  id: string;
  kind: "file" | "executable" | "link" | "submodule";
}
interface FileChange {
  path: string;
  oldPath?: string;
  before?: FileVersion;
  after?: FileVersion;
}
interface Hunk {
  oldStart: number;
  newStart: number;
  lines: string[];
}
interface Patch extends FileChange {
  binary: boolean;
  hunks: Hunk[];
}
interface Edit {
  oldStart: number;
  newStart: number;
  removed: string[];
  added: string[];
}
declare function linesOf(text: string): string[];
declare function editsOf(hunks: readonly Hunk[]): Edit[];
declare function overlaps(a: LineRange, b: LineRange): boolean;
interface DeltaInput {
  reviewed: readonly FileChange[];
  current: readonly Patch[];
  between: readonly FileChange[];
  wasUnread?: (path: string) => boolean;
  patch: (changes: FileChange[]) => Promise<Patch[]>;
}
declare function selectDelta(input: DeltaInput): Promise<Patch[]>;
type Ancestry = "ancestor" | "diverged" | "unknown";
type ScopeReason =
  | "first-review"
  | "since-last-review"
  | "history-rewritten"
  | "state-unusable"
  | "base-changed"
  | "settings-changed"
  | "requested";
type Scope =
  | {
      kind: "full";
      reason: Exclude<ScopeReason, "since-last-review">;
    }
  | {
      kind: "delta";
      reason: "since-last-review";
      since: string;
    };
type Prior =
  | {
      kind: "none";
    }
  | {
      kind: "unusable";
    }
  | {
      kind: "found";
      head: string;
      ancestry: Ancestry;
      mergeBaseAncestry: Ancestry;
      baseRef: string;
      settings: string;
    };
interface Current {
  baseRef: string;
  settings: string;
  full?: boolean;
  reuseAfterRewrite?: boolean;
}
declare function deriveScope(prior: Prior, current: Current): Scope;
interface Place extends LineRange {
  path: string;
}
interface Cited extends Place {
  hashes: readonly string[];
  edited?: boolean;
}
interface Followed extends Place {
  kind: "unchanged" | "edited";
}
interface Trail {
  patches: readonly Patch[];
  historyLost?: boolean;
  find?: (path: string, hash: string) => readonly LineRange[];
  isCosmetic?: (path: string, edit: Edit) => boolean;
}
declare function follow(cited: readonly Cited[], trail: Trail): Followed[];
type SkipReason =
  | "ignored"
  | "lock file"
  | "minified"
  | "source map"
  | "generated"
  | "binary"
  | "pure rename"
  | "mode change"
  | "submodule";
declare function skipByPath(
  path: string,
  rules?: {
    isIgnored?: PathMatcher;
    isGenerated?: PathMatcher;
  },
): SkipReason | undefined;
declare function skipByContent({ before, after, oldPath, binary, hunks }: Patch): SkipReason | undefined;

export {
  type Ancestry,
  type Cited,
  type Current,
  type DeltaInput,
  deriveScope,
  type Edit,
  editsOf,
  type FileChange,
  type FileVersion,
  type Followed,
  foldersOf,
  follow,
  generatedMatcher,
  type Hunk,
  type LineRange,
  linesOf,
  overlaps,
  type Patch,
  type PathMatcher,
  type Place,
  type Prior,
  pathMatcher,
  type Scope,
  type ScopeReason,
  type SkipReason,
  selectDelta,
  skipByContent,
  skipByPath,
  type Trail,
};
