import type { Severity } from "@demur/marker";
import { type Coverage, type Finding, isOpen, type Review, type Verdict } from "../result.js";

/** The public form of a review. Fields may be added within a version, but never renamed or left out. */
export interface Report {
  version: 1;
  verdict: Verdict;
  scope: Review["scope"];
  /** Present if a model said what the change does. `head` is the commit that it read, and `partial` that it left some out. */
  summary?: { text: string; head: string; partial: boolean };
  findings: {
    fingerprint: string;
    status: Finding["status"];
    reason: string;
    severity: Severity;
    /** It sets the verdict now: it is open, and its severity is one that blocks. */
    blocking: boolean;
    path: string;
    start_line: number;
    end_line: number;
    message: string;
    harm: string;
    suggestion: string | null;
    /** Where the fix is, when it left the cited lines alone. */
    fixed_by: { path: string; line: number } | null;
    /** Present if the same cause was reported at further places. */
    also_at?: { path: string; start_line: number; end_line: number; message: string }[];
    /** Present if `verify` read it and left it standing. */
    second_reading?: string;
  }[];
  coverage: Coverage;
  spend: {
    run_usd: number;
    total_usd: number;
    passes: { name: string; usd: number; input_tokens: number; output_tokens: number }[];
  };
  notices: string[];
}

export function toReport({ verdict, scope, findings, coverage, spend, notices, marker }: Review): Report {
  const { summary } = marker;
  return {
    version: 1,
    verdict,
    scope: { kind: scope.kind, reason: scope.reason, since: scope.since, head: scope.head },
    summary: summary && { text: summary.parts.join("\n"), head: summary.head, partial: summary.partial === true },
    findings: findings.map((finding) => ({
      fingerprint: finding.fingerprint,
      status: finding.status,
      reason: finding.reason,
      severity: finding.severity,
      blocking: finding.blocking && isOpen(finding),
      path: finding.path,
      start_line: finding.start,
      end_line: finding.end,
      message: finding.message,
      harm: finding.harm,
      suggestion: finding.suggestion ?? null,
      fixed_by: finding.fixedBy ? { path: finding.fixedBy.path, line: finding.fixedBy.line } : null,
      also_at: finding.also?.map(({ path, start, end, message }) => ({
        path,
        start_line: start,
        end_line: end,
        message,
      })),
      second_reading: finding.secondReading,
    })),
    coverage: {
      reviewed: coverage.reviewed,
      skipped: coverage.skipped.map(({ path, reason }) => ({ path, reason })),
      owed: coverage.owed.map(({ path, reason }) => ({ path, reason })),
    },
    spend: {
      run_usd: roundUsd(spend.runUsd),
      total_usd: roundUsd(spend.totalUsd),
      passes: spend.passes.map(({ name, usd, inputTokens, outputTokens }) => ({
        name,
        usd: roundUsd(usd),
        input_tokens: inputTokens,
        output_tokens: outputTokens,
      })),
    },
    notices: notices.map(({ text }) => text),
  };
}

/** Drops the noise of binary fractions, and nothing that a price can express. */
export function roundUsd(usd: number): number {
  return Number(usd.toFixed(10));
}
