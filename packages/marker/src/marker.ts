export type Severity = "blocker" | "warning" | "note";

/** What a marker or tag belongs to. One copied from elsewhere is not believed. */
export interface Subject {
  /** `owner/name`, compared without regard to letter case. */
  repository: string;
  /** The host's id for the repository, which outlasts its name. Where both sides have one, it decides. */
  id?: string;
  pull: number;
}

/** What tells a finding's lines from equal ones elsewhere. */
export interface StoredSurroundings {
  /** The definition around them, or "" at the top level. */
  symbol: string;
  /** Two characters for each line of code before them and after them in that definition, nearest first. */
  above: string;
  below: string;
  /** The hash of the lines without their comments. Only findings that have no `exact` hashes may have it. */
  code?: string;
  /** The lines hold nothing but comments. */
  commentOnly?: boolean;
  /** One of the lines that `above` and `below` stand for is the same as their first. */
  twin?: boolean;
}

/** The lines, outside those that a finding cites, that fixed it. */
export interface FixedBy {
  path: string;
  /** The quoted line. `start` and `end` span what was added along with it, or the gap that its removal left. */
  line: number;
  start: number;
  end: number;
  /** Of those lines, as a finding's `hashes` and `exact` are of its own. */
  hash: string;
  exact?: string;
  /** Present if the fix was to remove them: how often they stand in the file anyway. One more undoes it. */
  copies?: number;
  surroundings?: StoredSurroundings;
}

/** What a person accepted by dismissing a finding. Its lines, as they were then, are in the finding's `hashes`. */
export interface Accepted {
  blocked: boolean;
  /** The hash of the definition around it, without comments. */
  definition: string;
}

/** Code that a recheck is to be shown. Without `lines`, a file that a person named. */
export interface StoredLead {
  path: string;
  lines?: { start: number; end: number };
  /** The finding's own lines may have gone there. */
  isDestination?: boolean;
}

/** A further place at which a finding's defect was reported. */
export interface OtherPlace {
  path: string;
  start: number;
  end: number;
  hashes: string[];
  surroundings?: StoredSurroundings;
  /** Its lines were edited or removed. The range is what took their place. */
  vacated?: boolean;
  message: string;
}

/** What `verify` said of a finding that it left standing. */
export interface SecondReading {
  status: "confirmed" | "unsure";
  reason: string;
  /** A lower one than the finding's, which changes nothing. */
  severity?: Severity;
}

/** A finding, as much of it as the next run needs. */
export interface StoredFinding {
  fingerprint: string;
  /** Goes up each time a fixed finding returns, so that resolving its old thread does not dismiss it. */
  generation: number;
  /** "model", or the name of the built-in check that raised it. */
  source: string;
  severity: Severity;
  /** "withdrawn": its lines have become the merge base's. */
  state: "open" | "fixed" | "dismissed" | "withdrawn";
  /** The commit that its lines refer to, if that is not the marker's head. */
  at?: string;
  path: string;
  start: number;
  end: number;
  /** Hashes of the cited lines, in each form in which the defect was seen, newest first. */
  hashes: string[];
  /** For each of those, the hash of the code alone, with white space where that has meaning. "" where none is known. */
  exact?: string[];
  /** Once its lines are edited or removed: how many others like them there were anyway. */
  copies?: number;
  /** A digest of its file's code, which tells whether that was edited. */
  fileHash?: string;
  /** It is about something missing: the whole file, or lines before its first or after its last. */
  missing?: "file" | "top" | "bottom";
  /** Its lines were edited or removed, and no model has said since where the defect is. */
  awaitsRecheck?: boolean;
  /**
   * A recheck is still due: for an edit of other code ("nearby"), or for one of its lines that came with a dismissal
   * ("resolved"). With "push" none is, although `awaitsRecheck` is set.
   */
  awaits?: "nearby" | "resolved" | "push";
  leads?: StoredLead[];
  /** The commit at which it was raised, and the merge base then. A fix must be newer. */
  raisedAt?: string;
  raisedOn?: string;
  /** Its surroundings then, if it has others by now. */
  raisedAmong?: StoredSurroundings;
  /** The merge base against which its lines were the change's own, if they were. */
  ownAt?: string;
  /** The last commit at which a model looked at it again, and did not find it fixed. */
  upheldAt?: string;
  surroundings?: StoredSurroundings;
  fixedBy?: FixedBy;
  /** The commit at which it was found fixed. */
  fixedIn?: string;
  accepted?: Accepted;
  /** Who dismissed it and why, where there is no thread to say so. `on` is the pull request where they did, as "#7". */
  dismissal?: { by: string; reason?: string; on?: string };
  /** "owed": it may block, and `verify` has yet to say. "refuted": it was withdrawn once `verify` did. */
  verification?: "owed" | "refuted";
  /** While that is owed, the names of the code that would settle it. Kept only while there is room. */
  settledBy?: string[];
  /** Where it was raised, if that was not here: a closed pull request, an earlier token's review or another branch. */
  inheritedFrom?: string;
  /** Whether it blocks, where its path makes that differ from what its severity says. */
  blocks?: boolean;
  message: string;
  /** Its lines when a model wrote `message`, if that holds a number, which may be one of them. */
  saidAt?: { start: number; end: number };
  also?: OtherPlace[];
  /** Both are kept only while there is room. */
  harm?: string;
  secondReading?: SecondReading;
  /** A replacement for the cited lines as they stand. Kept only while there is room. */
  suggestion?: string;
  /** Format 1 has this, and nothing depends on it. */
  related?: string[];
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

/** Of a large file that was read in part, the parts that were not. */
export interface UnreadParts {
  path: string;
  /** At the reviewed head. */
  lines: { start: number; end: number }[];
  /** Removed lines, at the merge base. When absent, all that were removed among `lines`. */
  removed?: { start: number; end: number }[];
}

/** What the change does, in the words of the last review that read all of it. */
export interface Summary {
  /** The commit that it describes. */
  head: string;
  /** A sentence or two from each pass. */
  parts: string[];
  /** Some of the change is not described. */
  partial?: boolean;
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
  /** Who could dismiss a finding. */
  dismissalBy?: "anyone" | "writers" | "not-author";
  /** No model was configured, so only the built-in checks read the change. */
  checksOnly?: boolean;
  /** Files still owed a review. "all" stands in for a list too long to store. */
  owed: string[] | "all";
  /** An owed file that is not listed here is read whole. */
  unread?: UnreadParts[];
  spend: Spend;
  /** Who accepted owed files unread, and how many, since the last full review. */
  waivers?: { by: string; files: number }[];
  /** The paths that `--fixed-in` has named at this head. */
  asked?: string[];
  /** Who pushed the code that is unread, where `skip.authors` makes that matter. */
  pushedBy?: string;
  /** The id of the newest comment whose command was obeyed, on a host where a comment starts no run. */
  obeyed?: number;
  /** Kept only while there is room. */
  summary?: Summary;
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
  /** Theirs, if at least these fit. */
  fingerprints?: string[];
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
  /** That person's last reply. */
  reason?: string;
  url?: string;
}

/** Everything that earlier runs left behind, oldest first. */
export interface History {
  reviews: readonly PastReview[];
  threads: readonly PastThread[];
  /** Why it could not be told which threads are resolved, if it could not. */
  unreadable?: string;
  /** Dismissals made without a thread: who made each, by fingerprint. A reason is in the finding's `dismissal`. */
  dismissals?: ReadonlyMap<string, string>;
}
