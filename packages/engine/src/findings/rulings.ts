import { basename } from "node:path/posix";
import type { StoredFinding } from "@demur/marker";
import type { Outcome } from "../passes/pass.js";
import type { RecheckResult, VerifyResult } from "../replies/shapes.js";
import type { Run } from "../run.js";
import { shortened } from "../wording.js";
import { anchorAt } from "./anchor.js";
import type { Ruling } from "./reconcile.js";
import { MODEL_SOURCE, SETTINGS_SOURCE } from "./sighting.js";
import type { Tracked } from "./track.js";

const LONGEST_REASON = 300;

/** A pass's outcome, with the findings that it was asked about. It may rule on no others. */
export interface Hearing<Item> {
  findings: readonly StoredFinding[];
  outcome: Outcome<Item>;
}

export function needsRuling({ finding, lines, dismissedBy }: Tracked): boolean {
  return finding.state !== "fixed" && lines === "edited" && dismissedBy === undefined;
}

/** Rulings that need no model: on the checks' own findings, and on those that no model may or can read. */
export function standingRulings(earlier: readonly Tracked[], run: Run): Map<string, Ruling> {
  const { models } = run.ports;
  const rulingOn = ({ source, path }: StoredFinding): Ruling | undefined => {
    if (source !== SETTINGS_SOURCE && isUnreadable(path, run)) {
      return {
        status: "undecided",
        reason: "its lines were edited in a file that is not reviewed, so only a person can clear it",
      };
    }
    // If the check did find it again, that sighting outweighs this.
    if (source !== MODEL_SOURCE) return { status: "fixed", reason: "the check no longer finds it" };
    if (models.kind === "ready") return undefined;
    return { status: "undecided", reason: "its lines were edited, but there is no model to read them again" };
  };
  return new Map(
    earlier.filter(needsRuling).flatMap(({ finding }) => {
      const ruling = rulingOn(finding);
      return ruling ? [[finding.fingerprint, ruling] as const] : [];
    }),
  );
}

export function recheckRulings({ findings, outcome }: Hearing<RecheckResult>, run: Run): [string, Ruling][] {
  return findings.map((finding): [string, Ruling] => {
    const answers = outcome.items.filter(({ id }) => id === finding.fingerprint);
    const answer = answers.find(({ status }) => status !== "fixed") ?? answers[0];
    if (outcome.failure || !answer) {
      const cause = outcome.failure ? "did not finish" : "gave no answer";
      return [finding.fingerprint, { status: "undecided", reason: `the recheck ${cause}, and will be tried again` }];
    }
    return [finding.fingerprint, rulingFrom(answer, finding, run)];
  });
}

/** Why each finding that was refuted was, by fingerprint. Anything short of an explicit refutation is none. */
export function refutations({ findings, outcome }: Hearing<VerifyResult>, run: Run): [string, string][] {
  if (outcome.failure) return [];
  return findings.flatMap(({ fingerprint }): [string, string][] => {
    const answers = outcome.items.filter(({ id }) => id === fingerprint);
    const refuted = answers.every(({ status }) => status === "refuted") ? answers[0] : undefined;
    return refuted ? [[fingerprint, reasonOf(refuted.reason, "refuted on a second reading", run)]] : [];
  });
}

function rulingFrom(answer: RecheckResult, finding: StoredFinding, run: Run): Ruling {
  if (answer.status === "fixed")
    return { status: "fixed", reason: reasonOf(answer.reason, "the recheck found it fixed", run) };

  const given = reasonOf(answer.reason, "the defect was not shown to be gone", run);
  const reason = answer.status === "unsure" ? `the recheck was unsure: ${given}` : given;
  const file = run.files.get(finding.path);
  // With its file gone there are no lines whose next edit could clear it, so it is asked about again.
  if (!file) return { status: "undecided", reason };

  const { start_line: start, end_line: end = start ?? 0 } = answer;
  // Nor are there once it has moved to another file: the lines that closed the gap would hold it open for ever.
  if (!start && namesAnotherFile(answer.reason, finding.path, run)) return { status: "undecided", reason };

  const range = answer.status === "present" && start && start <= file.lines.length ? { start, end } : finding;
  return { status: "stands", reason, anchor: anchorAt(finding.path, range, file, run.changed.get(finding.path)) };
}

function namesAnotherFile(reason: string, own: string, { whole }: Run): boolean {
  const words = new Set(reason.split(/[\s`'",:;()]+/).map((word) => word.replace(/\.$/, "")));
  const isNamed = (path: string): boolean =>
    words.has(path) || (basename(path) !== basename(own) && words.has(basename(path)));
  return whole.patches.some(({ path }) => path !== own && isNamed(path));
}

function isUnreadable(path: string, { files, whole }: Run): boolean {
  if (files.get(path)) return whole.skipRule(path) !== undefined;
  return whole.patches.some((patch) => patch.path === path && patch.after);
}

function reasonOf(text: string, fallback: string, { masker }: Run): string {
  return shortened(masker.mask(text), LONGEST_REASON) || fallback;
}
