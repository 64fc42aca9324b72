import type { Marker, Memory } from "@demur/marker";
import { capOf, highestRaise } from "../budget/cap.js";
import { spendOf } from "../calls/outcome.js";
import type { Change } from "../change/read-change.js";
import { scopeOf, waivedPaths } from "../change/scoped-change.js";
import { unreadPartsOf } from "../change/unread-parts.js";
import type { Earlier } from "../earlier.js";
import { blockingRule } from "../findings/blocking.js";
import type { Reconciled } from "../findings/reconcile.js";
import { verdictOf, verdictOfMarker } from "../gate.js";
import { LOCAL_SUBJECT } from "../memory.js";
import { openingNotices } from "../notices.js";
import type { Reading } from "../passes/reading.js";
import { summaryAfter, summaryGap } from "../passes/review/summary.js";
import { wordedNotices } from "../reports/notices.js";
import type { ReviewRequest } from "../request.js";
import type { Review } from "../result.js";
import { coverageOf, filesOf, filesWaived, withWaiver } from "./coverage.js";
import { type ShownFiles, shownFindings } from "./findings.js";
import { gateNotices, persistingDismissals, straySettings, undecodableFiles } from "./notices.js";
import { leadsElsewhere, storedFindings } from "./state.js";

interface Past {
  memory: Memory;
  earlier: Pick<Earlier, "asked" | "notices" | "diffs">;
  /** The fingerprints of new advice on lines that were read before. */
  afterthoughts: ReadonlySet<string>;
}

export function conclude(
  request: ReviewRequest,
  change: Change & ShownFiles,
  { memory, earlier, afterthoughts }: Past,
  reading: Reading,
  reconciled: Reconciled[],
): Review {
  const { settings, waivedBy } = request;
  const { whole, scoped, masker } = change;
  const blocks = blockingRule(settings);
  const findings = shownFindings(reconciled, blocks, change, afterthoughts);
  const waived = new Set(waivedPaths(request, memory.marker, scoped).filter((path) => reading.owed.has(path)));
  const coverage = coverageOf(scoped, reading.owed, { waived, waivedBy });
  // No delta goes back to what was waived, so each review until the next full one has to say that it went unread.
  const builtOn = scoped.scope.kind === "delta" ? memory.marker : undefined;
  const waivers = withWaiver(builtOn?.waivers ?? [], { by: waivedBy, files: waived.size });
  const raised = highestRaise(request.raise, memory.spend.raised);
  const verdict = verdictOf(findings, coverage.owed.length > 0);

  const { runUsd, passes } = spendOf(reading.outcomes);
  const totalUsd = memory.spend.totalUsd + runUsd;
  const gap = summaryGap(change, memory.marker);
  const summary = summaryAfter(gap, reading.descriptions ?? [], request.head, [...whole.readable.keys()]);
  const marker: Marker = {
    subject: request.subject ?? LOCAL_SUBJECT,
    head: request.head,
    baseRef: request.baseRef ?? "",
    base: request.base,
    mergeBase: request.mergeBase,
    settings: scoped.settingsDigest,
    blocking: [...settings.block_on.severities],
    dismissalBy: settings.dismissal.by,
    checksOnly: !scoped.hasModel || undefined,
    owed: coverage.owed.map(({ path }) => path),
    unread: unreadPartsOf(reading.outcomes, change, coverage.owed),
    waivers: waivers.length > 0 ? waivers : undefined,
    asked: earlier.asked.length > 0 ? earlier.asked : undefined,
    spend: { totalUsd, passes, raised },
    // This push may have shown a word in it to be a secret.
    summary: summary && { ...summary, parts: summary.parts.map((part) => masker.mask(part)) },
    findings: storedFindings(reconciled, request, earlier.diffs.reviewed),
    pruned: memory.marker?.pruned,
  };

  const idleWaiver = waivedBy !== undefined && waived.size === 0 ? [{ by: waivedBy, files: 0 }] : [];
  const notices = [
    ...openingNotices(request, memory),
    ...earlier.notices,
    ...straySettings(whole.patches, request.privatePaths),
    ...reading.notices,
    ...undecodableFiles(scoped.readable.values(), settings),
    ...persistingDismissals(reconciled),
    ...gateNotices(verdict, [...waivers, ...idleWaiver], settings),
  ];
  const debts = coverage.owed.flatMap(({ path }) => reading.owed.get(path) ?? []);

  const previous = memory.state === "usable" ? memory.marker : undefined;
  const hasNews =
    passes.length > 0 || reconciled.some(({ status, was, stored }) => status !== "withdrawn" && stored.state !== was);
  return {
    verdict,
    previousVerdict: previous && verdictOfMarker(previous, settings.block_on.severities),
    scope: scopeOf(scoped, request.head),
    findings,
    coverage,
    files: filesOf(whole, scoped),
    spend: { runUsd, totalUsd, capUsd: capOf(settings.budget, raised), passes },
    notices: wordedNotices(notices, { ofHost: request.notices, debts }, masker),
    waived: filesWaived(waivers),
    lackedMoney: reading.outcomes.some(({ failure }) => failure?.kind === "unpaid" || failure?.lackedMoney),
    fork: request.fork,
    models: [...new Set(reading.outcomes.flatMap(({ model }) => model?.name ?? []))],
    answer: reading.answer && masker.mask(reading.answer),
    conceded: reading.conceded,
    marker,
    stateChanged: hasNews || !previous || leadsElsewhere(previous, marker),
    patches: whole.patches,
  };
}
