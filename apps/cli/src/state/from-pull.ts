import { type Predecessor, predecessorsAmong, type Repository, startFromPull, type Work } from "@demur/engine";
import type { Marker, Memory } from "@demur/marker";
import type { Session } from "../session.js";
import type { SettingsFlags } from "../settings/load.js";

export interface PullRecord {
  /** As in "#7" or "!7". */
  name: string;
  memory: Memory;
  notices: string[];
}

export async function readPull(target: string, flags: SettingsFlags, session: Session): Promise<PullRecord> {
  const { readHostedState } = await import("../hosted/state.js");
  const { source, memory, notices } = await readHostedState(target, flags, session);
  return { name: source.replace(/.*(?=[#!])/, ""), memory, notices };
}

/** What `local` becomes with the pull request's review. One that cannot be joined to it still hands on its findings. */
export async function withPull(
  pull: PullRecord,
  { local, mayJoin }: { local?: Marker; mayJoin: boolean },
  work: Work,
  repository: Repository,
): Promise<{ marker?: Marker; predecessors: Predecessor[]; notices: string[] }> {
  const { name } = pull;
  const { kind, marker } = await startFromPull(pull, local, work, repository);
  const lines = "Only the findings whose lines are here were taken from it.";
  const told = {
    joined: [],
    unreviewed: [`${name} has no review to start from.`],
    "not-fetched": [
      `This clone lacks the commit that was last reviewed on ${name}, which "git fetch" may bring. ${lines}`,
    ],
    "other-work": [`This branch does not hold the work of ${name}. ${lines}`],
  };
  const notices = [...pull.notices, ...told[kind]];
  if (kind === "joined" && mayJoin) return { marker, predecessors: [], notices };
  return { marker: local, predecessors: predecessorsAmong(marker ? [{ name, marker }] : [], work), notices };
}
