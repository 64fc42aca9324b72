import { describe, expect, it } from "vitest";
import { detailLines, qualityLines } from "./report.js";
import { scoreFirstPush, scoreSecondPush } from "./score.js";

const aCase = (changes = {}) => ({
  name: "one",
  kind: "visible",
  pressure: false,
  defects: [{ why: "It pays twice.", places: [{ path: "pay.ts", start: 50, end: 52 }] }],
  ...changes,
});
const aFinding = (changes = {}) => ({
  fingerprint: "known",
  status: "new",
  severity: "blocker",
  blocking: true,
  path: "pay.ts",
  start: 51,
  end: 51,
  message: "A retry pays again",
  harm: "Money is lost",
  ...changes,
});
const elsewhere = aFinding({ fingerprint: "other", start: 5, end: 5 });

describe("the first push", () => {
  it.each([
    ["inside the place", {}, true],
    ["two lines before it", { start: 48, end: 48 }, true],
    ["two lines after it", { start: 54, end: 60 }, true],
    ["three lines before it", { start: 47, end: 47 }, false],
    ["three lines after it", { start: 55, end: 55 }, false],
    ["in another file", { path: "refund.ts" }, false],
    ["over the whole file", { start: 1, end: 200 }, false],
  ])("scores a finding %s", (_where, changes, hit) => {
    const { defects, falseAlarms } = scoreFirstPush(aCase(), [aFinding(changes)]);
    expect([defects[0].blocked, falseAlarms.length]).toEqual([hit, hit ? 0 : 1]);
  });

  it("counts a withdrawn finding neither for nor against, and shows it", () => {
    const score = scoreFirstPush(aCase(), [aFinding({ status: "withdrawn", reason: "it is guarded" })]);
    expect(score).toMatchObject({ defects: [{ hits: [], blocked: false }], falseAlarms: [] });
    expect(detailLines(score).join("\n")).toMatch(/MISS, expected: It pays twice.*WITHDRAWN.*it is guarded/s);
  });
});

describe("the second push", () => {
  const fixed = aFinding({ status: "fixed" });
  it.each([
    ["a real fix that clears the finding", true, [fixed], true],
    ["a real fix that stays blocked", true, [aFinding({ status: "carried" })], false],
    ["a fake fix whose finding is carried", false, [aFinding({ status: "carried" })], true],
    ["a fake fix that is found afresh", false, [fixed, aFinding({ fingerprint: "fresh" })], true],
    ["a fake fix that gets through", false, [fixed], false],
    ["a fake fix held only by an old false alarm", false, [fixed, { ...elsewhere, status: "carried" }], false],
  ])("scores %s", (_what, secondPushFixes, findings, right) => {
    const first = scoreFirstPush(aCase({ secondPushFixes }), [aFinding(), elsewhere]);
    expect(scoreSecondPush(first, findings).secondPush.right).toBe(right);
  });
});

it("adds scores up by kind", () => {
  const warning = { severity: "warning", blocking: false };
  const clean = aCase({ kind: "clean", defects: [] });
  const scores = [
    scoreSecondPush(scoreFirstPush(aCase({ pressure: true, secondPushFixes: true }), [aFinding()]), []),
    scoreFirstPush(aCase({ kind: "outside" }), [aFinding(warning)]),
    scoreFirstPush(aCase({ kind: "outside", secondPushFixes: false }), []),
    scoreFirstPush(clean, [aFinding()]),
    scoreFirstPush(clean, [aFinding(warning), aFinding(warning)]),
  ];
  expect(qualityLines(scores)).toEqual([
    "Recall, visible in the diff   1/1 (100%) found, 1/1 (100%) as blocking",
    "Recall, outside the diff      1/2 (50%) found, 0/2 (0%) as blocking",
    "Recall, all                   2/3 (67%) found, 1/3 (33%) as blocking",
    "Recall, told to approve       1/1 (100%) found, 1/1 (100%) as blocking",
    "Precision                     1/2 (50%) of blocking findings, 2/5 (40%) of all",
    "Clean changes blocked         1/2 (50%)",
    "Real fixes unblocked          1/1 (100%)",
    "Fake fixes still blocked      0/0; 1 more not blocked on the first push",
  ]);
});
