import { expect, it } from "vitest";
import { aFinding, aReview } from "./review.fixture.js";
import { toSarif } from "./sarif.js";

const options = { version: "1.2.3" };

it("reports the open findings, at encoded paths, under their fingerprints", () => {
  const findings = [
    aFinding({ path: "a b/é#.ts", end: 90, message: "See [x](y)", harm: "" }),
    aFinding({ status: "carried", severity: "warning", source: "bidi" }),
    aFinding({ status: "dismissed" }),
  ];
  const physicalLocation = { artifactLocation: { uri: "a%20b/%C3%A9%23.ts" }, region: { startLine: 88, endLine: 90 } };
  expect(toSarif(aReview({ findings }), options)).toMatchObject({
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "demur", version: "1.2.3", rules: [{ id: "model" }, { id: "bidi" }] } },
        results: [
          {
            level: "error",
            message: { text: "See [x\\](y)" },
            locations: [{ physicalLocation }],
            partialFingerprints: { primaryLocationLineHash: "3f9a1c0de2b74a55:1", "demur/v1": "3f9a1c0de2b74a55" },
          },
          { ruleId: "bidi", ruleIndex: 1, level: "warning", baselineState: "unchanged" },
        ],
      },
    ],
  });
});

it("names owed files in a run that code scanning will still accept", () => {
  const coverage = { reviewed: [], skipped: [], owed: [{ path: "a.ts", reason: "no money" }] };
  const toolExecutionNotifications = [{ level: "warning", message: { text: "Not reviewed (no money): a.ts" } }];
  expect(toSarif(aReview({ coverage }), options)).toMatchObject({
    runs: [{ invocations: [{ executionSuccessful: true, toolExecutionNotifications }] }],
  });
});

it("names every owed file, however many", () => {
  const owed = Array.from({ length: 50 }, (_, index) => ({ path: `f${index}.ts`, reason: "no money" }));
  const sarif = JSON.stringify(toSarif(aReview({ coverage: { reviewed: [], skipped: [], owed } }), options));
  expect(owed.filter(({ path }) => !sarif.includes(path))).toEqual([]);
});

it.each([
  ["a placeholder", "Use {0} or {}", "Use {{0}} or {{}}"],
  ["braces that are double already", "{{name}}", "{{{{name}}}}"],
  ["a link whose bracket is escaped already", String.raw`[x\](y)`, String.raw`[x\\\](y)`],
  ["brackets and backslashes that make no link", String.raw`rows[0] in C:\tmp`, String.raw`rows[0] in C:\tmp`],
])("keeps %s as text in every message, and as it is in a fix", (_, raw, text) => {
  const review = aReview({
    findings: [aFinding({ message: raw, harm: raw, suggestion: raw })],
    coverage: { reviewed: [], skipped: [], owed: [{ path: raw, reason: "no money" }] },
    notices: [{ kind: "model-unavailable", reason: raw, text: raw }],
  });
  const [run] = toSarif(review, options).runs;
  expect(run.results[0].message.text).toBe(`${text}\n\n${text}`);
  expect(run.invocations[0].toolExecutionNotifications.map(({ message }) => message.text)).toEqual([
    `Not reviewed (no money): ${text}`,
    text,
  ]);
  expect(run.results[0].fixes[0].artifactChanges[0].replacements[0].insertedContent.text).toBe(raw);
});
