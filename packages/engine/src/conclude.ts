import { bySeverity, type Marker, type Memory, type StoredFinding } from "@demur/marker";
import type { Examination } from "./examine.js";
import { copiesOf } from "./findings/anchor.js";
import type { Reconciled } from "./findings/reconcile.js";
import { openingNotices, rewordingNotices } from "./notices.js";
import { capOf, highestRaise } from "./plan/plan.js";
import { type Coverage, type Finding, isOpen, type Review } from "./result.js";
import { LOCAL_SUBJECT, type Run, scopeOf } from "./run.js";
import { passesGate, verdictOf, verdictOfMarker } from "./verdict.js";
import { count, WAIVED_BY } from "./wording.js";

const CODE_LINES = 6;
const LONGEST_CODE_LINE = 400;

/** Assembles the result. `memory` is the newest, which differs from the run's own if another run posted meanwhile. */
export function conclude(run: Run, memory: Memory, examination: Examination, reconciled: Reconciled[]): Review {
  const { request, masker } = run;
  const { settings, waivedBy } = request;
  const findings = reconciled.map((each) => findingOf(each, run)).sort(byImportance);
  const coverage = coverageOf(run, examination.owed);
  const verdict = verdictOf(findings, coverage.owed.length > 0);

  const passes = examination.outcomes.map(({ spend }) => spend).filter(({ inputTokens }) => inputTokens > 0);
  const runUsd = passes.reduce((sum, { usd }) => sum + usd, 0);
  const totalUsd = Math.max(memory.spend.totalUsd, run.memory.spend.totalUsd) + runUsd;
  const marker: Marker = {
    subject: request.subject ?? LOCAL_SUBJECT,
    head: request.head,
    baseRef: request.baseRef ?? "",
    base: request.base,
    mergeBase: request.mergeBase,
    settings: run.scoped.settingsDigest,
    blocking: [...settings.block_on.severities],
    owed: coverage.owed.map(({ path }) => path),
    spend: { totalUsd, passes, raised: highestRaise({ request, memory }) },
    findings: reconciled.filter(({ status, was }) => status !== "withdrawn" || was).map((each) => storedOf(each, run)),
    pruned: memory.marker?.pruned,
  };

  const notices = [
    ...openingNotices(run),
    ...examination.notices,
    ...rewordingNotices(reconciled),
    waivedBy !== undefined && `${waivedBy} waived the review of ${count(examination.owed.size, "owed file")}.`,
    verdict === "incomplete" &&
      passesGate(verdict, settings) &&
      'The review is incomplete, and passes only because gate.incomplete is "pass".',
  ].filter((notice) => typeof notice === "string");

  const previous = memory.state === "usable" ? memory.marker : undefined;
  const hasNews =
    passes.length > 0 ||
    reconciled.some(({ status, was }) => status === "new" || (status === "fixed" && was !== "fixed"));
  return {
    verdict,
    previousVerdict: previous && verdictOfMarker(previous, previous.blocking ?? settings.block_on.severities),
    scope: scopeOf(run),
    findings,
    coverage,
    spend: { runUsd, totalUsd, capUsd: capOf({ request, memory }), passes },
    notices: [...new Set(notices)].map((notice) => masker.mask(notice)),
    models: [...new Set(examination.outcomes.flatMap(({ model }) => model?.name ?? []))],
    marker,
    stateChanged: hasNews || !previous || narrowsDifferently(previous, marker),
    patches: run.whole.patches,
  };
}

function findingOf({ stored, status, reason, was, suggestion, dismissedBy, thread }: Reconciled, run: Run): Finding {
  const { fingerprint, severity, source, path, start, end } = stored;
  const { files, masker, mayShow, request } = run;
  const cited =
    status !== "fixed" && mayShow(path)
      ? files.get(path)?.slice({ start, end: Math.min(end, start + CODE_LINES - 1) })
      : [];
  return {
    fingerprint,
    status,
    was,
    reason,
    severity,
    source,
    path,
    start,
    end,
    suggestion,
    dismissedBy,
    thread,
    blocking: request.settings.block_on.severities.includes(severity),
    message: masker.mask(stored.message),
    harm: masker.mask(stored.harm ?? ""),
    code: (cited ?? []).map((line) => masker.mask(line).slice(0, LONGEST_CODE_LINE)),
  };
}

function storedOf({ stored }: Reconciled, { files }: Run): StoredFinding {
  if (stored.state !== "fixed") return stored;
  return { ...stored, copies: copiesOf(stored, files.get(stored.path)).length || undefined };
}

function coverageOf({ scoped, request: { waivedBy } }: Run, unread: ReadonlyMap<string, string>): Coverage {
  const paths = scoped.readable.map(({ path }) => path);
  const reviewed = paths.filter((path) => !unread.has(path));
  const owed = paths.filter((path) => unread.has(path)).map((path) => ({ path, reason: unread.get(path) ?? "" }));
  if (waivedBy === undefined) return { reviewed, skipped: scoped.skipped, owed };
  const waived = owed.map(({ path }) => ({ path, reason: `${WAIVED_BY} ${waivedBy}` }));
  return { reviewed, skipped: [...scoped.skipped, ...waived], owed: [] };
}

function narrowsDifferently(a: Marker, b: Marker): boolean {
  const key = ({ head, baseRef, mergeBase, settings, spend }: Marker): string =>
    JSON.stringify([head, baseRef, mergeBase, settings, spend.raised?.usd]);
  const sameOwed = a.owed === "all" ? b.owed.length > 0 : JSON.stringify(a.owed) === JSON.stringify(b.owed);
  return key(a) !== key(b) || !sameOwed;
}

function byImportance(a: Finding, b: Finding): number {
  const byPath = a.path < b.path ? -1 : Number(a.path > b.path);
  return Number(isOpen(b)) - Number(isOpen(a)) || bySeverity(a.severity, b.severity) || byPath || a.start - b.start;
}
