import fc from "fast-check";
import { expect, it } from "vitest";
import { aFinding, aMarker, noise } from "./builders.fixture.js";
import { decodeMarker, encodeMarker } from "./codec.js";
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
  const { marker: fitted } = fit(marker, encodeMarker(marker).length - 10);
  expect(fitted).toMatchObject({ findings: marker.findings.slice(1), pruned: true });
});

it("owes everything rather than overflow on a long list of owed files", () => {
  const marker = aMarker({ findings: [wordy(1)], owed: Array.from({ length: 200 }, (_, id) => noise(id, 30)) });
  expect(fit(marker, 1_000).marker).toMatchObject({ owed: "all", findings: marker.findings });
});
