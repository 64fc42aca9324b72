import { DemurError, plainText } from "@demur/engine";
import type { StoredFinding } from "@demur/marker";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";
import { requireState, writeState } from "../state-file.js";
import { type StateFlags, statePath } from "../state-path.js";

export async function dismissCommand(
  prefixes: string[],
  flags: StateFlags & { undo?: boolean },
  session: Session,
): Promise<number> {
  const path = await statePath(flags, session);
  const { marker } = await requireState(path);
  const chosen = new Set(prefixes.map((prefix) => findingNamed(prefix, marker.findings)));
  const [from, to, done] = flags.undo
    ? (["dismissed", "open", "Reopened"] as const)
    : (["open", "dismissed", "Dismissed"] as const);

  const changes = (finding: StoredFinding): boolean => chosen.has(finding) && finding.state === from;
  const findings = marker.findings.map((finding) => (changes(finding) ? { ...finding, state: to } : finding));
  if (marker.findings.some(changes)) await writeState(path, { ...marker, findings });
  for (const finding of chosen) {
    session.terminal.print(`${changes(finding) ? done : `Already ${finding.state}`}: ${describe(finding)}\n`);
  }
  return EXIT.passed;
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
