import { expect, it } from "vitest";
import { aFinding, aReview } from "./review.fixture.js";
import { renderText } from "./text.js";
import { formatUsd, headline } from "./wording.js";

const plain = { color: false, width: 72 };

it("gives the verdict, then each finding with its harm and code, then the account", () => {
  const review = aReview({
    findings: [
      aFinding({ status: "carried", was: "open", reason: "its lines are unchanged", suggestion: "    reuse(key);" }),
      aFinding({ status: "fixed", was: "open", reason: "the error is now thrown", message: "A timeout is ignored" }),
      aFinding({ status: "fixed", was: "fixed" }),
    ],
    coverage: { reviewed: ["a.ts"], skipped: [{ path: "yarn.lock", reason: "lock file" }], owed: [] },
    notices: [
      { kind: "host", text: "Money ran short." },
      ...[1, 2, 3, 4, 5, 6].map((step) => ({ kind: "host", text: `Step ${step}.`, routine: true })),
    ],
    summary: { head: "a1b2c3d4e5", parts: ["Retries refunds."] },
  });
  expect(renderText(review, plain)).toMatchInlineSnapshot(`
    "✗ Blocked by 1 finding · first review: 1 fixed, 1 still open

    blocker src/refund.ts:88 · 3f9a1c0de2b74a55
      A retry refunds twice
      Each attempt makes a new \`idempotencyKey\`, so a timeout after a refund
      that went through pays again.
        88 │ const idempotencyKey = randomUUID();
         + │ reuse(key);
      still open: its lines are unchanged

    ✓ src/refund.ts:88 A timeout is ignored
      fixed: the error is now thrown
    1 finding closed earlier

    • Money ran short.

    What this change does · a model's summary, as of a1b2c3d
      Retries refunds.

    Step 1.
    Step 2.
    Step 3.
    Step 4.
    Step 5.
    The JSON report has 1 more such notice.
    Skipped: yarn.lock · lock file
    2 files: 1 read, 1 skipped · $0.04 this run, $0.31 of $5.00 in all · main/deep
    "
  `);
});

it("adds nothing but colour when asked for colour", () => {
  const colored = renderText(aReview(), { ...plain, color: true });
  expect(colored).toContain("\u001b[31m");
  expect(colored.replace(/\p{Cc}\[[\d;]+m/gu, "")).toBe(renderText(aReview(), plain));
});

it("does not let a review that no model read look like a clean one", () => {
  const review = aReview({ verdict: "approve", findings: [], models: [] });
  expect(renderText(review, plain).split("\n")[1]).toContain("No model read this change");
  expect(headline(review)).toBe("No open findings · first review · no model read it · 1 file checked");
});

it("never shows money that was spent as nothing", () => {
  expect([0, 0.00001, 0.0042, 0.04, 12.5].map(formatUsd)).toEqual(["$0.00", "$0.0001", "$0.0042", "$0.04", "$12.50"]);
});

it("says where a fix is, and who dismissed a finding and why", () => {
  const findings = [
    aFinding({ status: "fixed", was: "open", reason: "the caller checks", fixedBy: { path: "a.ts", line: 4 } }),
    aFinding({ status: "dismissed", dismissedBy: "maintainer", dismissalReason: "only tests\u001b call it" }),
  ];
  const text = renderText(aReview({ findings }), plain);
  expect(text).toContain("\n  fixed at a.ts:4: the caller checks\n");
  expect(text).toContain("\n  dismissed by maintainer: only tests<U+001B> call it\n");
});

it("wraps text without spaces between its clauses, at two columns a character", () => {
  const clause = `${"返".repeat(14)}、`;
  const text = renderText(aReview({ findings: [aFinding({ harm: clause.repeat(3) })] }), plain);
  expect(text).toContain(`\n  ${clause}${clause}\n  ${clause}\n`);
});
