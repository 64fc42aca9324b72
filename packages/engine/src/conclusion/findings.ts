import { bySeverity } from "@demur/marker";
import type { PathMatcher } from "@demur/scope";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { BlockingRule } from "../findings/blocking.js";
import type { Reconciled } from "../findings/reconcile.js";
import { clauseOf, secondReadingSentence } from "../reports/reasons.js";
import { type Finding, isOpen } from "../result.js";
import type { Masker } from "../secrets/masker.js";

const CODE_LINES = 6;
const LONGEST_CODE_LINE = 400;

export type ShownFiles = MaskedFiles & { mayShow: PathMatcher };

/** The findings as a review shows them: masked, with their code, the most important first. */
export function shownFindings(
  reconciled: readonly Reconciled[],
  blocks: BlockingRule,
  { files, masker, mayShow }: ShownFiles,
  afterthoughts: ReadonlySet<string>,
): Finding[] {
  const findings = reconciled.map((each) => {
    const { fingerprint, path, start, end } = each.stored;
    const file = each.status !== "fixed" && mayShow(path) ? files.get(path) : undefined;
    const cited = file?.slice({ start, end: Math.min(end, start + CODE_LINES - 1) }) ?? [];
    const code = cited.map((line) => masker.mask(line).slice(0, LONGEST_CODE_LINE));
    return { ...findingOf(each, blocks, masker), code, afterthought: afterthoughts.has(fingerprint) || undefined };
  });
  return findings.sort(byImportance);
}

/** Without its code, which takes the head's files. */
export function findingOf(each: Omit<Reconciled, "sightings">, blocks: BlockingRule, masker: Masker): Finding {
  const { stored, status, reason, was, dismissedBy, dismissalReason, thread } = each;
  const { fingerprint, severity, source, path, start, end, fixedBy, fixedIn, inheritedFrom } = stored;
  return {
    fingerprint,
    status,
    was,
    reason: clauseOf(reason),
    unrechecked: reason.kind === "not-looked-at" || reason.kind === "still-deleted",
    severity,
    source,
    path,
    start,
    end,
    suggestion: isOpen({ status }) ? stored.suggestion : undefined,
    dismissedBy,
    dismissalReason: dismissalReason && masker.mask(dismissalReason),
    fixedBy: fixedBy && { path: fixedBy.path, line: fixedBy.line },
    fixedIn,
    inheritedFrom,
    thread,
    blocking: blocks(stored),
    message: masker.mask(stored.message),
    harm: masker.mask(stored.harm ?? ""),
    also: stored.also?.map(({ path, start, end, message }) => ({ path, start, end, message: masker.mask(message) })),
    secondReading: stored.secondReading && masker.mask(secondReadingSentence(stored.secondReading)),
    code: [],
  };
}

export function byImportance(a: Finding, b: Finding): number {
  const byPath = a.path < b.path ? -1 : Number(a.path > b.path);
  return Number(isOpen(b)) - Number(isOpen(a)) || bySeverity(a.severity, b.severity) || byPath || a.start - b.start;
}
