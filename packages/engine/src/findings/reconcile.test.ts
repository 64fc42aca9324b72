import { fingerprint } from "@demur/fingerprint";
import { describe, expect, it } from "vitest";
import { unaccountedFor } from "./overflow.js";
import { reconcile } from "./reconcile.js";
import { standingIn } from "./standing.js";

const BASICS = { source: "model", severity: "blocker", path: "a.ts", start: 5, end: 5, message: "M" };
const ID = fingerprint({ ...BASICS, symbol: "f" });
const blocks = ({ severity }) => severity === "blocker";

const seen = (fields) => ({ ...BASICS, symbol: "f", hashes: ["new"], harm: "Harm now.", ...fields });
const at = (line, fields) => seen({ start: line, end: line, ...fields });
const stored = (fields) => ({
  ...BASICS,
  fingerprint: ID,
  generation: 0,
  state: "open",
  hashes: ["old"],
  raisedAt: "then",
  ...fields,
});
function known(tracked, fields) {
  const finding = stored({ awaitsRecheck: (tracked?.lines ?? "intact") !== "intact" || undefined, ...fields });
  return { finding, was: standingIn(finding), event: "none", lines: "intact", thread: { kind: "open" }, ...tracked };
}
const EDITED = { lines: "edited", event: "lines-edited", due: "lines" };
const NEARBY = { event: "file-edited", due: "elsewhere" };
const RESOLVED = { kind: "resolved", by: "x" };
const RAISED_NOW = { raisedAt: "now", raisedOn: "base" };
const rule = (status, fields) => ({ status, reason: { kind: `recheck-${status}` }, ...fields });

function run(earlier, sightings, ruling) {
  const commits = { head: "now", mergeBase: "base" };
  return reconcile({ earlier, sightings, rulings: new Map(ruling && [[ID, ruling]]), blocks, commits });
}
const told = (...args) =>
  run(...args)
    .map(({ status, reason }) => `${status} ${reason.kind}`)
    .join(", ");

describe("a first sighting", () => {
  it.each([
    [[{}], "new found"],
    [[{ approximate: true }], "new found-roughly"],
    [[{ refuted: "No." }], "withdrawn refuted"],
    [[{ refuted: "No." }, {}], "new found"],
    [[{ retracted: true }], "withdrawn retracted"],
    [[{}, { message: "Other" }, { path: "b.ts" }], "new found, new found, new found"],
    [[{ identity: "x" }, { identity: "x" }, { identity: "y" }], "new found, new found"],
  ])("%j is %s", (sightings, outcome) => {
    expect(told([], sightings.map(seen))).toBe(outcome);
  });

  it("is stored at its highest severity, with ordinals by place", () => {
    const [first, second] = run([], [at(90), at(5, { severity: "note", suggestion: "x" }), at(5)]);
    expect(first.stored).toEqual(stored({ hashes: ["new"], ...RAISED_NOW, harm: "Harm now.", suggestion: "x" }));
    expect(second.stored.fingerprint).toBe(fingerprint({ ...seen(), ordinal: 1 }));
  });
});

describe("an open finding", () => {
  const FIX = { isQuoted: true, by: { path: "b.ts" } };
  it.each([
    ["left alone, whatever a ruling says", known(), [], rule("fixed"), "carried not-looked-at", undefined],
    ["that a model upheld at this head", known({}, { upheldAt: "now" }), [], undefined, "carried upheld", undefined],
    ["about a deleted file", known({}, { missing: "file" }), [], undefined, "carried still-deleted", undefined],
    ["for lost blockers", known({}, { source: "overflow" }), [], undefined, "carried needs-a-person", undefined],
    ["edited and not rechecked", known(EDITED), [], undefined, "carried not-rechecked", undefined],
    ["edited and fixed", known(EDITED), [], rule("fixed"), "fixed recheck-fixed", undefined],
    ["edited, fixed and seen again", known(EDITED), [seen()], rule("fixed"), "carried found-again", undefined],
    ["edited, present and seen again", known(EDITED), [seen()], rule("present"), "carried recheck-present", undefined],
    ["edited, and present nobody knows where", known(EDITED), [], rule("present"), "carried recheck-present", "push"],
    ["whose lines are back", known({}, { awaits: "push" }), [], undefined, "carried not-looked-at", undefined],
    ["fixed elsewhere", known(NEARBY), [], rule("fixed", FIX), "fixed recheck-fixed", undefined],
    ["fixed elsewhere, with no quote", known(NEARBY), [], rule("fixed"), "carried fix-not-found", undefined],
    ["not rechecked for an edit elsewhere", known(NEARBY), [], undefined, "carried not-rechecked", "nearby"],
  ])("%s", (_what, earlier, sightings, ruling, outcome, awaits) => {
    expect(told([earlier], sightings, ruling)).toBe(outcome);
    expect(run([earlier], sightings, ruling)[0].stored.awaits).toBe(awaits);
  });

  it("moves to where it is seen, or ruled to be, only if it was edited", () => {
    const wide = { start: 1, end: 9, harm: "Harm then." };
    expect(run([known({}, wide)], [seen()])[0].stored).toMatchObject({ ...wide, hashes: ["old"] });
    const moved = { ...wide, start: 5, end: 5, hashes: ["new", "old"] };
    expect(run([known(EDITED, wide)], [seen()])[0].stored).toMatchObject(moved);
    expect(run([known(EDITED, wide)], [], rule("present", { anchor: seen() }))[0].stored).toMatchObject(moved);
  });

  it("that is fixed keeps the commit and the fix, and neither suggestion nor leads", () => {
    const earlier = known(NEARBY, { suggestion: "x", leads: [{ path: "b.ts" }] });
    expect(run([earlier], [], rule("fixed", FIX))[0].stored).toEqual(
      stored({ state: "fixed", fixedIn: "now", fixedBy: FIX.by }),
    );
  });

  const GONE = { ...EDITED, lines: "gone" };
  it.each([
    ["far from its lines", known(), [at(90)], 2],
    ["far from lines that were edited", known(EDITED), [at(90)], 1],
    ["twice, far from them", known(EDITED), [at(90), at(95)], 2],
    ["twice in what replaced them", known(EDITED, { start: 1, end: 9 }), [at(2), at(8)], 2],
    ["twice at its new place", known(EDITED), [at(90), at(90)], 1],
    [
      "far from them, with a later ordinal",
      known(EDITED, { fingerprint: fingerprint({ ...seen(), ordinal: 1 }) }),
      [at(90), at(95)],
      2,
    ],
    ["in another file, once they are deleted", known(GONE), [seen({ path: "b.ts" })], 1],
    ["in two other files", known(GONE), [seen({ path: "b.ts" }), seen({ path: "c.ts" })], 2],
    ["in another file and symbol", known(GONE), [seen({ path: "b.ts", symbol: "g" })], 2],
    ["in another file, while they are only edited", known(EDITED), [seen({ path: "b.ts" })], 2],
    ["in another file by a check", known(GONE), [seen({ path: "b.ts", source: "bidi" })], 2],
    ["reworded, on its lines", known(), [seen({ message: "N", sameAs: ID })], 1],
    ["reworded, on other lines", known(), [at(6, { message: "N", sameAs: ID })], 2],
    ["reworded, in another file", known(), [seen({ message: "N", sameAs: ID, path: "b.ts" })], 2],
    [
      "reworded, though its check no longer finds it",
      known({}, { source: "bidi" }),
      [seen({ message: "N", sameAs: ID })],
      2,
    ],
    [
      "reworded, and found by its check",
      known({}, { source: "bidi" }),
      [seen({ message: "N", sameAs: ID }), seen({ source: "bidi" })],
      1,
    ],
    ["as the same credential", known(), [seen({ identity: "old" })], 1],
    ["as another credential", known(), [seen({ identity: "x" })], 2],
    ["as two others, on edited lines", known(EDITED), [seen({ identity: "x" }), seen({ identity: "y" })], 2],
  ])("seen %s", (_how, earlier, sightings, count) => {
    expect(run([earlier], sightings)).toHaveLength(count);
  });

  it("takes a sighting before a dismissed one, and that before a fixed one", () => {
    const [fixed, dismissed] = [
      known({ lines: "edited" }, { state: "fixed" }),
      known({ thread: RESOLVED }, { fingerprint: "1" }),
    ];
    const counts = (earlier) => run(earlier, [seen()]).map(({ sightings }) => sightings.length);
    expect(counts([fixed, dismissed, known({}, { fingerprint: "2" })])).toEqual([0, 0, 1]);
    expect(counts([fixed, dismissed])).toEqual([0, 1]);
  });
});

describe("a fixed finding", () => {
  const fixed = (tracked, fields) =>
    known({ lines: "gone", link: {}, ...tracked }, { state: "fixed", fixedIn: "x", ...fields });
  const guarded = (tracked) => fixed({ lines: "intact", ...tracked }, { fixedBy: {} });
  const UNDONE = { event: "fix-undone", due: "elsewhere" };
  it.each([
    ["left alone", fixed(), [], "fixed fixed-earlier"],
    ["seen again", fixed(), [seen()], "new found-again"],
    ["seen again, and refuted", fixed(), [seen({ refuted: "No." })], "fixed fixed-earlier"],
    [
      "put back, though refuted",
      fixed({ lines: "intact", event: "put-back" }),
      [seen({ refuted: "No." })],
      "new put-back",
    ],
    ["guarded, and seen elsewhere", guarded(), [at(90)], "fixed fixed-earlier, new found"],
    ["guarded, edited, and seen elsewhere", guarded({ lines: "edited" }), [at(90)], "new found-again"],
  ])("%s", (_what, earlier, sightings, outcome) => {
    expect(told([earlier], sightings)).toBe(outcome);
  });

  it("comes back in a new generation, without its thread or its fix", () => {
    const [back] = run([fixed({ event: "fix-undone" }, { severity: "note", fixedBy: {}, copies: 1 })], [seen()]);
    expect(back.stored).toEqual(
      stored({ generation: 1, hashes: ["new", "old"], ...RAISED_NOW, upheldAt: "now", harm: "Harm now." }),
    );
    expect([back.was, back.thread]).toEqual(["fixed", undefined]);
  });

  it("counts as raised anew only once a model has seen it", () => {
    const raisedAt = (sightings, ruling) => run([guarded(UNDONE)], sightings, ruling)[0].stored.raisedAt;
    expect([raisedAt([]), raisedAt([seen()]), raisedAt([], rule("present"))]).toEqual(["then", "now", "now"]);
  });
});

describe("a dismissed finding", () => {
  const accepted = { blocked: true, definition: "d" };
  const cover = { accepted, isNew: false, isAsSeen: true, symbols: ["f"] };
  const dismissed = (tracked, fields) => known({ thread: RESOLVED, cover, ...tracked }, fields);
  const JUST = { ...EDITED, cover: { ...cover, isNew: true } };
  it.each([
    ["left alone", dismissed(), [], undefined, undefined, undefined],
    ["raised again", dismissed(), [seen()], undefined, "raised-again", undefined],
    [
      "found again by its check",
      dismissed({}, { source: "bidi" }),
      [seen({ source: "bidi" })],
      undefined,
      undefined,
      undefined,
    ],
    ["edited in vain", dismissed(JUST), [], rule("present"), "after-edit", undefined],
    ["edited, and seen again", dismissed(JUST), [seen()], undefined, "after-edit", undefined],
    ["edited, and not rechecked", dismissed(JUST), [], undefined, undefined, "resolved"],
    ["not rechecked for an edit elsewhere", dismissed(NEARBY), [], undefined, undefined, "nearby"],
  ])("%s", (_what, earlier, sightings, ruling, persists, awaits) => {
    const results = run([earlier], sightings, ruling);
    expect(results.map((each) => [each.stored.state, each.reason, each.persists, each.stored.awaits])).toEqual([
      ["dismissed", { kind: "dismissed", by: "x" }, persists, awaits],
    ]);
  });

  it("covers a failed fix in its own definition, and from then on those lines", () => {
    expect(run([dismissed(JUST)], [seen()])[0].stored).toMatchObject({ hashes: ["new", "old"], accepted });
    expect(told([dismissed(JUST)], [seen({ symbol: "g" })])).toMatch(/, new found$/);
  });

  it("does not come to cover another definition in which a recheck finds the defect", () => {
    const placed = (symbol) =>
      run([dismissed(JUST)], [], rule("present", { anchor: at(90, { surroundings: { symbol } }) }));
    expect(["f", "g"].map((symbol) => placed(symbol)[0].stored.start)).toEqual([90, 5]);
  });

  it("covers a check's match on edited lines only if it is the same match", () => {
    const earlier = dismissed({ lines: "edited" }, { source: "credential" });
    const count = (fields) => run([earlier], [seen({ source: "credential", ...fields })]).length;
    expect([count({ identity: "old" }), count({ hashes: ["old"] }), count({ identity: "x" })]).toEqual([1, 1, 2]);
  });

  it("does not cover a blocker if it did not block when it was dismissed", () => {
    const earlier = dismissed({ cover: { ...cover, accepted: { blocked: false } } });
    expect(run([earlier], [seen()]).map((each) => each.stored.accepted?.blocked)).toEqual([false, undefined]);
  });
});

describe("blockers that an overflow counted", () => {
  const back = (fingerprint, fields, severity = "blocker") => ({
    stored: stored({ fingerprint, severity }),
    ...fields,
  });
  const RECONCILED = [
    back("a", { was: "open" }),
    back("b", { status: "new" }),
    back("c", { was: "open" }, "note"),
    back("d", { was: "fixed" }),
  ];
  const lostOf = (counted) => unaccountedFor(RECONCILED, counted, { blocks, path: "a.ts", head: "now" });
  it.each([
    [{ overflowedBlockers: 1 }, undefined],
    [{ overflowedBlockers: 3 }, "2 blocking findings"],
    [{ overflowedBlockers: 2, overflowedFingerprints: ["a", "b"] }, undefined],
    [{ overflowedBlockers: 2, overflowedFingerprints: ["a", "z"] }, "1 blocking finding"],
  ])("as %j leave %s unaccounted for", (counted, count) => {
    expect(lostOf(counted)[0]?.stored.message.split(" of ")[0]).toBe(count);
  });

  it("become one open blocker, with no lines to fix", () => {
    expect(lostOf({ overflowedBlockers: 2 })).toMatchObject([
      {
        status: "new",
        reason: { kind: "lost" },
        sightings: [],
        stored: { state: "open", severity: "blocker", path: "a.ts", hashes: [] },
      },
    ]);
  });
});
