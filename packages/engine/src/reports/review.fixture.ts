import type { Marker } from "@demur/marker";
import type { Finding, Review } from "../result.js";

const HEAD = "9f8e7d6c5b4a39281706f5e4d3c2b1a098765432";

export function aFinding(overrides: Partial<Finding> = {}): Finding {
  return {
    fingerprint: "3f9a1c0de2b74a55",
    status: "new",
    reason: "found in this run",
    severity: "blocker",
    blocking: true,
    source: "model",
    path: "src/refund.ts",
    start: 88,
    end: 88,
    message: "A retry refunds twice",
    harm: "Each attempt makes a new `idempotencyKey`, so a timeout after a refund that went through pays again.",
    code: ["    const idempotencyKey = randomUUID();"],
    ...overrides,
  };
}

export function aReview({ summary, ...overrides }: Partial<Review> & Pick<Marker, "summary"> = {}): Review {
  const passes = [{ name: "review", usd: 0.04, inputTokens: 9200, outputTokens: 640 }];
  const { coverage = { reviewed: ["src/refund.ts"], skipped: [], owed: [] } } = overrides;
  return {
    verdict: "request_changes",
    scope: { kind: "full", reason: "first-review", since: null, head: HEAD },
    findings: [aFinding()],
    coverage,
    files: { total: Object.values(coverage).flat().length, reverted: [], skipped: coverage.skipped },
    spend: { runUsd: 0.04, totalUsd: 0.31, capUsd: 5, passes },
    notices: [],
    waived: 0,
    models: ["main/deep"],
    marker: {
      subject: { repository: "acme/shop", pull: 7 },
      head: HEAD,
      baseRef: "main",
      base: HEAD,
      mergeBase: HEAD,
      settings: "",
      owed: [],
      spend: { totalUsd: 0.31, passes },
      summary,
      findings: [],
    },
    stateChanged: true,
    patches: [],
    ...overrides,
  };
}
