import { type Finding, isOpen, type Review, type Verdict } from "../result.js";
import { count } from "../wording.js";
import { filesPhrase, owedFiles, skippedFiles } from "./file-counts.js";
import { fitSections, part, type ReportPart, type ReportSection } from "./fit-sections.js";
import { adviceFor } from "./markdown-advice.js";
import { explanationOf, itemOf, type Links, linkedCommit, rowOf } from "./markdown-finding.js";
import { codeSpan, prose } from "./markdown-text.js";
import { AT_THE_DESK, ON_ANY_HOST, type Venue, venueFor } from "./venue.js";
import {
  changePhrase,
  costPhrase,
  isNews,
  linesByReason,
  otherNotices,
  somePaths,
  summaryOf,
  unreadWarning,
  verdictTitle,
} from "./wording.js";

/** What is kept longest when room is short comes first. */
const WORTH = {
  verdict: 10,
  advice: 9,
  blocking: 8,
  dismissal: 7,
  owed: 6,
  notice: 5,
  open: 4,
  account: 3,
  detail: 2,
  summary: 1,
  routine: 0,
};
const VERDICT_SIGNS: Record<Verdict, string> = { approve: "✅", request_changes: "⛔", incomplete: "⚠️" };
const OPEN_FINDING = "open finding";
/** Room for the sentence that says what was left out. */
const OMISSION_BYTES = 220;
/** More than these would crowd out findings. */
const NOTICES_KEPT = 8;
const PATHS_LISTED = 30;

/** A review's body or a job summary, without a marker. Never longer than `maxBytes` of UTF-8. */
export function renderMarkdown(
  review: Review,
  options: { maxBytes?: number; links?: Links; venue?: Venue } = {},
): string {
  const { maxBytes = Number.POSITIVE_INFINITY, links } = options;
  const venue = venueFor(options.venue ?? (links ? ON_ANY_HOST : AT_THE_DESK), review.fork);
  const sections = sectionsOf(review, venue, links, false);
  const whole = fitSections(sections, maxBytes);
  if (whole.dropped.length === 0) return whole.text;

  let fitted = fitSections(sections, maxBytes - OMISSION_BYTES);
  // Listing every open finding is worth more than linking and explaining some of them.
  if (fitted.dropped.some(({ noun }) => noun === OPEN_FINDING)) {
    fitted = fitSections(sectionsOf(review, venue, undefined, true), maxBytes - OMISSION_BYTES);
  }
  if (fitted.text) return `${fitted.text}\n\n${omission(fitted.dropped, venue)}`;
  const verdict = `**${verdictTitle(review)}**`;
  return Buffer.byteLength(verdict) <= maxBytes ? verdict : "";
}

function sectionsOf(review: Review, venue: Venue, links: Links | undefined, terse: boolean): ReportSection[] {
  const open = review.findings.filter(isOpen);
  const closed = review.findings.filter((finding) => !isOpen(finding));
  const commit = (sha: string): string => linkedCommit(sha, links);
  const warning = unreadWarning(review);
  const { urgent, routine } = otherNotices(review, true);
  const opening = `${signOf(review)} **${verdictTitle(review)}** · ${changePhrase(review, commit)}`;
  return [
    paragraph(opening, WORTH.verdict),
    paragraph(warning && `> **${prose(warning, { length: 500 })}**`, WORTH.verdict),
    {
      open: "| | Where | What | Status |\n|:--|:--|:--|:--|\n",
      parts: open.map((finding) =>
        part(rowOf(finding, review.scope, links, terse), finding.blocking ? WORTH.blocking : WORTH.open, OPEN_FINDING),
      ),
    },
    { open: "**Still to be reviewed**\n\n", parts: fileGroups(owedFiles(review), 10, WORTH.owed) },
    paragraph(adviceFor(review, venue), WORTH.advice),
    {
      open: "**Would block, but dismissed**\n\n",
      parts: closed
        .filter(isDismissedBlocker)
        .map((finding) => part(itemOf(finding, links), WORTH.dismissal, "dismissal")),
    },
    {
      open: "**Needs attention**\n\n",
      parts: urgent.map((notice, index) =>
        part(noticeItem(notice), index < NOTICES_KEPT ? WORTH.notice : WORTH.account, "notice"),
      ),
    },
    summarySection(review, commit),
    {
      ...fold("What each finding means", !venue.inThread),
      separator: "\n\n",
      parts: open
        .filter(
          ({ harm, also, secondReading, suggestion }) => harm || also || secondReading || suggestion !== undefined,
        )
        .map((finding) => part(explanationOf(finding, links, venue), WORTH.detail)),
    },
    closedOf(
      closed.filter((finding) => !isDismissedBlocker(finding)),
      links,
    ),
    {
      ...fold(`${filesPhrase(review)} · ${costPhrase(review.spend)}`),
      parts: [
        ...accountOf(review, commit),
        ...routine.map((notice) => part(noticeItem(notice), WORTH.routine, "notice")),
      ],
    },
  ];
}

function signOf({ verdict, excused }: Review): string {
  if (verdict !== "incomplete" || !excused) return VERDICT_SIGNS[verdict];
  return excused === "skipped" ? "⏭️" : "⏳";
}

function summarySection(review: Review, commit: (sha: string) => string): ReportSection {
  const { source, parts } = summaryOf(review, commit);
  const lines = parts.map((text) => (parts.length > 1 ? "- " : "") + prose(text, { length: 500 }));
  // One part, so that it is never shown cut short.
  return { ...paragraph(lines.join("\n"), WORTH.summary), open: `**What this change does** · ${source}\n\n` };
}

function noticeItem(notice: string): string {
  return `- ${prose(notice, { length: 2000 })}`;
}

function closedOf(findings: readonly Finding[], links: Links | undefined): ReportSection {
  const tally = (["fixed", "dismissed", "withdrawn"] as const).flatMap((status) => {
    const amount = findings.filter((finding) => finding.status === status).length;
    return amount > 0 ? [`${amount} ${status}`] : [];
  });
  const newestFirst = findings.toSorted((a, b) => Number(isNews(b)) - Number(isNews(a)));
  return {
    ...fold(`No longer open: ${tally.join(", ")}`),
    parts: newestFirst.map((finding) => part(itemOf(finding, links), isNews(finding) ? WORTH.account : WORTH.detail)),
  };
}

function accountOf(review: Review, commit: (sha: string) => string): ReportPart[] {
  const { scope, models, coverage, spend } = review;
  const readers =
    models.length > 0 ? `${somePaths(models, 4, codeSpan)} and the built-in checks` : "the built-in checks alone";
  const readAnything = coverage.reviewed.length + coverage.owed.length > 0;
  const tokens = (key: "inputTokens" | "outputTokens"): number =>
    spend.passes.reduce((sum, pass) => sum + pass[key], 0);
  const usage = `${count(tokens("inputTokens"), "token")} in, ${tokens("outputTokens").toLocaleString("en-US")} out`;
  const lines = [
    `- Commit ${commit(scope.head)}${readAnything ? `, read by ${readers}` : ""}`,
    coverage.reviewed.length > 0 ? `- Files in this run: ${somePaths(coverage.reviewed, PATHS_LISTED, codeSpan)}` : "",
    spend.passes.length > 0 ? `- ${usage}` : "",
  ];
  return [
    ...lines.map((line) => part(line, WORTH.account)),
    ...fileGroups(skippedFiles(review), PATHS_LISTED, WORTH.account, "Skipped: "),
  ];
}

function fileGroups(files: Review["coverage"]["owed"], limit: number, worth: number, label = ""): ReportPart[] {
  const lineOf = (reason: string, paths: string[]): string =>
    label + somePaths(paths, limit, codeSpan) + (reason && ` · ${prose(reason, { length: 500 })}`);
  return linesByReason(files, limit, lineOf).map((line) => part(`- ${line}`, worth));
}

function omission(dropped: readonly ReportPart[], venue: Venue): string {
  const tally = [OPEN_FINDING, "dismissal", "notice"].flatMap((noun) => {
    const amount = dropped.filter((part) => part.noun === noun).length;
    return amount > 0 ? [count(amount, noun)] : [];
  });
  return `*Left out for lack of room: ${[...tally, "some details"].join(", ")}. ${venue.forMore}*`;
}

function isDismissedBlocker({ status, blocking }: Finding): boolean {
  return status === "dismissed" && blocking;
}

/** `summary` is HTML, where no Markdown escape works, so it must hold no untrusted text. */
function fold(summary: string, open = false): Pick<ReportSection, "open" | "close"> {
  return { open: `<details${open ? " open" : ""}>\n<summary>${summary}</summary>\n\n`, close: "\n\n</details>" };
}

function paragraph(text: string | undefined, worth: number): ReportSection {
  return { parts: [part(text ?? "", worth)] };
}
