import type { Marker, PassSpend, StoredFinding } from "@demur/marker";
import type { Patch, Place, ScopeReason } from "@demur/scope";
import type { Notice } from "./notices.js";

export type Verdict = "approve" | "request_changes" | "incomplete";

/** A "skipped" change passes unread. A "draft" waits until it is ready, and a "keyless" one for a command. */
export type Excuse = "skipped" | "draft" | "keyless";

type AsStored = "fingerprint" | "source" | "severity" | "message" | "fixedIn" | "inheritedFrom";

export interface Finding extends Place, Pick<StoredFinding, AsStored> {
  status: "new" | "carried" | "fixed" | "dismissed" | "withdrawn";
  /** The status that the previous review left it in. Absent for a finding that no earlier review knew. */
  was?: StoredFinding["state"];
  /** Why it has that status, as a clause that can follow "still open:" or "fixed:". */
  reason: string;
  /** It is open, and `reason` says no more than that no model looked again, and how to ask for that. */
  unrechecked?: boolean;
  /** Its severity is one that blocks at its path. It counts only while the status is "new" or "carried". */
  blocking: boolean;
  /** Empty when the marker had no room to keep it. */
  harm: string;
  /** The further places at which the same cause was reported. */
  also?: (Place & { message: string })[];
  /** What `verify` said of it, as a sentence. */
  secondReading?: string;
  /** A replacement for exactly the cited lines. Given only when they were placed exactly. */
  suggestion?: string;
  /** The first few cited lines, masked. */
  code: string[];
  dismissedBy?: string;
  /** What that person gave as the reason. */
  dismissalReason?: string;
  /** Where it was fixed, if that is outside the cited lines. */
  fixedBy?: { path: string; line: number };
  /** It is new and does not block, on lines that an earlier run read and that have not changed. It gets no thread. */
  afterthought?: boolean;
  /** Its newest thread, if it has one that can dismiss it. */
  thread?: { url?: string };
}

export interface Coverage {
  reviewed: string[];
  skipped: { path: string; reason: string }[];
  owed: { path: string; reason: string }[];
}

/** A notice in words. "files-owed" is a failure that is also given as the reason why files are owed. */
export interface Disclosure {
  kind: Notice["kind"] | "files-owed" | "host";
  text: string;
  /** Nobody need act on it, so reports keep it out of the way. */
  routine?: boolean;
}

/**
 * The outcome of a run. Secrets are masked in everything but `marker` and `patches`. Text from models and from the
 * change is otherwise as they wrote it, so whatever shows it must escape it.
 */
export interface Review {
  verdict: Verdict;
  /** The previous review's verdict, as far as its marker tells. */
  previousVerdict?: Verdict;
  scope: { kind: "full" | "delta"; reason: ScopeReason; since: string | null; head: string };
  /** Open findings first, the most severe first, then by place. */
  findings: Finding[];
  /** Of this run alone. */
  coverage: Coverage;
  /** Of the whole change. `total` leaves out the `reverted` ones, which this run had to read though they are as in the base. */
  files: { total: number; reverted: string[]; skipped: Coverage["skipped"] };
  /** `capUsd` is absent when the budget is unlimited. */
  spend: { runUsd: number; totalUsd: number; capUsd?: number; passes: PassSpend[] };
  notices: Disclosure[];
  /** How many owed files people have waived since the last full review. */
  waived: number;
  /** No model read the change by design, so running it again is no remedy. */
  excused?: Excuse;
  /** A pass gave no answer, and more money might have got one. */
  lackedMoney?: boolean;
  /** The change comes from a fork. */
  fork?: boolean;
  /** The run may not write to the host, which goes on showing the previous verdict. */
  readOnly?: boolean;
  /** The names of the models that answered in this run. */
  models: string[];
  /** The model's reply to `refresh.question`, if it gave one. */
  answer?: string;
  /** Whether that reply may grant that the finding is wrong or fixed. */
  conceded?: boolean;
  /** What the next run needs. Its `summary` says what the change does, and is masked. */
  marker: Marker;
  /** False when storing `marker` would tell the next run nothing new. */
  stateChanged: boolean;
  /** Merge base to head, for placing comments. Skipped files are listed too, some without their hunks. */
  patches: Patch[];
}

/** What a run would do, and what it would cost. */
export interface Estimate {
  scope: Review["scope"];
  passes: { name: string; model: string; paths: string[]; inputTokens: number; likelyUsd: number; worstUsd: number }[];
  skipped: Coverage["skipped"];
  likelyUsd: number;
  /** With every reply as long as `limits.max_tokens` allows, before retries, retrieval rounds and `verify`. */
  worstUsd: number;
  spentUsd: number;
  capUsd?: number;
  notices: string[];
}

export function isOpen({ status }: Pick<Finding, "status">): boolean {
  return status === "new" || status === "carried";
}

/** Whether asking for a recheck could clear it. */
export function mayBeFixed({ status, was, source }: Pick<Finding, "status" | "was" | "source">): boolean {
  return isOpen({ status }) && was !== undefined && source === "model";
}
