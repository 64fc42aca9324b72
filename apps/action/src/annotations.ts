import type { PullReview } from "@demur/adapters/forge";
import { type Finding, isOpen } from "@demur/engine";
import type { Level, Log } from "./log.js";

/** A step shows ten of each level, and one is kept for the run's own outcome. */
const PER_LEVEL = 9;

/** Marks findings in the diff: the blocking ones, and all of them when there is no review to carry them. */
export function annotateFindings({ review, publication }: PullReview, log: Log): void {
  const shown = review.findings.filter((finding) => isOpen(finding) && (finding.blocking || publication === "none"));
  for (const level of ["error", "warning", "notice"] as const) {
    const ofLevel = shown.filter((finding) => levelOf(finding) === level).slice(0, PER_LEVEL);
    for (const { path, start, end, severity, message, harm, secondReading } of ofLevel) {
      const place = { title: `demur: ${severity}`, file: path, startLine: start, endLine: end };
      log.annotate(level, [message, harm, secondReading].filter(Boolean).join("\n"), place);
    }
  }
}

function levelOf({ blocking, severity }: Finding): Level {
  if (blocking) return "error";
  return severity === "note" ? "notice" : "warning";
}
