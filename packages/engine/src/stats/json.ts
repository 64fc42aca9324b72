import { roundUsd } from "../reports/json.js";
import type { PullSummary } from "./record.js";
import * as tally from "./tally.js";
import { gapsOf, whyUnread } from "./wording.js";

/** What `demur stats --format json` prints. */
export function toStatsReport({ survey, pulls, partial }: tally.Stats): object {
  const cost = tally.costOf(pulls);
  return {
    version: 1,
    repository: survey.repository,
    since: new Date(survey.since).toISOString(),
    limited: survey.limit !== undefined,
    partial,
    stopped_by: survey.stopped?.detail ?? null,
    ...tally.tallyPulls(pulls),
    usd_per_pull_request: cost
      ? { median: roundUsd(cost.median), mean: roundUsd(cost.mean), most: roundUsd(cost.dearest.usd) }
      : null,
    merged_over_blocker: pulls.filter(tally.isMergedOverBlocker).map(pullFields),
    merged_unread: pulls.filter(tally.isMergedUnread).map((pull) => ({
      ...pullFields(pull),
      reason: pull.unread && whyUnread(pull.unread),
    })),
    weeks: tally.byWeek(pulls).map(([week, some]) => ({ week, ...tally.tallyPulls(some) })),
    folders: tally.byFolder(pulls).map(([folder, blockers]) => ({ folder, blockers })),
    dismissed_by: tally.byDismisser(pulls).map(([login, blockers]) => ({
      login,
      blockers: blockers.dismissed,
      as_author: blockers.dismissed_by_author,
    })),
    dismissals: tally.dismissalsOf(pulls).map(({ pull, finding, blocking, dismissal, url }) => ({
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

function pullFields({ subject, url, title }: PullSummary): object {
  return { pull_request: subject.pull, url, title };
}
