import type { Severity } from "@demur/marker";
import { linesOf } from "@demur/scope";
import { type Coverage, type Finding, isOpen, type Review, type Verdict } from "../result.js";
import { clip, count } from "../wording.js";
import { filesPhrase, owedFiles, skippedFiles } from "./file-counts.js";
import { disarm, plainText, reveal } from "./plain-text.js";
import { type Paint, painter, type Tint, wrap } from "./terminal-style.js";
import {
  byReason,
  changePhrase,
  costPhrase,
  isNews,
  linesByReason,
  openPhrase,
  otherNotices,
  placeOf,
  somePaths,
  statusPhrase,
  summaryOf,
  unreadWarning,
  verdictTitle,
} from "./wording.js";

interface TextLayout {
  paint: Paint;
  width: number;
}

const VERDICTS: Record<Verdict, [sign: string, tint: Tint]> = {
  approve: ["✓", "green"],
  request_changes: ["✗", "red"],
  incomplete: ["!", "yellow"],
};
const SEVERITY_TINTS: Record<Severity, Tint> = { blocker: "red", warning: "yellow", note: "blue" };
const SUGGESTION_LINES = 20;
const REASONS_LISTED = 10;
const WORKINGS_LISTED = 5;

/** A review for a terminal or a log. Prose is wrapped at `width`, which may be infinite. `advice` says how to unblock. */
export function renderText(review: Review, options: { color: boolean; width: number; advice?: string }): string {
  const page = { paint: painter(options.color), width: options.width };
  const { paint } = page;
  const [sign, tint] = VERDICTS[review.verdict];
  const { findings, coverage, models, spend } = review;
  const { urgent, routine } = otherNotices(review, byReason(coverage.owed).length <= REASONS_LISTED);
  const readers = models.length > 0 ? ` · ${plainText(models.join(", "))}` : "";
  const blocks = [
    [
      `${paint(`${sign} ${verdictTitle(review)}`, "bold", tint)} · ${changePhrase(review)}`,
      ...paragraph(unreadWarning(review) ?? "", page, "  ", "yellow"),
    ],
    ...findings.filter(isOpen).map((finding) => openFinding(finding, review.scope, page)),
    closedFindings(findings, page),
    fileGroups("Still to be reviewed", owedFiles(review), page, "yellow"),
    linesOf(options.advice ?? "").flatMap((line) => paragraph(line, page, "")),
    urgent.flatMap((notice) => paragraph(notice, page, "• ")),
    summary(review, page),
    [
      ...workings(routine, page),
      ...fileGroups("Skipped", skippedFiles(review), page, "dim"),
      paint(`${filesPhrase(review)} · ${costPhrase(spend)}${readers}`, "dim"),
    ],
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}

function openFinding(finding: Finding, scope: Review["scope"], page: TextLayout): string[] {
  const { paint } = page;
  const { severity, fingerprint, message, harm, also = [], secondReading = "" } = finding;
  const status = openPhrase(finding, scope);
  const label = paint(severity, "bold", SEVERITY_TINTS[severity]);
  return [
    `${label} ${paint(plainText(placeOf(finding)), "cyan")} ${paint(`· ${fingerprint}`, "dim")}`,
    ...paragraph(message, page, "  ", "bold"),
    ...paragraph(harm, page, "  "),
    ...paragraph(secondReading, page, "  "),
    ...excerpt(finding, page),
    ...also.flatMap((place) => paragraph(`Also at ${placeOf(place)}: ${place.message}`, page, "  ")),
    ...(status === "new" ? [] : paragraph(status, page, "  ", "yellow")),
  ];
}

function excerpt({ start, code, suggestion }: Finding, { paint, width }: TextLayout): string[] {
  const suggested = linesOf(suggestion ?? "");
  const shown = suggested.slice(0, SUGGESTION_LINES);
  const gutter = String(start + code.length - 1).length + 4;
  const margin = Math.min(...[...code, ...shown].map((line) => line.search(/[^ \t]/)).filter((column) => column >= 0));
  const row = (label: string, line: string, ...tints: Tint[]): string => {
    const text = clip(reveal(line.slice(margin)).replaceAll("\t", "    "), Math.min(width - gutter - 3, 240));
    return `${paint(`${label.padStart(gutter)} │`, "dim")} ${paint(disarm(text), ...tints)}`.trimEnd();
  };
  return [
    ...code.map((line, index) => row(String(start + index), line)),
    ...shown.map((line) => row("+", line, "green")),
    ...(suggested.length > shown.length
      ? [paint(`  … ${count(suggested.length - shown.length, "more line")}`, "dim")]
      : []),
    ...(suggestion === "" ? [paint("  Suggested: remove these lines.", "green")] : []),
  ];
}

/** What this run closed, and every dismissal that keeps the gate open. The rest is old news, and only counted. */
function closedFindings(findings: readonly Finding[], page: TextLayout): string[] {
  const closed = findings.filter((finding) => !isOpen(finding));
  const listed = closed.filter((finding) => isNews(finding) || (finding.status === "dismissed" && finding.blocking));
  const earlier = closed.length - listed.length;
  return [
    ...listed.flatMap((finding) => [
      ...paragraph(`${placeOf(finding)} ${finding.message}`, page, finding.status === "fixed" ? "✓ " : "– "),
      ...paragraph(closingPhrase(finding), page, "  ", finding.status === "fixed" ? "green" : "dim"),
    ]),
    ...(earlier > 0 ? [page.paint(`${count(earlier, "finding")} closed earlier`, "dim")] : []),
  ];
}

/** Who closed a finding and why, or where its fix is. */
function closingPhrase(finding: Finding): string {
  const { status, reason, fixedBy, dismissedBy, dismissalReason } = finding;
  if (status === "fixed" && fixedBy) return `fixed at ${fixedBy.path}:${fixedBy.line}: ${reason}`;
  if (status === "dismissed" && dismissedBy && dismissalReason)
    return `dismissed by ${dismissedBy}: ${dismissalReason}`;
  return statusPhrase(finding);
}

function summary(review: Review, page: TextLayout): string[] {
  const { source, parts } = summaryOf(review);
  if (parts.length === 0) return [];
  return [
    `${page.paint("What this change does", "bold")} ${page.paint(`· ${plainText(source)}`, "dim")}`,
    ...parts.flatMap((text) => paragraph(text, page, parts.length > 1 ? "- " : "  ")),
  ];
}

/** A terminal has no folds, so these are dimmed and cut short. */
function workings(notices: readonly string[], page: TextLayout): string[] {
  const rest = notices.length - WORKINGS_LISTED;
  const more = rest > 0 ? [`The JSON report has ${count(rest, "more such notice")}.`] : [];
  return [...notices.slice(0, WORKINGS_LISTED), ...more].flatMap((notice) => paragraph(notice, page, "", "dim"));
}

function fileGroups(label: string, files: Coverage["owed"], page: TextLayout, tint: Tint): string[] {
  const lineOf = (reason: string, paths: string[]): string =>
    somePaths(paths, 8, plainText) + (reason && ` · ${reason}`);
  return linesByReason(files, REASONS_LISTED, lineOf).flatMap((line) => paragraph(`${label}: ${line}`, page, "", tint));
}

/** Untrusted text, wrapped, with `lead` before its first line and as many spaces before the others. */
function paragraph(text: string, { paint, width }: TextLayout, lead: string, ...tints: Tint[]): string[] {
  const indent = " ".repeat(lead.length);
  return wrap(plainText(text), width - lead.length).map(
    (line, index) => (index ? indent : lead) + paint(line, ...tints),
  );
}
