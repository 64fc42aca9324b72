import { DemurError, plainText, withDismissal } from "@demur/engine";
import type { StoredFinding } from "@demur/marker";
import { EXIT } from "../exit-codes.js";
import { mendable } from "../output/failure.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { checkWritable, requireState, writeState } from "../state/file.js";
import { UNNAMED_DISMISSER } from "../state/history.js";
import type { StateFlags } from "../state/location.js";
import { withLock } from "../state/lock.js";
import { lookUpState } from "../state/lookup.js";

interface DismissFlags extends StateFlags {
  undo?: boolean;
  reason?: string;
}

export async function dismissCommand(prefixes: string[], flags: DismissFlags, session: Session): Promise<number> {
  const { path, state } = await lookUpState(flags, session, { adopt: true });
  // Waiting for the lock would take a minute to report either mistake.
  requireState(path, state);
  await checkWritable(path);
  const dismissal = flags.undo ? undefined : { by: await userName(session), reason: flags.reason?.trim() };

  const lines = await withLock(path, async () => {
    const marker = requireState(path);
    const chosen = new Set(prefixes.map((prefix) => findingNamed(prefix, marker.findings)));
    const changed = new Set([...chosen].filter((finding) => changes(finding, dismissal)));
    const findings = marker.findings.map((each) => (changed.has(each) ? withDismissal(each, dismissal) : each));
    if (changed.size > 0) await writeState(path, { ...marker, findings });
    const done = dismissal ? "Dismissed" : "Reopened";
    return [...chosen].map((each) => `${changed.has(each) ? done : `Already ${each.state}`}: ${describe(each)}\n`);
  });
  session.terminal.print(lines.join(""));
  return EXIT.passed;
}

/** Dismissing again with a reason replaces the reason. */
function changes({ state }: StoredFinding, dismissal: StoredFinding["dismissal"]): boolean {
  if (!dismissal) return state === "dismissed";
  return state === "open" || (state === "dismissed" && Boolean(dismissal.reason));
}

/** A state file can be used outside any repository. */
async function userName(session: Session): Promise<string> {
  const name = await withRepository(session, (repository) => repository.userName()).catch(mendable);
  return typeof name === "string" ? name : UNNAMED_DISMISSER;
}

function findingNamed(prefix: string, findings: readonly StoredFinding[]): StoredFinding {
  const digits = prefix.trim().toLowerCase();
  const matches = digits ? findings.filter(({ fingerprint }) => fingerprint.startsWith(digits)) : [];
  const [match] = matches;
  if (match && matches.length === 1) return match;
  const advice = match
    ? ["Give more digits:", ...matches.slice(0, 10).map(describe)].join("\n")
    : '"demur state" lists the fingerprints.';
  const who = match ? `${matches.length} fingerprints begin` : "No fingerprint begins";
  throw new DemurError(`${who} with "${prefix}", so nothing was changed.\n${advice}`);
}

function describe({ fingerprint, path, start, message }: StoredFinding): string {
  return plainText(`${fingerprint} ${path}:${start} ${message}`);
}
