// The figures for a person: first what a lead asks, then what to look into.
import { formatUsd } from "../reports/wording.js";
import { count } from "../wording.js";
import { MARKDOWN_PAGE, type PageNotation, terminalPage } from "./notation.js";
import type { FindingRecord, PullSummary, SurveyedPull } from "./record.js";
import * as tally from "./tally.js";
import { gapsOf, shortfallOf, whyUnread } from "./wording.js";

/** Of each list. JSON has them whole. */
const MOST_LISTED = 25;
const BAR_WIDTH = 20;

export function renderStats(stats: tally.Stats, style: { format: "text" | "markdown"; color?: boolean }): string {
  const as = style.format === "markdown" ? MARKDOWN_PAGE : terminalPage(style.color ?? false);
  const { survey, pulls } = stats;
  const { repository, noun, since, limit } = survey;
  const period = `${limit ? `the latest ${count(limit, noun)} ` : ""}since ${new Date(since).toISOString().slice(0, 10)}`;
  const shortfall = shortfallOf(survey);
  const section = (title: string, ...blocks: string[]): string[] =>
    blocks[0] ? [as.heading(title), ...blocks.filter(Boolean)] : [];
  const details = [
    ...section("Merged over a blocker", overBlockers(pulls.filter(tally.isMergedOverBlocker), as)),
    ...section("Merged unread", mergedUnread(pulls.filter(tally.isMergedUnread), as)),
    ...section("By week", ...weeks(pulls, as)),
    ...section("Blockers by folder", folders(pulls, as)),
    ...section("Dismissals", ...dismissals(pulls, as)),
  ];
  const isReviewed = pulls.some(({ reviewed }) => reviewed);
  const gaps = gapsOf(survey).map(({ pulls, why }) => as.bullet(`${mentions(pulls, as)}: ${as.text(why)}`));
  const blocks = [
    as.heading(`demur on ${as.text(repository)}, ${period}`),
    ...(shortfall ? [`${as.strong("These figures are partial.")} ${as.text(shortfall)}`] : []),
    ...(isReviewed ? [answers(stats, gaps.length === 0, as).join("\n"), ...details] : [nothingFound(stats)]),
    ...section("Not counted in full", listOf(gaps, as)),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function nothingFound({ survey: { records, noun, untrusted }, partial }: tally.Stats): string {
  const whose = untrusted.length > 0 ? "under a trusted login" : "by demur";
  if (records.length > 0) return `No review ${whose} was found on ${count(records.length, noun)}.`;
  return partial ? `No ${noun} was read.` : `No ${noun} was active then. Give an earlier date with --since.`;
}

function answers({ pulls, survey: { noun } }: tally.Stats, isWhole: boolean, as: PageNotation): string[] {
  const { pull_requests, spend_usd, blockers } = tally.tallyPulls(pulls);
  const { reviewed, ever_blocked: blocked, merged_over_blocker: over, merged_unread: unread } = pull_requests;
  const cost = tally.costOf(pulls);
  const dearest = cost && `${as.mention(cost.dearest.name, cost.dearest.url)}, at ${formatUsd(cost.dearest.usd)}`;
  return [
    blockerAnswer(blockers, noun, as),
    as.answer(`It blocked ${blocked} of ${count(reviewed, noun)} (${percent(blocked / reviewed)}) at some point.`),
    as.answer(
      cost ? `The median ${noun} cost ${formatUsd(cost.median)}.` : "It cost nothing.",
      cost && reviewed > 1 ? `All of them cost ${formatUsd(spend_usd)}. The most expensive was ${dearest}.` : undefined,
    ),
    as.answer(
      over + unread === 0
        ? `Nothing ${isWhole ? "" : "in these figures "}was merged over a blocker or unread.`
        : `Merged over a blocker: ${over}. Merged with code that no model read: ${unread}.`,
    ),
  ];
}

function blockerAnswer(blockers: tally.BlockerTally, noun: string, as: PageNotation): string {
  const { raised, fixed, dismissed, dismissed_by_author: own, open, abandoned, withdrawn } = blockers;
  if (raised === 0) return as.answer("It raised no blocker.");
  const lead =
    fixed + dismissed > 0
      ? `${percent(fixed / (fixed + dismissed))} of blockers were fixed rather than dismissed.`
      : "No blocker has been fixed or dismissed.";
  const byAuthor = own > 0 ? ` (${own} by the ${noun}'s author)` : "";
  const fates = [
    [fixed, "fixed"],
    [dismissed, `dismissed${byAuthor}`],
    [open - abandoned, "still open"],
    [abandoned, `left on a closed ${noun}`],
    [withdrawn, "no longer part of the change"],
  ] as const;
  const told = fates.flatMap(([amount, fate]) => (amount > 0 ? `${amount} ${fate}` : [])).join(", ");
  return as.answer(lead, `Of ${raised} raised: ${told}.`);
}

function overBlockers(pulls: readonly SurveyedPull[], as: PageNotation): string {
  const entries = pulls.map(({ name, url, title, findings }) => {
    const open = findings.filter(({ blocking, fate }) => blocking && fate === "open");
    const details = open.slice(0, 3).map(({ finding }) => findingLine(finding, as));
    if (open.length > details.length) details.push(`and ${open.length - details.length} more`);
    return as.entry({ label: name, url, text: as.text(title), details });
  });
  return listOf(entries, as);
}

/** Those with no review come in crowds: from before demur was set up, or from a bot. */
function mergedUnread(pulls: readonly SurveyedPull[], as: PageNotation): string {
  const unseen = pulls.filter(({ unread }) => unread?.kind === "no-review");
  const entries = pulls.flatMap(({ name, url, title, unread }) =>
    unread && unread.kind !== "no-review"
      ? as.entry({ label: name, url, text: as.text(title), details: [as.text(whyUnread(unread))] })
      : [],
  );
  if (unseen.length > 0) entries.unshift(as.bullet(`With no review at all: ${mentions(unseen, as)}`));
  return listOf(entries, as);
}

function weeks(pulls: readonly SurveyedPull[], as: PageNotation): string[] {
  const all = tally.byWeek(pulls).map(([week, some]) => ({ week, some, ...tally.tallyPulls(some) }));
  const shown = all.slice(-MOST_LISTED);
  const unit = Math.max(1, ...shown.map(({ pull_requests }) => pull_requests.reviewed / BAR_WIDTH));
  const rows = shown.map(({ week, some, pull_requests: { reviewed, ever_blocked }, blockers, spend_usd }) => {
    const bar = "█".repeat(Math.ceil(ever_blocked / unit)).padEnd(Math.ceil(reviewed / unit), "░");
    const merged = some.filter((pull) => tally.isMergedOverBlocker(pull) || tally.isMergedUnread(pull));
    const figures = [reviewed, ever_blocked, blockers.fixed, blockers.dismissed, merged.length];
    return [week, bar, ...figures.map(String), formatUsd(spend_usd)];
  });
  const names = ["Week of", "█ blocked", "Reviewed", "Blocked", "Fixed", "Dismissed", "Merged anyway", "Cost"];
  const earlier = all.length > shown.length ? as.bullet(more(all.length - shown.length)) : "";
  return [as.table([names, ...rows], (column) => column > 1), earlier];
}

function folders(pulls: readonly SurveyedPull[], as: PageNotation): string {
  const all = tally
    .byFolder(pulls)
    .map(([folder, { raised, fixed, dismissed, open, abandoned }]) => [
      as.path(folder),
      ...[raised, fixed, dismissed, open - abandoned].map(String),
    ]);
  const names = ["Folder", "Raised", "Fixed", "Dismissed", "Still open"];
  const rows = cut(all, (rest) => [rest, "", "", "", ""]);
  return rows.length > 0 ? as.table([names, ...rows], (column) => column > 0) : "";
}

function dismissals(pulls: readonly SurveyedPull[], as: PageNotation): string[] {
  const all = tally.dismissalsOf(pulls);
  const entries = all.map(({ pull, finding, dismissal: { by, reason }, url = pull.url }) => {
    const details = [reason ? `${as.text(by)}: ${as.text(reason)}` : `${as.text(by)} gave no reason.`];
    return as.entry({ label: pull.name, url, text: `${finding.severity} ${findingLine(finding, as)}`, details });
  });
  const people = tally.byDismisser(pulls).map(([login, { dismissed }]) => `${as.text(login)} (${dismissed})`);
  const canTeach = all.some(({ pull, dismissal }) => pull.state === "merged" && dismissal.reason);
  return [
    listOf(entries, as),
    people.length > 0 ? `Blockers were dismissed by ${people.slice(0, MOST_LISTED).join(", ")}.` : "",
    canTeach ? "`demur learn` proposes rules from these reasons, so that the same findings do not return." : "",
  ];
}

function findingLine({ path, start, message }: FindingRecord["finding"], as: PageNotation): string {
  return `${as.path(`${path}:${start}`)} ${as.text(message)}`;
}

function listOf(entries: readonly string[], as: PageNotation): string {
  return cut(entries, as.bullet).join("\n");
}

function mentions(pulls: readonly PullSummary[], as: PageNotation): string {
  const named = pulls.map(({ name, url }) => as.mention(name, url));
  return cut(named, String).join(", ");
}

/** The first items, and then one that tells of the rest. */
function cut<T>(items: readonly T[], itemFor: (rest: string) => T): readonly T[] {
  const rest = items.length - MOST_LISTED;
  return rest > 0 ? [...items.slice(0, MOST_LISTED), itemFor(more(rest))] : items;
}

function more(amount: number): string {
  return `and ${amount.toLocaleString("en-US")} more in the JSON`;
}

/** Only all of them make 100%, and only none 0%. */
function percent(share: number): string {
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;
}
