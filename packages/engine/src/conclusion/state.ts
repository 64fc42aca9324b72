import type { Marker, StoredFinding } from "@demur/marker";
import type { Diff } from "../change/diff.js";
import { blockingRule } from "../findings/blocking.js";
import { fileHashOf } from "../findings/events.js";
import { touchesAnyPlace } from "../findings/other-places.js";
import type { Reconciled } from "../findings/reconcile.js";
import { OVERFLOW_SOURCE } from "../findings/sighting.js";
import type { ReviewRequest } from "../request.js";
import type { Settings } from "../settings/schema.js";

/** The findings as the next marker keeps them. One that was withdrawn as soon as it was reported is not kept. */
export function storedFindings(
  reconciled: readonly Reconciled[],
  { settings, mergeBase }: Pick<ReviewRequest, "settings" | "mergeBase">,
  change: Diff,
): StoredFinding[] {
  const kept = reconciled.filter(({ status, was }) => status !== "withdrawn" || was);
  const findings = kept.map(({ stored }) => {
    const hasLines = stored.source !== OVERFLOW_SOURCE;
    const isOwn = hasLines && touchesAnyPlace(change, stored);
    const ownAt = isOwn ? mergeBase : stored.state === "withdrawn" || stored.awaitsRecheck ? stored.ownAt : undefined;
    return { ...stored, ownAt, fileHash: hasLines ? fileHashOf(stored, change.files) : undefined };
  });
  return withBlocks(findings, settings);
}

/** A marker records the severities that block, and for a finding only where its path makes a difference. */
export function withBlocks(findings: readonly StoredFinding[], settings: Settings): StoredFinding[] {
  const blocks = blockingRule(settings);
  return findings.map((finding) => {
    const isUsual = blocks(finding) === settings.block_on.severities.includes(finding.severity);
    return { ...finding, blocks: isUsual ? undefined : blocks(finding) };
  });
}

/** Whether the next run would read or recheck something else after one marker than after the other. */
export function leadsElsewhere(a: Marker, b: Marker): boolean {
  const key = ({ head, baseRef, mergeBase, settings, spend, asked, findings }: Marker): string => {
    const due = findings
      .filter(({ awaits }) => awaits)
      .map(({ fingerprint, awaits, leads }) => [fingerprint, awaits, leads?.length]);
    return JSON.stringify([head, baseRef, mergeBase, settings, spend.raised?.usd, asked, due]);
  };
  const sameOwed = a.owed === "all" ? b.owed.length > 0 : JSON.stringify(a.owed) === JSON.stringify(b.owed);
  return key(a) !== key(b) || !sameOwed;
}
