export type Severity = "blocker" | "warning" | "note";

/** What a marker or tag belongs to. One copied from elsewhere is not believed. */
export interface Subject {
  /** `owner/name`, compared without regard to letter case. */
  repository: string;
  pull: number;
}

/** A finding, as much of it as the next run needs. */
export interface StoredFinding {
  fingerprint: string;
  /** Goes up each time a fixed finding returns, so that resolving its old thread does not dismiss it. */
  generation: number;
  /** "model", or the name of the built-in check that raised it. */
  source: string;
  severity: Severity;
  state: "open" | "fixed" | "dismissed";
  path: string;
  start: number;
  end: number;
  /** Hashes of the cited lines, in each form in which the defect was seen, newest first. */
  hashes: string[];
  /** For a fixed finding: how often lines with those hashes stand in the file anyway. One more is a return. */
  copies?: number;
  /** It is about something missing: the whole file, or lines before its first or after its last. */
  missing?: "file" | "top" | "bottom";
  /** Its lines were edited, and no recheck has answered yet. */
  awaitsRecheck?: boolean;
  message: string;
  /** Kept only while there is room. */
  harm?: string;
}

export interface PassSpend {
  name: string;
  usd: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Spend {
  /** Over all runs on the pull request. */
  totalUsd: number;
  /** The newest run's passes. */
  passes: PassSpend[];
  /** A cap that a person set for this pull request. */
  raised?: { usd: number; by: string };
}

export interface Marker {
  subject: Subject;
  head: string;
  /** The base branch's name, or "" when the base is a bare commit. */
  baseRef: string;
  base: string;
  mergeBase: string;
  /** A digest of the settings that decide what gets read. */
  settings: string;
  /** The severities that blocked, which tell what verdict was given. */
  blocking?: Severity[];
  /** Files still owed a review. "all" stands in for a list too long to store. */
  owed: string[] | "all";
  spend: Spend;
  /** Oldest first. */
  findings: StoredFinding[];
  /** Findings were left out for lack of room, by this run or an earlier one. */
  pruned?: boolean;
}

/** Written when the open blocking findings alone do not fit. It names no head, so it cannot narrow a review. */
export interface Overflow {
  subject: Subject;
  spend: Spend;
  blockers: number;
}

/** Hidden in an inline comment, so that its finding outlives a damaged marker. */
export interface Tag {
  subject: Subject;
  /** The commit that the finding's lines refer to. */
  head: string;
  totalUsd: number;
  finding: StoredFinding;
  /** How many blocking findings were open, if its review had no room to give each of them a tag. */
  blockers?: number;
}

/** A review by a trusted identity, whether or not demur wrote it. */
export interface PastReview {
  body: string;
  /** Someone other than its author edited it. */
  tampered: boolean;
  /** It still asks for changes. No edit of its body can alter that. */
  requestsChanges?: boolean;
}

/** A thread that a trusted identity opened. */
export interface PastThread {
  /** Of its first comment. */
  body: string;
  tampered: boolean;
  /** The person who resolved it, if that person may dismiss findings. */
  dismissedBy?: string;
  url?: string;
}

/** Everything that earlier runs left behind, oldest first. */
export interface History {
  reviews: readonly PastReview[];
  threads: readonly PastThread[];
  /** Dismissals made without a thread: who made each, by fingerprint. */
  dismissals?: ReadonlyMap<string, string>;
}
