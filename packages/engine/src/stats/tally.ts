// Adds up the records of many pull requests.
import { sameName } from "../gate.js";
import { grouped } from "../grouped.js";
import { maskedAlone } from "../secrets/masker.js";
import type { FindingRecord, PullSummary, SurveyedPull } from "./record.js";

/** What could be learnt of a repository's latest pull requests. */
export interface Survey {
  /** `owner/name` */
  repository: string;
  /** What the host calls one: "pull request". */
  noun: string;
  /** In milliseconds. */
  since: number;
  /** Present if it cut the list short. */
  limit?: number;
  /** Newest first. */
  records: SurveyedPull[];
  /** Those that the host would not show, with its words. */
  failures: { pull: PullSummary; detail: string }[];
  /** Why reading stopped early, and which of those listed were not reached. */
  stopped?: { detail: string; advice: string; rest: PullSummary[] };
  /** Those that have state by logins that are not trusted. They have their records too. */
  untrusted: { pull: PullSummary; logins: string[] }[];
}

export interface BlockerTally extends Record<FindingRecord["fate"], number> {
  raised: number;
  dismissedByAuthor: number;
  /** Of the open ones, those whose pull request was closed without being merged. */
  abandoned: number;
}

export interface PullTally {
  reviewed: number;
  everBlocked: number;
  mergedOverBlocker: SurveyedPull[];
  /** With code that no model read, or with no review at all. */
  mergedUnread: SurveyedPull[];
  usd: number;
  blockers: BlockerTally;
}

export interface PlacedRecord extends FindingRecord {
  pull: SurveyedPull;
}

export interface Stats extends PullTally {
  survey: Survey;
  /** Something that belongs in the figures could not be read. */
  partial: boolean;
  /** Of one pull request, among those that cost anything. */
  cost?: { median: number; mean: number; dearest: SurveyedPull };
  /** Oldest first, by their Monday in UTC, as "2026-03-02". */
  weeks: (PullTally & { week: string })[];
  /** The one with the most blockers first, as with `dismissers`. */
  folders: { folder: string; blockers: BlockerTally }[];
  dismissers: { login: string; blockers: BlockerTally }[];
  /** Of blockers, and then of other findings where a reason was given. */
  dismissals: (PlacedRecord & Required<Pick<FindingRecord, "dismissal">>)[];
}

const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;

export async function statsOf(survey: Survey): Promise<Stats> {
  const records = await Promise.all(withoutHandedOn(survey.records).map(withoutSecrets));
  const blockers = blockersOf(records);
  const dismissals = records
    .flatMap((pull) =>
      pull.findings.flatMap(({ dismissal, ...rest }) => (dismissal ? { ...rest, dismissal, pull } : [])),
    )
    .filter(({ blocking, dismissal }) => blocking || dismissal.reason)
    .sort((a, b) => Number(b.blocking) - Number(a.blocking));
  const folderOf = folderNamer(blockers.map(({ finding }) => finding.path));
  const dismissedBlockers = dismissals.filter(({ blocking }) => blocking);
  return {
    ...tallyPulls(records),
    survey,
    partial: survey.stopped !== undefined || survey.failures.length > 0,
    cost: costOf(records.filter(({ usd }) => usd > 0)),
    weeks: weeksOf(records),
    folders: ranked(blockers, ({ finding }) => folderOf(finding.path)).map(([folder, blockers]) => ({
      folder,
      blockers,
    })),
    dismissers: ranked(dismissedBlockers, ({ dismissal }) => dismissal.by).map(([login, blockers]) => ({
      login,
      blockers,
    })),
    dismissals,
  };
}

/** Of the blockers that someone acted on, the share that was fixed. */
export function fixedShare({ fixed, dismissed }: BlockerTally): number | undefined {
  return fixed + dismissed > 0 ? fixed / (fixed + dismissed) : undefined;
}

/** A finding that a later pull request took over from a closed one is counted there alone. */
function withoutHandedOn(records: readonly SurveyedPull[]): SurveyedPull[] {
  const taken = new Set(
    records.flatMap(({ findings }) => findings.map(({ finding }) => `${finding.inheritedFrom} ${finding.fingerprint}`)),
  );
  return records.map((pull) => ({
    ...pull,
    findings: pull.findings.filter(({ finding }) => !taken.has(`${pull.name} ${finding.fingerprint}`)),
  }));
}

/** The figures get passed on, further than a reply that quotes a key. What a model wrote was masked when it was stored. */
async function withoutSecrets(pull: SurveyedPull): Promise<SurveyedPull> {
  const findings: FindingRecord[] = [];
  for (const { dismissal, ...rest } of pull.findings) {
    const masked = dismissal?.reason ? { ...dismissal, reason: await maskedAlone(dismissal.reason) } : dismissal;
    findings.push({ ...rest, dismissal: masked });
  }
  return { ...pull, title: await maskedAlone(pull.title), findings };
}

function blockersOf(records: readonly SurveyedPull[]): PlacedRecord[] {
  return records.flatMap((pull) => pull.findings.filter(({ blocking }) => blocking).map((each) => ({ ...each, pull })));
}

function tallyPulls(records: readonly SurveyedPull[]): PullTally {
  const merged = records.filter(({ state }) => state === "merged");
  return {
    reviewed: records.filter(({ reviewed }) => reviewed).length,
    everBlocked: records.filter(({ everBlocked }) => everBlocked).length,
    mergedOverBlocker: merged.filter(({ blocked }) => blocked),
    mergedUnread: merged.filter(({ unread }) => unread),
    usd: records.reduce((sum, { usd }) => sum + usd, 0),
    blockers: tallyBlockers(blockersOf(records)),
  };
}

function tallyBlockers(blockers: readonly PlacedRecord[]): BlockerTally {
  const tally = {
    raised: blockers.length,
    fixed: 0,
    dismissed: 0,
    open: 0,
    withdrawn: 0,
    dismissedByAuthor: 0,
    abandoned: 0,
  };
  for (const { fate, dismissal, pull } of blockers) {
    tally[fate]++;
    if (dismissal && sameName(dismissal.by, pull.author)) tally.dismissedByAuthor++;
    if (fate === "open" && pull.state === "closed") tally.abandoned++;
  }
  return tally;
}

function costOf(paid: readonly SurveyedPull[]): Stats["cost"] {
  const sorted = paid.toSorted((a, b) => b.usd - a.usd);
  const [dearest] = sorted;
  const meanOf = (some: SurveyedPull[]): number => some.reduce((sum, { usd }) => sum + usd, 0) / some.length;
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return dearest && { median: meanOf(middle), mean: meanOf(sorted), dearest };
}

/** A week in which nothing happened keeps its place, so that a chart shows the gap. */
function weeksOf(records: readonly SurveyedPull[]): Stats["weeks"] {
  // Time began on a Thursday.
  const byWeek = grouped(records, ({ activeAt }) => Math.floor((activeAt + 3 * DAY_MS) / WEEK_MS));
  const [first, last] = [Math.min(...byWeek.keys()), Math.max(...byWeek.keys())];
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => ({
    week: new Date((first + index) * WEEK_MS - 3 * DAY_MS).toISOString().slice(0, 10),
    ...tallyPulls(byWeek.get(first + index) ?? []),
  }));
}

/** Goes two folders past those that all paths share, so that neither `src/main/java/` nor `packages/` hides the rest. */
function folderNamer(paths: readonly string[]): (path: string) => string {
  const foldersOf = (path: string): string[] => path.split("/").slice(0, -1);
  const [first = [], ...others] = paths.map(foldersOf);
  const differing = first.findIndex((name, depth) => others.some((other) => other[depth] !== name));
  const shared = differing === -1 ? first.length : differing;
  return (path) =>
    `${
      foldersOf(path)
        .slice(0, shared + 2)
        .join("/") || "."
    }/`;
}

function ranked<T extends PlacedRecord>(blockers: readonly T[], keyOf: (each: T) => string): [string, BlockerTally][] {
  return [...grouped(blockers, keyOf)]
    .sort(([a, some], [b, others]) => others.length - some.length || (a < b ? -1 : 1))
    .map(([key, some]) => [key, tallyBlockers(some)]);
}
