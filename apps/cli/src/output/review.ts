import {
  type Estimate,
  type Links,
  mayBeFixed,
  plainText,
  type Review,
  renderEstimate,
  renderMarkdown,
  renderText,
  toCodeQuality,
  toEstimateReport,
  toReport,
  toSarif,
  type Venue,
} from "@demur/engine";
import { version } from "../../package.json";
import { EXIT } from "../exit-codes.js";
import type { Terminal } from "./terminal.js";

export type OutputFormat = "text" | "markdown" | "json" | "sarif" | "codequality";

const REASONS_TOLD = 5;

/** Prints a review, and gives its exit code. `passes` is whether the gate lets it through. */
export function presentReview(
  review: Review,
  options: { format: OutputFormat; passes: boolean; links?: Links; venue?: Venue; advice?: string; rerun?: string },
  terminal: Terminal,
): number {
  const { format, passes, links, venue, advice, rerun } = options;
  const blocked = review.verdict === "request_changes";
  const recheck =
    review.findings.some(mayBeFixed) &&
    `If an earlier finding is already fixed, run ${rerun ?? "again"} with --fixed-in PATH, naming a file that holds the fix.`;
  if (format === "json") terminal.printJson(toReport(review));
  else if (format === "sarif") terminal.printJson(toSarif(review, { version }));
  else if (format === "codequality") terminal.printJson(toCodeQuality(review));
  else if (format === "markdown") terminal.print(`${renderMarkdown(review, { links, venue })}\n`);
  else
    terminal.print(
      renderText(review, { ...terminal.style, advice: [blocked && advice, recheck].filter(Boolean).join("\n") }),
    );
  // A program that reads the report has no other way to learn this.
  if (recheck && blocked && format !== "text" && format !== "markdown") terminal.tell(`demur: ${recheck}`);

  // Whoever sent stdout to a file should still learn why the run did not finish.
  const seen = format === "text" && terminal.onScreen;
  if (review.coverage.owed.length > 0 && !seen) terminal.tell(whyOwed(review));
  if (review.verdict === "incomplete" && passes) {
    terminal.tell("demur: warning: the review is incomplete, and passes only because the [gate] settings allow it.");
  }
  return blocked ? EXIT.blocked : passes ? EXIT.passed : EXIT.failed;
}

export function presentEstimate(estimate: Estimate, format: OutputFormat, terminal: Terminal): number {
  if (format === "text" || format === "markdown") terminal.print(renderEstimate(estimate, format));
  else if (format !== "codequality") terminal.printJson(toEstimateReport(estimate, { format, version }));
  else {
    // The format has no place for a plan.
    terminal.printJson([]);
    terminal.tell(renderEstimate(estimate, "text").trimEnd());
  }
  return EXIT.passed;
}

function whyOwed({ coverage: { owed } }: Review): string {
  const reasons = [...new Set(owed.map(({ reason }) => reason))].slice(0, REASONS_TOLD).map(plainText);
  return `demur: ${owed.length === 1 ? "1 file was" : `${owed.length} files were`} not reviewed: ${reasons.join("\n  ")}`;
}
