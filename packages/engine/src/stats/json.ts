import { roundUsd } from "../reports/json.js";
import type { PullSummary } from "./record.js";
import { type BlockerTally, fixedShare, type PullTally, type Stats } from "./tally.js";
import { gapsOf, whyUnread } from "./wording.js";

/** What `demur stats --format json` prints. */
export function toStatsReport(stats: Stats): object {
  const { survey, cost } = stats;
  return {
    version: 1,
    repository: survey.repository,
    since: new Date(survey.since).toISOString(),
    limited: survey.limit !== undefined,
    partial: stats.partial,
    stopped_by: survey.stopped?.detail ?? null,
    ...pullFigures(stats),
    usd_per_pull_request: cost
      ? { median: roundUsd(cost.median), mean: roundUsd(cost.mean), most: roundUsd(cost.dearest.usd) }
      : null,
    merged_over_blocker: stats.mergedOverBlocker.map(pullFields),
    merged_unread: stats.mergedUnread.map((pull) => ({
      ...pullFields(pull),
      reason: pull.unread && whyUnread(pull.unread),
    })),
    weeks: stats.weeks.map((each) => ({ week: each.week, ...pullFigures(each) })),
    folders: stats.folders.map(({ folder, blockers }) => ({ folder, blockers: blockerFigures(blockers) })),
    dismissed_by: stats.dismissers.map(({ login, blockers }) => ({
      login,
      blockers: blockers.dismissed,
      as_author: blockers.dismissedByAuthor,
    })),
    dismissals: stats.dismissals.map(({ pull, finding, blocking, dismissal, url }) => ({
      pull_request: pull.subject.pull,
      url: url ?? pull.url,
      fingerprint: finding.fingerprint,
      severity: finding.severity,
      blocking,
      path: finding.path,
      line: finding.start,
      message: finding.message,
      by: dismissal.by,
      reason: dismissal.reason ?? null,
    })),
    unreadable: gapsOf(survey).flatMap(({ pulls, why }) =>
      pulls.map(({ subject, url }) => ({ pull_request: subject.pull, url, reason: why })),
    ),
  };
}

function pullFigures(tally: PullTally): object {
  return {
    pull_requests: {
      reviewed: tally.reviewed,
      ever_blocked: tally.everBlocked,
      merged_over_blocker: tally.mergedOverBlocker.length,
      merged_unread: tally.mergedUnread.length,
    },
    spend_usd: roundUsd(tally.usd),
    blockers: blockerFigures(tally.blockers),
  };
}

function blockerFigures(tally: BlockerTally): object {
  const { raised, fixed, dismissed, dismissedByAuthor, open, abandoned, withdrawn } = tally;
  const share = fixedShare(tally);
  const fixed_share = share === undefined ? null : Number(share.toFixed(4));
  return { raised, fixed, dismissed, dismissed_by_author: dismissedByAuthor, open, abandoned, withdrawn, fixed_share };
}

function pullFields({ subject, url, title }: PullSummary): object {
  return { pull_request: subject.pull, url, title };
}
