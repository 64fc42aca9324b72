import type { Marker, Severity, StoredFinding } from "@demur/marker";
import type { HeadFiles } from "../change/head-files.js";
import type { BlockingRule } from "../findings/blocking.js";
import { countCopies } from "../findings/put-back.js";
import type { Reconciled } from "../findings/reconcile.js";

/** The findings as the next marker keeps them. `severities` are those that it records as blocking. */
export function storedFindings(
  reconciled: readonly Reconciled[],
  rule: BlockingRule,
  severities: readonly Severity[],
  files: HeadFiles,
): StoredFinding[] {
  return reconciled
    .filter(({ status, was }) => status !== "withdrawn" || was)
    .map(({ stored }) => {
      const blocks = rule(stored) === severities.includes(stored.severity) ? undefined : rule(stored);
      const copies = (stored.state === "fixed" && !stored.fixedBy && countCopies(stored, files)) || undefined;
      return { ...stored, blocks, copies };
    });
}

/** Whether the next run would read something else after one marker than after the other. */
export function narrowsDifferently(a: Marker, b: Marker): boolean {
  const key = ({ head, baseRef, mergeBase, settings, spend }: Marker): string =>
    JSON.stringify([head, baseRef, mergeBase, settings, spend.raised?.usd]);
  const sameOwed = a.owed === "all" ? b.owed.length > 0 : JSON.stringify(a.owed) === JSON.stringify(b.owed);
  return key(a) !== key(b) || !sameOwed;
}
