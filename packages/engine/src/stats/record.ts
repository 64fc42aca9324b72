// What became of one pull request, by the state that reviews left on it.
import { type History, type Memory, type Recalled, recall, type StoredFinding, type Subject } from "@demur/marker";
import { filesWaived } from "../conclusion/coverage.js";
import { blocksOnRecord, standingOf, stillCounts } from "../gate.js";
import type { Settings } from "../settings/schema.js";

/** A pull request as its host lists it. */
export interface PullSummary {
  subject: Subject;
  /** As the host writes it within the repository: "#7". */
  name: string;
  url: string;
  title: string;
  author?: string;
  state: "open" | "merged" | "closed";
  head: string;
  baseRef: string;
  /** When it was merged or closed, or else last changed, in milliseconds. */
  activeAt: number;
}

export interface FindingRecord {
  finding: StoredFinding;
  blocking: boolean;
  /** "withdrawn": its lines left the change. */
  fate: "fixed" | "dismissed" | "open" | "withdrawn";
  /** Of its thread. */
  url?: string;
  /** In a survey for learning, `lesson` is what writers wrote in the thread, if `by` is one. */
  dismissal?: { by: string; reason?: string; lesson?: string };
}

/** Why some of a pull request's code was read by no model. */
export type UnreadCode =
  | { kind: "no-review" | "no-model" | "pushed-since" | "retargeted" }
  | { kind: "owed"; files: number | "all" }
  | { kind: "waived"; files: number; by: string[] };

export interface SurveyedPull extends PullSummary {
  reviewed: boolean;
  usd: number;
  /** Those that blocked, and those that were dismissed. */
  findings: FindingRecord[];
  everBlocked: boolean;
  blocked: boolean;
  unread?: UnreadCode;
  /** Why its newest state cannot be used. The rest of the record is what was left intact. */
  damage?: string;
}

/** `fixedThreads` are the addresses of threads that say that their finding is fixed. */
export function recordOf(
  pull: PullSummary,
  history: History & { fixedThreads?: ReadonlySet<string> },
  settings: Settings,
): SurveyedPull {
  // A review lets edited state add to what is open, which is safe for a gate but would let anyone write the figures.
  const reviews = history.reviews.map((review) => (review.tampered ? { body: "", tampered: true } : review));
  const memory = recall({ reviews, threads: history.threads.filter(({ tampered }) => !tampered) }, pull.subject);
  // A marker may have lost a finding, or been lost itself, after its thread was told of the fix.
  const recalled = memory.findings.map((each): Recalled => {
    const isFixed = history.fixedThreads?.has(each.thread?.url ?? "");
    return isFixed ? { ...each, finding: { ...each.finding, state: "fixed" } } : each;
  });
  const findings = recalled
    .filter(({ finding }) => finding.verification !== "refuted")
    .map((each) => findingRecord(each, blocksOnRecord(each.finding, memory.marker, settings)))
    .filter(({ blocking, dismissal }) => blocking || dismissal);
  const blocked = standingOf({ ...memory, findings: recalled }, pull, settings) === "blocked";
  return {
    ...pull,
    reviewed: memory.marker !== undefined || recalled.length > 0 || memory.overflowedBlockers > 0,
    usd: memory.spend.totalUsd,
    findings,
    everBlocked: blocked || findings.some(({ blocking }) => blocking),
    blocked,
    unread: unreadCodeOf(memory, pull),
    damage: memory.damage,
  };
}

function findingRecord(recalled: Recalled, blocking: boolean): FindingRecord {
  const { finding, thread, dismissedBy: by, dismissalReason: reason } = recalled;
  const known = { finding, blocking, url: thread?.url };
  if (finding.state === "fixed" || finding.state === "withdrawn") return { ...known, fate: finding.state };
  if (by !== undefined) return { ...known, fate: "dismissed", dismissal: { by, reason: reason?.trim() || undefined } };
  return { ...known, fate: stillCounts(recalled) ? "open" : "withdrawn" };
}

function unreadCodeOf({ marker, damage }: Memory, { head, baseRef }: PullSummary): UnreadCode | undefined {
  // Damaged state does not tell.
  if (damage) return undefined;
  if (!marker) return { kind: "no-review" };
  if (marker.checksOnly) return { kind: "no-model" };
  if (marker.head !== head) return { kind: "pushed-since" };
  if (marker.baseRef !== baseRef) return { kind: "retargeted" };
  const { owed, waivers = [] } = marker;
  if (owed.length > 0) return { kind: "owed", files: owed === "all" ? owed : owed.length };
  const files = filesWaived(waivers);
  return files > 0 ? { kind: "waived", files, by: [...new Set(waivers.map(({ by }) => by))] } : undefined;
}
