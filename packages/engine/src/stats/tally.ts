// Adds up the records of many pull requests.
import { sameName } from "../gate.js";
import { grouped } from "../grouped.js";
import { roundUsd } from "../reports/json.js";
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

/** A survey, with its records fit to be added up and shown. */
export interface Stats {
  survey: Survey;
  pulls: SurveyedPull[];
  /** Something that belongs in the figures could not be read. */
  partial: boolean;
}

/** The tallies are spelt as the JSON report has them. */
export interface BlockerTally extends Record<FindingRecord["fate"], number> {
  raised: number;
  dismissed_by_author: number;
  /** Of the open ones, those whose pull request was closed without being merged. */
  abandoned: number;
  /** Of those that someone acted on. */
  fixed_share: number | null;
}

interface PullTally {
  pull_requests: Record<"reviewed" | "ever_blocked" | "merged_over_blocker" | "merged_unread", number>;
  spend_usd: number;
  blockers: BlockerTally;
}

type PlacedRecord = FindingRecord & { pull: SurveyedPull };
type Pulls = readonly SurveyedPull[];

const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;

export async function statsOf(survey: Survey): Promise<Stats> {
  const pulls = await Promise.all(withoutHandedOn(survey.records).map(withoutSecrets));
  return { survey, pulls, partial: survey.stopped !== undefined || survey.failures.length > 0 };
}

/** A finding that a later pull request took over from a closed one is counted there alone. */
function withoutHandedOn(records: Pulls): SurveyedPull[] {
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

export function isMergedOverBlocker({ state, blocked }: SurveyedPull): boolean {
  return state === "merged" && blocked;
}

/** With code that no model read, or with no review at all. */
export function isMergedUnread({ state, unread }: SurveyedPull): boolean {
  return state === "merged" && unread !== undefined;
}

export function tallyPulls(pulls: Pulls): PullTally {
  return {
    pull_requests: {
      reviewed: pulls.filter(({ reviewed }) => reviewed).length,
      ever_blocked: pulls.filter(({ everBlocked }) => everBlocked).length,
      merged_over_blocker: pulls.filter(isMergedOverBlocker).length,
      merged_unread: pulls.filter(isMergedUnread).length,
    },
    spend_usd: roundUsd(usdOf(pulls)),
    blockers: tallyBlockers(findingsOf(pulls).filter(({ blocking }) => blocking)),
  };
}

function tallyBlockers(blockers: readonly PlacedRecord[]): BlockerTally {
  const {
    fixed = [],
    dismissed = [],
    open = [],
    withdrawn = [],
  } = Object.fromEntries(grouped(blockers, ({ fate }) => fate));
  const actedOn = fixed.length + dismissed.length;
  return {
    raised: blockers.length,
    fixed: fixed.length,
    dismissed: dismissed.length,
    dismissed_by_author: dismissed.filter(({ dismissal, pull }) => dismissal && sameName(dismissal.by, pull.author))
      .length,
    open: open.length,
    abandoned: open.filter(({ pull }) => pull.state === "closed").length,
    withdrawn: withdrawn.length,
    fixed_share: actedOn > 0 ? Number((fixed.length / actedOn).toFixed(4)) : null,
  };
}

/** Of one pull request, among those that cost anything. */
export function costOf(pulls: Pulls): { median: number; mean: number; dearest: SurveyedPull } | undefined {
  const paid = pulls.filter(({ usd }) => usd > 0).sort((a, b) => b.usd - a.usd);
  const [dearest] = paid;
  const middle = paid.slice((paid.length - 1) >> 1, (paid.length >> 1) + 1);
  return dearest && { median: usdOf(middle) / middle.length, mean: usdOf(paid) / paid.length, dearest };
}

/** Oldest first, by their Monday in UTC. A week in which nothing happened keeps its place, so that a chart shows the gap. */
export function byWeek(pulls: Pulls): [monday: string, pulls: Pulls][] {
  // Time began on a Thursday.
  const weeks = grouped(pulls, ({ activeAt }) => Math.floor((activeAt + 3 * DAY_MS) / WEEK_MS));
  const [first, last] = [Math.min(...weeks.keys()), Math.max(...weeks.keys())];
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => [
    new Date((first + index) * WEEK_MS - 3 * DAY_MS).toISOString().slice(0, 10),
    weeks.get(first + index) ?? [],
  ]);
}

/** Goes two folders past those that all paths share, so that neither `src/main/java/` nor `packages/` hides the rest. */
export function byFolder(pulls: Pulls): [folder: string, BlockerTally][] {
  const blockers = findingsOf(pulls).filter(({ blocking }) => blocking);
  const foldersOf = ({ finding }: PlacedRecord): string[] => finding.path.split("/").slice(0, -1);
  const [first = [], ...others] = blockers.map(foldersOf);
  const differing = first.findIndex((name, depth) => others.some((other) => other[depth] !== name));
  const depth = (differing === -1 ? first.length : differing) + 2;
  return ranked(blockers, (each) => `${foldersOf(each).slice(0, depth).join("/") || "."}/`);
}

export function byDismisser(pulls: Pulls): [login: string, BlockerTally][] {
  const blockers = dismissalsOf(pulls).filter(({ blocking }) => blocking);
  return ranked(blockers, ({ dismissal }) => dismissal.by);
}

/** Of blockers, and then of other findings where a reason was given. */
export function dismissalsOf(pulls: Pulls): (PlacedRecord & Required<Pick<FindingRecord, "dismissal">>)[] {
  return findingsOf(pulls)
    .flatMap(({ dismissal, ...rest }) =>
      dismissal && (rest.blocking || dismissal.reason) ? { ...rest, dismissal } : [],
    )
    .sort((a, b) => Number(b.blocking) - Number(a.blocking));
}

function findingsOf(pulls: Pulls): PlacedRecord[] {
  return pulls.flatMap((pull) => pull.findings.map((each) => ({ ...each, pull })));
}

function usdOf(pulls: Pulls): number {
  return pulls.reduce((sum, { usd }) => sum + usd, 0);
}

/** The one with the most blockers first. */
function ranked<T extends PlacedRecord>(blockers: readonly T[], keyOf: (each: T) => string): [string, BlockerTally][] {
  return [...grouped(blockers, keyOf)]
    .sort(([a, some], [b, others]) => others.length - some.length || (a < b ? -1 : 1))
    .map(([key, some]) => [key, tallyBlockers(some)]);
}
