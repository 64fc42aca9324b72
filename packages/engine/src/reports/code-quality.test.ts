import { expect, it } from "vitest";
import { toCodeQuality } from "./code-quality.js";
import { aFinding } from "./review.fixture.js";

it("lists each open finding under its own fingerprint, with severities in their order", () => {
  const findings = [
    aFinding({ harm: "It pays\nagain.", end: 90 }),
    aFinding({ fingerprint: "b", status: "carried", severity: "warning", start: 0, end: 0 }),
    aFinding({ fingerprint: "c", severity: "note", source: "bidi", harm: "" }),
  ];
  expect(toCodeQuality({ findings })).toMatchObject([
    {
      description: "A retry refunds twice. It pays again.",
      check_name: "demur/model",
      fingerprint: "3f9a1c0de2b74a55",
      severity: "blocker",
      location: { path: "src/refund.ts", lines: { begin: 88, end: 90 } },
    },
    { fingerprint: "b", severity: "major", location: { lines: { begin: 1 } } },
    { fingerprint: "c", severity: "info", check_name: "demur/bidi", description: "A retry refunds twice" },
  ]);
});

it("is an empty list when every finding is closed", () => {
  const findings = (["fixed", "dismissed", "withdrawn"] as const).map((status) => aFinding({ status }));
  expect(toCodeQuality({ findings })).toEqual([]);
});

it("adds no full stop to a sentence that has its own script's", () => {
  const findings = [aFinding({ message: "二重に返金される。", harm: "損失が出る。" })];
  expect(toCodeQuality({ findings })).toMatchObject([{ description: "二重に返金される。 損失が出る。" }]);
});
