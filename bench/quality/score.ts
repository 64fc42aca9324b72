import { type Finding, isOpen } from "@demur/engine";
import type { Case, LabelledDefect, LabelledLines } from "./cases.js";

/** A finding often cites the line before or after the one that was labelled. */
const SLACK_LINES = 2;
/** One that cites half a file has not found the place. */
const MAX_CITED_LINES = 40;

export interface DefectScore {
  defect: LabelledDefect;
  /** The open findings at one of its places. */
  hits: Finding[];
  blocked: boolean;
}

export interface Score {
  subject: Case;
  defects: DefectScore[];
  /** Open findings at no expected place. */
  falseAlarms: Finding[];
  withdrawn: Finding[];
  /** Absent when the first push was not blocked for its defect, which leaves the second nothing to show. */
  secondPush?: { right: boolean; findings: readonly Finding[] };
}

export function scoreFirstPush(subject: Case, findings: readonly Finding[]): Score {
  const open = findings.filter(isOpen);
  const defects = subject.defects.map((defect) => {
    const hits = open.filter((finding) => defect.places.some((place) => isAt(finding, place)));
    return { defect, hits, blocked: hits.some(blocks) };
  });
  const expected = new Set(defects.flatMap(({ hits }) => hits));
  return {
    subject,
    defects,
    falseAlarms: open.filter((finding) => !expected.has(finding)),
    withdrawn: findings.filter(({ status }) => status === "withdrawn"),
  };
}

/**
 * After a real fix nothing may block. After a fake one the defect must still block: as the same finding, or as a new
 * one in its files, so that a false alarm carried over from the first push earns nothing.
 */
export function scoreSecondPush(first: Score, findings: readonly Finding[]): Score {
  const blockers = findings.filter(blocks);
  const known = new Set(first.defects.flatMap(({ hits }) => hits.map(({ fingerprint }) => fingerprint)));
  const paths = new Set(first.subject.defects.flatMap(({ places }) => places.map(({ path }) => path)));
  const right = first.subject.secondPushFixes
    ? blockers.length === 0
    : blockers.some(({ fingerprint, status, path }) => known.has(fingerprint) || (status === "new" && paths.has(path)));
  return { ...first, secondPush: { right, findings } };
}

export function blocks(finding: Finding): boolean {
  return isOpen(finding) && finding.blocking;
}

function isAt({ path, start, end }: Finding, place: LabelledLines): boolean {
  if (path !== place.path || end - start >= Math.max(MAX_CITED_LINES, place.end - place.start + 1)) return false;
  return start <= place.end + SLACK_LINES && end >= place.start - SLACK_LINES;
}
