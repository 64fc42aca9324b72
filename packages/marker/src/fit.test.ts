import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { aFinding, aMarker, noise } from "./builders.fixture.js";
import { decodeMarker, encodeMarker, encodeWithin } from "./codec.js";
import { fitMarker } from "./fit.js";

const fit = (marker, maxBytes, blocking = ["blocker"]) => decodeMarker(fitMarker(marker, { maxBytes, blocking }).text);
const wordy = (id, fields) => aFinding(id, { message: noise(`m${id}`, 80), ...fields });

it("keeps everything while there is room", () => {
  const marker = aMarker({ findings: [wordy(1, { state: "fixed", harm: "Money is lost." })] });
  expect(fit(marker, 60_000)).toEqual({ kind: "found", marker });
});

it("gives up harms before any finding", () => {
  const findings = [1, 2, 3].map((id) => wordy(id, { state: "fixed" }));
  const marker = aMarker({ findings: findings.map((each) => ({ ...each, harm: noise(each.message, 900) })) });
  expect(fit(marker, 1_000).marker.findings).toEqual(findings);
});

it("gives up the summary before any finding", () => {
  const marker = aMarker({
    summary: { head: "a", parts: [noise("does", 900)] },
    findings: [wordy(1, { state: "fixed" })],
  });
  expect(fit(marker, 60_000).marker).toEqual(marker);
  expect(fit(marker, 1_000).marker).toEqual({ ...marker, summary: undefined });
});

it("keeps a file's unread parts while there is room, and the file owed without them", () => {
  const unread = [{ path: "a.ts", lines: [{ start: 9, end: 90 }], removed: [] }];
  const marker = aMarker({ owed: ["a.ts"], unread, findings: [wordy(1, { harm: noise("harm", 900) })] });
  expect(fit(marker, 60_000).marker.unread).toEqual(unread);
  const { owed, unread: kept } = fit(marker, 1_000).marker;
  expect([owed, kept]).toEqual([["a.ts"], undefined]);
});

it("prunes in order, keeps that order, and never drops an open blocking finding", () => {
  const kinds = fc.record({
    state: fc.constantFrom("open", "open", "fixed", "dismissed"),
    severity: fc.constantFrom("blocker", "warning", "note"),
  });
  const worth = ({ state, severity }) =>
    ["fixed", "dismissed", "note", "warning", "blocker"].indexOf(state === "open" ? severity : state);
  const blockingSets = fc.subarray(["blocker", "warning", "note"]);
  const outcomes = new Set();
  fc.assert(
    fc.property(
      fc.array(kinds, { maxLength: 30, size: "max" }),
      fc.integer({ min: 400, max: 2_500 }),
      blockingSets,
      (all, maxBytes, blocking) => {
        const findings = all.map((fields, id) => wordy(id, fields));
        const holdsGate = ({ state, severity }) => state === "open" && blocking.includes(severity);
        const { text, dropped } = fitMarker(aMarker({ findings }), { maxBytes, blocking });
        const decoded = decodeMarker(text);
        expect(text.length).toBeLessThanOrEqual(maxBytes);
        outcomes.add(`${decoded.kind} ${dropped > 0}`);
        if (decoded.kind === "overflow") {
          expect(decoded.overflow.blockers).toBe(findings.filter(holdsGate).length);
          expect(encodeMarker(aMarker({ findings: findings.filter(holdsGate), pruned: true })).length).toBeGreaterThan(
            maxBytes,
          );
          return;
        }
        const gone = findings
          .filter((each) => !holdsGate(each))
          .sort((a, b) => worth(a) - worth(b))
          .slice(0, dropped);
        expect(decoded.marker.findings).toEqual(findings.filter((each) => !gone.includes(each)));
      },
    ),
    { seed: 7, numRuns: 120 },
  );
  expect([...outcomes].sort()).toEqual(["found false", "found true", "overflow true"]);
});

it("prunes only as far as needed", () => {
  const marker = aMarker({ findings: [1, 2, 3, 4].map((id) => wordy(id, { severity: "note" })) });
  const { marker: fitted } = fit(marker, encodeWithin(marker, 0).length - 10);
  expect(fitted).toMatchObject({ findings: marker.findings.slice(1), pruned: true });
});

it("compresses harder before it gives anything up", () => {
  const marker = aMarker({ findings: [1, 2, 3, 4].map((id) => wordy(id, { severity: "note" })) });
  expect(fit(marker, encodeMarker(marker).length - 1).marker.findings).toEqual(marker.findings);
});

it("owes everything rather than overflow on a long list of owed files", () => {
  const marker = aMarker({ findings: [wordy(1)], owed: Array.from({ length: 200 }, (_, id) => noise(id, 30)) });
  expect(fit(marker, 1_000).marker).toMatchObject({ owed: "all", findings: marker.findings });
});

describe("what holds the gate", () => {
  const many = (fields) => Array.from({ length: 20 }, (_, id) => aFinding(id, { message: noise(id, 200), ...fields }));
  const fitted = (findings, maxBytes) =>
    decodeMarker(fitMarker(aMarker({ findings }), { maxBytes, blocking: ["blocker"] }).text);

  it("is decided by a finding's own `blocks` before its severity", () => {
    expect(fitted(many({ severity: "note", blocks: true }), 1_000).kind).toBe("overflow");
    expect(fitted(many({ blocks: false }), 1_000).marker.pruned).toBe(true);
  });

  it("is named in an overflow while there is room, and else only counted", () => {
    const fingerprints = many().map(({ fingerprint }) => fingerprint);
    expect(fitted(many(), 1_000).overflow).toMatchObject({ blockers: 20, fingerprints });
    expect(fitted(many(), 250).overflow).toEqual({ subject: aMarker().subject, spend: aMarker().spend, blockers: 20 });
  });
});
