import { expect, it } from "vitest";
import { toReport } from "./json.js";
import { aFinding, aReview } from "./review.fixture.js";

it("writes every public field, and no other", () => {
  const review = aReview({ findings: [aFinding({ harm: "", dismissedBy: "maintainer" })] });
  expect(JSON.parse(JSON.stringify(toReport(review)))).toEqual({
    version: 1,
    verdict: "request_changes",
    scope: { kind: "full", reason: "first-review", since: null, head: review.scope.head },
    findings: [
      {
        fingerprint: "3f9a1c0de2b74a55",
        status: "new",
        reason: "found in this run",
        severity: "blocker",
        blocking: true,
        path: "src/refund.ts",
        start_line: 88,
        end_line: 88,
        message: "A retry refunds twice",
        harm: "",
        suggestion: null,
        fixed_by: null,
      },
    ],
    coverage: { reviewed: ["src/refund.ts"], skipped: [], owed: [] },
    spend: {
      run_usd: 0.04,
      total_usd: 0.31,
      passes: [{ name: "review", usd: 0.04, input_tokens: 9200, output_tokens: 640 }],
    },
    notices: [],
  });
});

it("calls no closed finding blocking, and says where a fix is", () => {
  const fixedBy = { path: "src/retry.ts", line: 4 };
  const findings = [
    aFinding({ status: "fixed", fixedBy }),
    aFinding({ status: "dismissed" }),
    aFinding({ blocking: false }),
  ];
  expect(toReport(aReview({ findings })).findings).toMatchObject([
    { blocking: false, fixed_by: fixedBy },
    { blocking: false },
    { blocking: false },
  ]);
});
