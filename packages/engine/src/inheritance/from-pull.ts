// Going on at the desk from where a pull request's review left off.
import type { Marker, Memory, Recalled, StoredFinding } from "@demur/marker";
import { LOCAL_SUBJECT } from "../memory.js";
import type { Repository } from "../ports.js";
import { standsFor, withDismissal } from "./dismissals.js";
import { basisOf, type Work } from "./remembered.js";
import { isReadable } from "./same-work.js";

type PullStart =
  | { kind: "joined"; marker: Marker }
  /** The work is not known to be the pull request's, so `marker` can only hand on findings whose lines it holds. */
  | { kind: "not-fetched" | "other-work"; marker: Marker }
  | { kind: "unreviewed"; marker?: undefined };

/** The state to start from, given what the pull request `name` remembers and what this work does, if anything. */
export async function startFromPull(
  { name, memory }: { name: string; memory: Memory },
  local: Marker | undefined,
  work: Work,
  repository: Repository,
): Promise<PullStart> {
  const pull = asLocal(name, memory);
  if (!pull) return { kind: "unreviewed" };
  const isHeld = work.commits.includes(pull.head);
  if (!isHeld) {
    if (!(await isReadable(pull, repository))) return { kind: "not-fetched", marker: pull };
    const same = await basisOf([{ name, marker: pull, isOwn: true }], work, repository);
    if (!same) return { kind: "other-work", marker: pull };
  }
  if (!local) return { kind: "joined", marker: pull };
  const isFurther = isHeld && (await repository.ancestry(pull.head, local.head)) !== "ancestor";
  // A dismissal that was copied from the pull request ends when its thread is opened again.
  const open = new Set(pull.findings.flatMap(({ state, fingerprint }) => (state === "open" ? fingerprint : [])));
  const findings = local.findings.map((each) =>
    each.dismissal?.on === name && open.has(each.fingerprint) ? withDismissal(each, undefined) : each,
  );
  const own = { ...local, findings };
  return { kind: "joined", marker: { ...(isFurther ? joined(pull, own) : joined(own, pull)), spend: local.spend } };
}

/** What the team spent is not charged to the desk. A damaged record narrows nothing. */
function asLocal(name: string, { marker, state, findings }: Memory): Marker | undefined {
  const head = marker?.head ?? findings.at(-1)?.commit;
  if (head === undefined) return undefined;
  const stored = ({ finding, commit, dismissedBy: by, dismissalReason: reason }: Recalled): StoredFinding => {
    const placed = { ...finding, at: commit === head ? undefined : commit };
    if (finding.state === "fixed" || finding.state === "withdrawn") return placed;
    return withDismissal(placed, by === undefined ? undefined : { by, reason, on: name });
  };
  return {
    ...{ head, baseRef: "", base: head, mergeBase: head, settings: "", ...marker },
    subject: LOCAL_SUBJECT,
    owed: state === "usable" && marker ? marker.owed : "all",
    unread: state === "usable" ? marker?.unread : undefined,
    spend: { totalUsd: 0, passes: [] },
    findings: findings.filter(({ pruned, dismissedBy }) => !pruned || dismissedBy !== undefined).map(stored),
  };
}

/** The marker that has read further, with what people decided in the other, and the findings that only that one knows. */
function joined(further: Marker, other: Marker): Marker {
  const others = new Map(other.findings.map((finding) => [finding.fingerprint, finding]));
  const findings = further.findings.map((finding) => {
    const twin = others.get(finding.fingerprint);
    others.delete(finding.fingerprint);
    return finding.state === "open" && twin?.state === "dismissed" && standsFor(twin, finding)
      ? withDismissal(finding, twin.dismissal)
      : finding;
  });
  const unknown = [...others.values()].map((finding) => ({ ...finding, at: finding.at ?? other.head }));
  return { ...further, findings: [...unknown, ...findings] };
}
