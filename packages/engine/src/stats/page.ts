// The figures for a person: first what a lead asks, then what to look into.
import { formatUsd } from "../reports/wording.js";
import { count } from "../wording.js";
import { MARKDOWN_PAGE, type PageNotation, terminalPage } from "./notation.js";
import type { PullSummary, SurveyedPull } from "./record.js";
import { type BlockerTally, fixedShare, type Stats } from "./tally.js";
import { gapsOf, shortfallOf, whyUnread } from "./wording.js";

/** Of each list. JSON has them whole. */
const MOST_LISTED = 25;
const BAR_WIDTH = 20;

export function renderStats(stats: Stats, style: { format: "text" | "markdown"; color?: boolean }): string {
  const as = style.format === "markdown" ? MARKDOWN_PAGE : terminalPage(style.color ?? false);
  const { repository, noun, since, limit } = stats.survey;
  const period = `${limit ? `the latest ${count(limit, noun)} ` : ""}since ${new Date(since).toISOString().slice(0, 10)}`;
  const shortfall = shortfallOf(stats.survey);
  const section = (title: string, ...blocks: string[]): string[] =>
    blocks[0] ? [as.heading(title), ...blocks.filter(Boolean)] : [];
  const details = [
    ...section(
      "Merged over a blocker",
      listOf(stats.mergedOverBlocker, as, (pull) => overBlocker(pull, as)),
    ),
    ...section("Merged unread", ...mergedUnread(stats, as)),
    ...section("By week", ...weeks(stats, as)),
    ...section("Blockers by folder", folders(stats, as)),
    ...section("Dismissals", ...dismissals(stats, as)),
  ];
  const gaps = gapsOf(stats.survey).map(({ pulls, why }) => as.bullet(`${mentions(pulls, as)}: ${as.text(why)}`));
  const blocks = [
    as.heading(`demur on ${as.text(repository)}, ${period}`),
    ...(shortfall ? [`${as.strong("These figures are partial.")} ${as.text(shortfall)}`] : []),
    ...(stats.reviewed > 0 ? [answers(stats, gaps.length === 0, as).join("\n"), ...details] : [nothingFound(stats)]),
    ...section(
      "Not counted in full",
      listOf(gaps, as, (line) => line),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function nothingFound({ survey: { records, noun, untrusted }, partial }: Stats): string {
  const whose = untrusted.length > 0 ? "under a trusted login" : "by demur";
  if (records.length > 0) return `No review ${whose} was found on ${count(records.length, noun)}.`;
  return partial ? `No ${noun} was read.` : `No ${noun} was active then. Give an earlier date with --since.`;
}

function answers(stats: Stats, isWhole: boolean, as: PageNotation): string[] {
  const { reviewed, everBlocked, cost, usd } = stats;
  const { noun } = stats.survey;
  const [over, unread] = [stats.mergedOverBlocker.length, stats.mergedUnread.length];
  const dearest = cost && `${as.mention(cost.dearest.name, cost.dearest.url)}, at ${formatUsd(cost.dearest.usd)}`;
  return [
    blockerAnswer(stats.blockers, noun, as),
    as.answer(
      `It blocked ${everBlocked} of ${count(reviewed, noun)} (${percent(everBlocked / reviewed)}) at some point.`,
    ),
    as.answer(
      cost ? `The median ${noun} cost ${formatUsd(cost.median)}.` : "It cost nothing.",
      cost && reviewed > 1 ? `All of them cost ${formatUsd(usd)}. The most expensive was ${dearest}.` : undefined,
    ),
    as.answer(
      over + unread === 0
        ? `Nothing ${isWhole ? "" : "in these figures "}was merged over a blocker or unread.`
        : `Merged over a blocker: ${over}. Merged with code that no model read: ${unread}.`,
    ),
  ];
}

function blockerAnswer(tally: BlockerTally, noun: string, as: PageNotation): string {
  const { raised, fixed, dismissed, dismissedByAuthor, open, abandoned, withdrawn } = tally;
  if (raised === 0) return as.answer("It raised no blocker.");
  const share = fixedShare(tally);
  const lead =
    share === undefined
      ? "No blocker has been fixed or dismissed."
      : `${percent(share)} of blockers were fixed rather than dismissed.`;
  const byAuthor = dismissedByAuthor > 0 ? ` (${dismissedByAuthor} by the ${noun}'s author)` : "";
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

function overBlocker({ name, url, title, findings }: SurveyedPull, as: PageNotation): string {
  const open = findings.filter(({ blocking, fate }) => blocking && fate === "open");
  const details = open
    .slice(0, 3)
    .map(({ finding }) => `${as.path(`${finding.path}:${finding.start}`)} ${as.text(finding.message)}`);
  if (open.length > details.length) details.push(`and ${open.length - details.length} more`);
  return as.entry({ label: name, url, text: as.text(title), details });
}

/** Those with no review come in crowds: from before demur was set up, or from a bot. */
function mergedUnread({ mergedUnread: pulls }: Stats, as: PageNotation): string[] {
  const unseen = pulls.filter(({ unread }) => unread?.kind === "no-review");
  const entries = pulls.flatMap(({ name, url, title, unread }) =>
    unread && unread.kind !== "no-review"
      ? as.entry({ label: name, url, text: as.text(title), details: [as.text(whyUnread(unread))] })
      : [],
  );
  const crowd = unseen.length > 0 ? [as.bullet(`With no review at all: ${mentions(unseen, as)}`)] : [];
  return [listOf([...crowd, ...entries], as, (line) => line)];
}

function weeks({ weeks: all }: Stats, as: PageNotation): string[] {
  const shown = all.slice(-MOST_LISTED);
  const unit = Math.max(1, ...shown.map(({ reviewed }) => reviewed / BAR_WIDTH));
  const rows = shown.map(({ week, reviewed, everBlocked, blockers, usd, mergedOverBlocker, mergedUnread }) => {
    const bar = "█".repeat(Math.ceil(everBlocked / unit)).padEnd(Math.ceil(reviewed / unit), "░");
    const merged = new Set([...mergedOverBlocker, ...mergedUnread]).size;
    return [
      week,
      bar,
      ...[reviewed, everBlocked, blockers.fixed, blockers.dismissed, merged].map(String),
      formatUsd(usd),
    ];
  });
  const names = ["Week of", "█ blocked", "Reviewed", "Blocked", "Fixed", "Dismissed", "Merged anyway", "Cost"];
  const earlier = all.length > shown.length ? as.bullet(more(all.length - shown.length)) : "";
  return [as.table([names, ...rows], (column) => column > 1), earlier];
}

function folders({ folders: all }: Stats, as: PageNotation): string {
  const rows = all
    .slice(0, MOST_LISTED)
    .map(({ folder, blockers: { raised, fixed, dismissed, open, abandoned } }) => [
      as.path(folder),
      ...[raised, fixed, dismissed, open - abandoned].map(String),
    ]);
  if (all.length > rows.length) rows.push([more(all.length - rows.length), "", "", "", ""]);
  return rows.length > 0
    ? as.table([["Folder", "Raised", "Fixed", "Dismissed", "Still open"], ...rows], (column) => column > 0)
    : "";
}

function dismissals({ dismissals: all, dismissers }: Stats, as: PageNotation): string[] {
  const entries = listOf(all, as, ({ pull, finding, dismissal: { by, reason }, url }) =>
    as.entry({
      label: pull.name,
      url: url ?? pull.url,
      text: `${finding.severity} ${as.path(`${finding.path}:${finding.start}`)} ${as.text(finding.message)}`,
      details: [reason ? `${as.text(by)}: ${as.text(reason)}` : `${as.text(by)} gave no reason.`],
    }),
  );
  const people = dismissers
    .slice(0, MOST_LISTED)
    .map(({ login, blockers }) => `${as.text(login)} (${blockers.dismissed})`);
  const canTeach = all.some(({ pull, dismissal }) => pull.state === "merged" && dismissal.reason);
  const closing = [
    ...(people.length > 0 ? [`Blockers were dismissed by ${people.join(", ")}.`] : []),
    ...(canTeach ? ["`demur learn` proposes rules from these reasons, so that the same findings do not return."] : []),
  ];
  return [entries, ...closing];
}

function listOf<T>(items: readonly T[], as: PageNotation, write: (item: T) => string): string {
  const rest = items.length > MOST_LISTED ? [as.bullet(more(items.length - MOST_LISTED))] : [];
  return [...items.slice(0, MOST_LISTED).map(write), ...rest].join("\n");
}

function mentions(pulls: readonly PullSummary[], as: PageNotation): string {
  const named = pulls.slice(0, MOST_LISTED).map(({ name, url }) => as.mention(name, url));
  return [...named, ...(pulls.length > named.length ? [more(pulls.length - named.length)] : [])].join(", ");
}

function more(amount: number): string {
  return `and ${amount.toLocaleString("en-US")} more in the JSON`;
}

/** Only all of them make 100%, and only none 0%. */
function percent(share: number): string {
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;
}
