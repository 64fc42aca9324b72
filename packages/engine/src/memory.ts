import { type Memory, type Recalled, recall, type StoredFinding, type Subject } from "@demur/marker";
import { showable } from "./change/disclosure.js";
import type { Change } from "./change/read-change.js";
import { TrailReader } from "./change/trails.js";
import { Reach } from "./findings/reach.js";
import { matchesOf } from "./findings/same-code.js";
import { MODEL_SOURCE } from "./findings/sighting.js";
import { type Tracked, track } from "./findings/track.js";
import { Trail } from "./findings/trail.js";
import type { Ports, Repository } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import { maskedAlone } from "./secrets/masker.js";

/** What state is bound to when there is no pull request. */
export const LOCAL_SUBJECT: Subject = { repository: "", pull: 0 };

export async function readMemory(history: Ports["history"], subject = LOCAL_SUBJECT): Promise<Memory> {
  const memory = recall((await history?.()) ?? { reviews: [], threads: [] }, subject);
  for (const each of memory.findings) each.dismissalReason &&= await maskedAlone(each.dismissalReason);
  return memory;
}

/** Moves the findings of earlier runs to the head. It reads further back only for those that a push may have fixed. */
export async function trackEarlier(
  { findings: recalled, state }: Pick<Memory, "findings" | "state">,
  repository: Repository,
  change: Change,
  request: Pick<ReviewRequest, "settings" | "fork" | "privatePaths">,
): Promise<Tracked[]> {
  const { whole, files } = change;
  const cited = recalled.flatMap(({ finding }) =>
    [finding.path, finding.fixedBy?.path ?? [], finding.related ?? []].flat(),
  );
  const trails = new TrailReader(repository, change, new Set(cited));
  const mayShow = showable(request, repository, change);
  const reaches = new Map<Trail, Reach>();
  const reachIn = (trail: Trail): Reach => {
    const reach =
      reaches.get(trail) ?? new Reach(trail, files, (path) => mayShow(path) && whole.skipRule(path) === undefined);
    reaches.set(trail, reach);
    return reach;
  };

  const tracked = new Map<Recalled, Tracked>();
  for (const commit of new Set(recalled.map((each) => each.commit))) {
    const group = recalled.filter((each) => each.commit === commit);
    const trail = (await trails.since(commit)) ?? (await trails.sinceMergeBase());
    const reach = request.settings.gate.nearby_fixes ? reachIn(trail) : undefined;
    const tracking = { trail, files, reach, isCurrent: state === "usable" };
    let moved = track(group, { ...tracking, change: trail.historyLost ? trail : new Trail([], files) });
    // Lines that are gone may live on in a copy that an earlier push made.
    if (!trail.historyLost && moved.some(({ finding }) => finding.awaitsRecheck)) {
      const origins = moved.filter(isDueForRecheck).map(({ finding }) => finding.raisedAt ?? commit);
      const sinceRaised = new Map<string, Trail | undefined>();
      for (const origin of origins) sinceRaised.set(origin, await trails.since(origin));
      moved = track(group, { ...tracking, change: await trails.sinceMergeBase(), sinceRaised });
    }
    for (const [index, each] of moved.entries()) {
      const { finding, recheck } = each;
      if (isDueForRecheck(each)) {
        const since = await trails.since(finding.raisedAt ?? commit);
        const sinceRaised = since && (recheck === "lines" || showsOrigin(since, finding)) ? since : undefined;
        const changed = reach ? reachIn(sinceRaised ?? trail).changesFor(finding) : [];
        const wasEditedEarlier = recheck === "lines" && group[index]?.finding.awaitsRecheck === true;
        each.evidence = {
          trail: sinceRaised ?? trail,
          // What one push removed may be a guard that came after the finding, and that must not pass for a fix.
          changed: changed.filter(({ sign }) => sinceRaised || sign === "+"),
          isPlaceLost: !sinceRaised && (trail.historyLost || wasEditedEarlier),
        };
      }
      tracked.set(group[index] as Recalled, each);
    }
  }
  return recalled.flatMap((each) => tracked.get(each) ?? []);
}

function isDueForRecheck({ recheck, finding }: Tracked): boolean {
  return recheck !== undefined && finding.source === MODEL_SOURCE;
}

/** If the base moved a finding's code out of a file that the change leaves alone, all of that code looks new. */
function showsOrigin(trail: Trail, finding: StoredFinding): boolean {
  if (!trail.isAdded(finding)) return true;
  const paths = trail.patches.map(({ path }) => path);
  const before = matchesOf(finding, finding.path, paths, { get: (path) => trail.oldFile(path) });
  return before.some(({ sameSymbol, distinctive, samePiece }) => sameSymbol || distinctive || samePiece);
}
