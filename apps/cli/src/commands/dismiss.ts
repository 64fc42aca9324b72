import { dirname } from "node:path";
import { DemurError, plainText, standsFor, withDismissal } from "@demur/engine";
import type { StoredFinding } from "@demur/marker";
import { EXIT } from "../exit-codes.js";
import { mendable } from "../output/failure.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { decodedStates } from "../state/decoded-states.js";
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
  const path = await lookUpState(flags, session);
  const { findings } = requireState(path);
  const chosen = [...new Set(prefixes.map((prefix) => findingNamed(prefix, findings)))];
  const dismissal = flags.undo ? undefined : { by: await userName(session), reason: flags.reason?.trim() };
  const applies = (copy: StoredFinding): boolean =>
    changes(copy, dismissal) && chosen.some((each) => standsFor(each, copy));

  // The decision is about the code, so it holds on every branch that has the same finding on it.
  const remembered = flags.state === undefined ? decodedStates(dirname(path)) : [];
  const others = remembered.filter((each) => each.path !== path && !each.damage && each.marker.findings.some(applies));
  // This branch's comes last, as the newest state decides between two that know a finding.
  for (const file of [...others.toReversed().map((each) => each.path), path]) {
    // Waiting for the lock would take a minute to report this.
    await checkWritable(file);
    await withLock(file, async () => {
      const marker = requireState(file);
      const next = marker.findings.map((each) => (applies(each) ? withDismissal(each, dismissal) : each));
      if (marker.findings.some(applies)) await writeState(file, { ...marker, findings: next });
    });
  }
  const done = dismissal ? "Dismissed" : "Reopened";
  const lines = chosen.map(
    (each) => `${changes(each, dismissal) ? done : `Already ${each.state}`}: ${describe(each)}\n`,
  );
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
