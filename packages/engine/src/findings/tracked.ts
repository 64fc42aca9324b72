import { isDeepStrictEqual } from "node:util";
import type { Recalled, StoredFinding, StoredLead } from "@demur/marker";
import type { PathMatcher } from "@demur/scope";
import type { LoadedFiles } from "../change/head-files.js";
import type { Whereabouts } from "../following/lineage.js";
import type { BlockingRule } from "./blocking.js";
import { type Cover, coverOf, type FindingInFile } from "./dismissal.js";
import { MODEL_SOURCE } from "./sighting.js";
import type { CodeEvent, Due, Standing, ThreadState } from "./standing.js";

/** An earlier finding, moved to the reviewed head. */
export interface Tracked {
  finding: StoredFinding;
  was: Standing;
  event: CodeEvent;
  lines: Whereabouts["kind"];
  thread: ThreadState;
  link?: Recalled["thread"];
  /** Present if it is dismissed, or was and may still be. */
  cover?: Cover;
  due?: Due;
  /** A person asked for its recheck in this run. */
  isAsked?: boolean;
  /** Why `verify` refuted it, if it did in this run. */
  refuted?: string;
}

export interface TrackingRules {
  blocks: BlockingRule;
  isSkipped: PathMatcher;
  nearbyFixes: boolean;
  /** The findings come from the newest review, and not from older or damaged state. */
  isCurrent: boolean;
}

/** Adds what the finding's thread says, and whether a recheck is due. `last` is as it was last reviewed. */
export function underThread(
  moved: Pick<Tracked, "finding" | "was" | "event" | "lines">,
  { dismissedBy: by, dismissalReason: reason, mayBeDismissed, pruned, thread: link }: Recalled,
  { last, files }: { last: FindingInFile; files: LoadedFiles },
  { blocks, nearbyFixes, isCurrent }: TrackingRules,
): Tracked {
  const { finding, was, event } = moved;
  const thread: ThreadState =
    by === undefined ? { kind: mayBeDismissed ? "unreadable" : "open" } : { kind: "resolved", by, reason };
  const wasDismissed = was.kind === "dismissed" || (was.kind !== "fixed" && was.accepted !== undefined);
  const isCovered = was.kind !== "fixed" && (by !== undefined || (mayBeDismissed && wasDismissed));
  // A dismissal stays new while the recheck that was due with it is still to be made, and nothing more is edited.
  const isNew = isCurrent && !pruned && (!wasDismissed || (was.due !== undefined && event === "none"));
  const cover = isCovered ? coverOf(last, { finding, file: files.get(finding.path) }, isNew, blocks) : undefined;
  const tracked = { ...moved, thread, link, cover };
  // A finding that a marker dropped may have been fixed elsewhere. Asking on every run is worth it only for a blocker.
  if (pruned && !blocks(finding)) return tracked;
  const didNotCount = pruned || was.kind === "withdrawn" || (wasDismissed && by === undefined);
  return { ...tracked, due: dueOf(tracked, didNotCount && was.kind !== "fixed", nearbyFixes) };
}

/** Whether anything that a recheck says could change its standing. An old dismissal stands whatever is edited. */
export function isRecheckable({ event, was, thread, cover }: Tracked): boolean {
  if (event === "left-change" || event === "put-back") return false;
  return was.kind === "fixed" || thread.kind !== "resolved" || cover?.isNew === true;
}

/** The recheck that code alone calls for. With `isReopened`, edits may have gone by while the finding did not count. */
function dueOf(tracked: Tracked, isReopened: boolean, nearbyFixes: boolean): Due | undefined {
  const { finding, was, event, lines } = tracked;
  // A check costs nothing, so it runs again for as long as its lines are gone.
  const isCheck = finding.source !== MODEL_SOURCE;
  if (isCheck) return was.kind !== "fixed" && lines !== "intact" && isRecheckable(tracked) ? "lines" : undefined;
  const isFresh = event === "lines-edited" || event === "fix-undone" || was.due === "lines" || isReopened;
  return isFresh || was.due || event === "file-edited" ? dueFor(tracked, isFresh, nearbyFixes) : undefined;
}

/** Makes a recheck due because a pass or a person says that `leads` bear on the finding. */
export function withLeads(tracked: Tracked, leads: readonly StoredLead[], nearbyFixes: boolean): Tracked {
  const { finding, due, isAsked = false } = tracked;
  if (finding.source !== MODEL_SOURCE) return tracked;
  const kept = (finding.leads ?? []).filter(
    (old) => !leads.some((lead) => lead.path === old.path && isDeepStrictEqual(lead, old)),
  );
  return {
    ...tracked,
    finding: { ...finding, leads: [...leads, ...kept] },
    due: dueFor(tracked, due === "lines" || isAsked, nearbyFixes),
  };
}

/** An edit of the cited lines needs no quote while it is `fresh`. Otherwise any push could wear a finding down. */
function dueFor(tracked: Tracked, fresh: boolean, nearbyFixes: boolean): Due | undefined {
  if (!isRecheckable(tracked)) return undefined;
  if (tracked.lines !== "intact" && fresh) return "lines";
  const mayReturn = tracked.was.kind === "fixed" && tracked.event === "none";
  return nearbyFixes || mayReturn ? "elsewhere" : undefined;
}
