import { markOf } from "@demur/fingerprint";
import { describe, expect, it } from "vitest";
import { findingIn, pushed } from "../following/push.fixture.js";
import { track } from "./track.js";

const fn = (name, ...lines) => [`function ${name}() {`, ...lines, "}"].join("|");
const PAD = Array.from({ length: 12 }, (_, line) => `const pad${line} = ${line};`).join("|");
const [YES, LONG] = ["return true;", "chargeTheCard(order, total);"];
const [ONE, PIECE] = ["audit();", "auditEverything(user, request, response, context);"];

/** The findings were raised at `before`. With `lost`, that commit is gone. */
async function tracked(before, after, { fields, known, isCurrent = true, findings, lost, base } = {}) {
  const { push, change } = await pushed(before, after, base);
  const recalled = (findings ?? [findingIn(before, fields)]).map((finding) => ({ finding, commit: "old", ...known }));
  const diffs = lost ? { change, since: new Map() } : { push, change, since: new Map([["old", push]]) };
  const blocks = ({ severity }) => severity === "blocker";
  return track(recalled, diffs, { blocks, isSkipped: () => false, nearbyFixes: true, isCurrent });
}
const placeOf = ({ finding: { path, start, end }, lines }) =>
  lines === "intact" ? `${path}:${start}-${end}` : "edited";
const followed = async (...args) => (await tracked(...args)).map(placeOf).join();

describe("a short line", () => {
  const own = (line = `»${YES}`) => `${PAD}|${fn("f", ONE, line)}`;
  const before = { "a.ts": own() };
  it.each([
    ["stays in a function that is renamed", { "a.ts": own().replace("f()", "g()") }, "a.ts:15-15"],
    [
      "is not taken for one in another function that replaced its own",
      { "a.ts": `${PAD}|${fn("g", "x();", YES)}` },
      "edited",
    ],
    ["stays when a function is put around it", { "a.ts": own(fn("inner", YES)) }, "a.ts:16-16"],
    ["is followed within its function", { "a.ts": `${PAD}|${fn("f", YES, ONE, "x();")}` }, "a.ts:14-14"],
    ["is followed with its function", { "a.ts": PAD, "b.ts": fn("f", "x();", YES) }, "b.ts:3-3"],
    ["is not followed alone", { "a.ts": own(""), "b.ts": fn("g", "x();", YES) }, "edited"],
    [
      "is not followed to a namesake with other code, once edited",
      { "a.ts": own("no();"), "b.ts": fn("f", "x();", YES) },
      "edited",
    ],
    [
      "is followed to a copy of its function, once edited",
      { "a.ts": own("no();"), "b.ts": fn("f", ONE, YES, "x();") },
      "b.ts:3-3",
    ],
    [
      "is followed to a copy of its function that has it in another place, once edited",
      { "a.ts": own("no();"), "b.ts": fn("f", YES, "x();", ONE) },
      "b.ts:2-2",
    ],
    [
      "is followed with its whole function into a test",
      { "a.ts": PAD, "a.test.ts": fn("f", ONE, YES) },
      "a.test.ts:3-3",
    ],
    ["is not followed into a test, once edited", { "a.ts": own("no();"), "a.test.ts": fn("f", ONE, YES) }, "edited"],
    ["is not followed into a mock", { "a.ts": PAD, "mocks/a.ts": fn("f", "x();", YES) }, "edited"],
    [
      "prefers its function to the line that took its place",
      { "a.ts": `${PAD}|${fn("g", "x();", YES)}`, "b.ts": fn("f", ONE, YES) },
      "b.ts:3-3",
    ],
    [
      "is not taken for a line of a function that replaced its own, which moved",
      { "a.ts": `${PAD}|${fn("g", "x();", YES)}`, "b.ts": fn("f", ONE) },
      "edited",
    ],
    [
      "prefers the copy with more of its neighbours",
      { "a.ts": PAD, "b.ts": fn("f", "x();", YES), "c.ts": fn("f", ONE, YES) },
      "c.ts:3-3",
    ],
    ["is edited when a comment is opened above it", { "a.ts": own(`/*|${YES}|*/`) }, "edited"],
  ])("%s", async (_what, after, place) => {
    expect(await followed(before, after)).toBe(place);
  });

  it("is followed into any function along with 40 characters of its neighbours", async () => {
    const after = { "a.ts": PAD, "b.ts": fn("g", PIECE, YES) };
    expect(await followed({ "a.ts": `${PAD}|${fn("f", PIECE, `»${YES}`)}` }, after)).toBe("b.ts:3-3");
  });

  it("at the top level is followed only to a fresh line, and only once deleted", async () => {
    const top = { "a.ts": `${PAD}|»${YES}` };
    expect(await followed(top, { "a.ts": PAD, "b.ts": `x();|${YES}` })).toBe("b.ts:2-2");
    expect(await followed(top, { "a.ts": `${PAD}|no();`, "b.ts": `x();|${YES}` })).toBe("edited");
    expect(await followed({ ...top, "b.ts": `x();|${YES}` }, { "a.ts": PAD, "b.ts": `x();|${YES}` })).toBe("edited");
  });

  it("does not stray into a test that stands in the same file as the code", async () => {
    const rust = (name, line) => `fn ${name}() {|${PIECE}|${line}|}`;
    const [before, edited] = [{ "a.rs": rust("f", `»${YES}`) }, rust("f", "no();")];
    expect(await followed(before, { "a.rs": `${edited}|#[test]|${rust("g", YES)}` })).toBe("edited");
    expect(await followed(before, { "a.rs": `${edited}|mod tests {|${rust("g", YES)}|}` })).toBe("edited");
    expect(await followed(before, { "a.rs": `${edited}|${rust("test_connection", YES)}` })).toBe("a.rs:7-7");
  });

  it("does not go to the next function when its own is deleted", async () => {
    const next = (...lines) => fn("g", "x();", ...lines, YES);
    const before = { "a.ts": `${next("y();")}|${fn("f", ONE, `»${YES}`, "z();")}` };
    expect(await followed(before, { "a.ts": next().replace("|}", "|z();|}") })).toBe("edited");
  });

  it("does not go to a twin in its function that was there before", async () => {
    const twins = (line) => ({ "a.ts": fn("f", "if (a)", YES, ONE, line) });
    for (const lost of [false, true]) expect(await followed(twins(`»${YES}`), twins("no();"), { lost })).toBe("edited");
  });

  it.each([
    ["some of its neighbours", { "a.ts": fn("f", ONE, YES, "x();") }, {}, "a.ts:3-3"],
    ["its function alone, in new code", { "a.ts": fn("f", "x();", YES) }, {}, "a.ts:3-3"],
    [
      "nothing, where the base holds the line",
      { "a.ts": fn("f", "x();", YES) },
      { "a.ts": fn("f", "x();", YES) },
      "edited",
    ],
    [
      "its neighbours, where the base holds it",
      { "a.ts": fn("f", ONE, YES, "x();") },
      { "a.ts": fn("f", ONE, YES) },
      "a.ts:3-3",
    ],
    ["its neighbours, in a renamed function", { "a.ts": fn("g", ONE, YES) }, {}, "a.ts:3-3"],
    ["nothing, in another function", { "a.ts": fn("g", "x();", YES) }, {}, "edited"],
    ["nothing, while its own function is there", { "a.ts": `${fn("f")}|${fn("g", ONE, YES)}` }, {}, "edited"],
  ])("whose commit is gone is known by %s", async (_what, after, base, place) => {
    expect(await followed(before, after, { lost: true, base })).toBe(place);
  });
});

describe("a long line", () => {
  const own = (line) => `${PAD}|${fn("f", ONE, line)}`;
  const copy = { "b.ts": fn("g", LONG) };
  it.each([
    ["a fresh copy, though it was edited", {}, own("no();"), {}, "b.ts:2-2"],
    ["an earlier copy, once it is deleted", copy, own(""), {}, "b.ts:2-2"],
    ["an earlier copy, once its function is replaced", copy, `${PAD}|${fn("h", "no();")}`, {}, "b.ts:2-2"],
    ["an earlier copy, once it is deleted amid indented lines", copy, `${PAD}|${fn("f", `  ${ONE}`)}`, {}, "b.ts:2-2"],
    ["no earlier copy, when it was edited", copy, own("no();"), {}, "edited"],
    ["no copy that the base holds", copy, own(""), copy, "edited"],
  ])("goes to %s", async (_what, earlier, text, base, place) => {
    expect(await followed({ "a.ts": own(`»${LONG}`), ...earlier }, { "a.ts": text, ...copy }, { base })).toBe(place);
  });

  it("is known anywhere in its function when its commit is gone, though the base now holds it", async () => {
    const after = { "a.ts": `${PAD}|${fn("f", "x();", LONG, "y();")}` };
    expect(await followed({ "a.ts": own(`»${LONG}`) }, after, { lost: true, base: after })).toBe("a.ts:15-15");
  });

  it("prefers its own file, and is found again under another comment", async () => {
    const after = { "0.ts": fn("g", LONG), "a.ts": `${fn("h", `${LONG} // new`)}|${PAD}` };
    expect(await followed({ "a.ts": own(`»${LONG} // old`) }, after)).toBe("a.ts:2-2");
  });

  it.each([
    ["blocker", "b.ts:2-2,edited"],
    ["note", "b.ts:2-2,b.ts:2-2"],
  ])("takes lines that a twin holds only if that is less severe (a %s)", async (severity, places) => {
    const before = { "a.ts": own(`»${LONG}`), ...copy };
    const findings = [findingIn({ "b.ts": fn("g", `»${LONG}`) }, { severity }), findingIn(before)];
    expect(await followed(before, { "a.ts": own(""), ...copy }, { findings })).toBe(places);
  });

  it("brings back a fixed blocker, though an open note holds it", async () => {
    const cited = { "a.ts": own(`»${LONG}`) };
    const findings = [
      findingIn({ "b.ts": fn("g", `»${LONG}`) }, { severity: "note" }),
      findingIn(cited, { state: "fixed" }),
    ];
    expect(await followed({ "a.ts": own("no();"), ...copy }, cited, { findings })).toBe("a.ts:15-15,a.ts:15-15");
  });

  it("keeps twins in their order, and two findings on one line together", async () => {
    const twins = (first, second) => ({ "a.ts": `${PAD}|${fn("f", first + LONG)}|${fn("g", second + LONG)}` });
    const findings = [twins("", "»"), twins("»", ""), twins("»", "")].map((each) => findingIn(each));
    const after = { "a.ts": PAD, "b.ts": `${fn("h", LONG)}|${fn("i", LONG)}` };
    expect(await followed(twins("", ""), after, { findings })).toBe("b.ts:5-5,b.ts:2-2,b.ts:2-2");
  });
});

describe("a fixed finding", () => {
  const file = (...lines) => `${PAD}|${fn("f", ONE, ...lines)}`;
  const back = (line, before, after, { copies, ...options } = {}) => {
    const findings = [findingIn({ "a.ts": file(`»${line}`) }, { state: "fixed", copies })];
    return followed(before, after, { findings, ...options });
  };
  const FIXED = { "a.ts": file("no();") };
  it.each([
    ["a short line at its place", YES, { "a.ts": file(YES) }, "a.ts:15-15"],
    [
      "a short line beside its neighbour",
      YES,
      { "a.ts": `${PAD}|${fn("f", "x();", ONE, YES, "y();", "no();")}` },
      "a.ts:16-16",
    ],
    ["a short line right after its fix", YES, { "a.ts": file("no();", YES) }, "a.ts:16-16"],
    ["no short line far off in its function", YES, { "a.ts": file("no();", "x();", YES, "y();") }, "edited"],
    ["a short line that ends its function again", YES, { "a.ts": file("no();", "x();", YES) }, "a.ts:17-17"],
    ["no short line in another function", YES, { "a.ts": `${file("no();")}|${fn("g", ONE, YES)}` }, "edited"],
    ["a short line in a copy of its function", YES, { ...FIXED, "b.ts": fn("f", ONE, YES) }, "b.ts:3-3"],
    ["no short line in another file", YES, { ...FIXED, "b.ts": fn("g", YES) }, "edited"],
    ["a long line anywhere in its file", LONG, { "a.ts": `${file("no();")}|${LONG}` }, "a.ts:17-17"],
    ["a long line in another file", LONG, { ...FIXED, "b.ts": fn("g", LONG) }, "b.ts:2-2"],
    ["its own file before another", LONG, { "0.ts": fn("g", LONG), "a.ts": `${LONG}|${file("no();")}` }, "a.ts:1-1"],
    ["no line in a test", LONG, { ...FIXED, "a.test.ts": fn("f", ONE, LONG) }, "edited"],
  ])("is brought back by %s", async (_what, line, after, place) => {
    expect(await back(line, FIXED, after)).toBe(place);
  });

  it("is brought back by a short line beside its old neighbour, though the old commit is gone", async () => {
    expect(await back(YES, FIXED, { "a.ts": file(YES, "x();") }, { lost: true })).toBe("a.ts:15-15");
    expect(await back(YES, FIXED, { "a.ts": `${PAD}|${fn("f", "x();", YES)}` }, { lost: true, copies: 1 })).toBe(
      "a.ts:15-15",
    );
    const above = { "a.ts": fn("f", "if (a)", YES, "x();", "y();", ONE, "no();") };
    expect(await back(YES, FIXED, above, { lost: true })).toBe("edited");
  });

  it("is brought back in its function's new file, though a look-alike goes at the same time", async () => {
    const before = { "a.ts": PAD, "b.ts": `${fn("f", ONE, "no();")}|${fn("g", YES)}` };
    expect(await back(YES, before, { "a.ts": PAD, "b.ts": fn("f", ONE, YES) })).toBe("b.ts:3-3");
  });

  it("is not brought back when a line that was there all along moves", async () => {
    const before = { "a.ts": `${file("no();")}|${LONG}` };
    expect(await back(LONG, before, { "a.ts": `${LONG}|${file("no();")}` }, { copies: 1 })).toBe("edited");
    expect(await back(LONG, before, { ...FIXED, "b.ts": fn("g", LONG) }, { copies: 1 })).toBe("edited");
    expect(await back(LONG, before, { "a.ts": file(LONG) }, { copies: 1 })).toBe("a.ts:15-15");
  });

  it.each(["a.ts", "b.ts"])(
    "is brought back by a short line in its function when its file returns as %s",
    async (path) => {
      expect(await back(YES, {}, { [path]: fn("f", "x();", YES) })).toBe(`${path}:3-3`);
    },
  );
});

describe("among several copies, a finding takes", () => {
  const before = { "a.ts": `${PAD}|${fn("f", ONE, `»${LONG}`)}` };
  it.each([
    ["the one in its function", { "a.ts": `${fn("f", LONG)}|${PAD}`, "0.ts": fn("f", ONE, LONG) }, "a.ts:2-2"],
    [
      "one in a function of that name",
      { "a.ts": PAD, "b.ts": `${fn("g", "x();", LONG)}|${fn("f", "x();", LONG)}` },
      "b.ts:7-7",
    ],
  ])("%s", async (_which, after, place) => {
    expect(await followed(before, after)).toBe(place);
  });
});

describe("with the old commit gone, a finding", () => {
  it("takes no neighbour for its twin because their marks are equal", async () => {
    const calls = Array.from({ length: 20_000 }, (_, index) => `step${index}();`);
    const alike = calls.find((line) => markOf("a.ts", line) === markOf("a.ts", YES));
    expect(alike).toBeDefined();
    const [before, after] = [fn("f", alike, `»${YES}`), fn("f", "x();", YES)];
    expect(await followed({ "a.ts": before }, { "a.ts": after }, { lost: true })).toBe("a.ts:3-3");
  });

  it("keeps to the equal line at its own place, if nothing else is known of it", async () => {
    const text = { "a.ts": `${fn("g", YES)}|${fn("f", `»${YES}`)}` };
    const findings = [findingIn(text, { surroundings: undefined })];
    expect(await followed(text, text, { findings, lost: true })).toBe("a.ts:5-5");
  });
});

describe("an edit of the comment on a cited line", () => {
  it.each([
    ["a model's finding", `»${LONG} // old`, `${LONG} // new`, "model", "a.ts:1-1"],
    ["a check's", `»${LONG} // old`, `${LONG} // new`, "bidi", "edited"],
    ["one that cites only the comment", "»// old|x();", "// new|x();", "model", "edited"],
    ["one whose comment is only indented", "»// old|x();", "  // old|x();", "model", "a.ts:1-1"],
  ])("for %s", async (_whose, before, after, source, place) => {
    expect(await followed({ "a.ts": before }, { "a.ts": after }, { fields: { source } })).toBe(place);
  });

  it("leaves lines that a formatter joined to their neighbours unchanged", async () => {
    for (const source of ["model", "bidi"]) {
      expect(await followed({ "a.ts": "f(|»a,|b);" }, { "a.ts": "f(a, b);" }, { fields: { source } })).toBe("a.ts:1-1");
    }
  });
});

it.each([
  ["removed", "x();|z();", {}, true],
  ["removed, while another line is edited", "x();|z();|w();", {}, true],
  ["replaced", "x();|other();|z();", {}, false],
  ["left alone", `w();|x();|${LONG}|z();`, {}, false],
  ["commented out", `x();|/*|${LONG}|*/|z();`, {}, true],
])("lines that are %s count as deleted, or not", async (_how, text, options, deleted) => {
  expect((await tracked({ "a.ts": `x();|»${LONG}|z();` }, { "a.ts": text }, options))[0].lines === "gone").toBe(
    deleted,
  );
});

it("a short line is back when its function gains it, though the diff pairs it with a look-alike", async () => {
  const findings = [findingIn({ "a.ts": fn("f", ONE, `»${YES}`) }, { state: "fixed", copies: 1, start: 2, end: 2 })];
  const before = { "a.ts": `${fn("f", ONE)}|${fn("g", YES)}` };
  expect(await followed(before, { "a.ts": fn("f", ONE, YES) }, { findings })).toBe("a.ts:3-3");
  const twin = { "a.ts": fn("f", ONE, YES) };
  expect(await followed(twin, { "a.ts": `x();|${twin["a.ts"]}` }, { findings })).toBe("edited");
});

it("a fixed finding about removed code is back only when that is missing again", async () => {
  const findings = [findingIn({ "a.ts": `»${LONG}` }, { state: "fixed", missing: "top" })];
  const guarded = { "a.ts": `guard();|${LONG}` };
  expect(await followed(guarded, { "a.ts": LONG }, { findings })).toBe("a.ts:1-1");
  expect(await followed(guarded, { "a.ts": `other();|${LONG}`, "b.ts": LONG }, { findings })).toBe("edited");
  const [{ finding }] = await tracked(guarded, guarded, { findings });
  expect(finding.copies).toBeUndefined();
  const deleted = [{ ...findings[0], missing: "file", hashes: [] }];
  expect(await followed(guarded, {}, { findings: deleted })).toBe("a.ts:1-1");
});

describe("a recheck", () => {
  const before = { "a.ts": fn("f", ONE, `»${LONG}`) };
  const edited = { "a.ts": fn("f", ONE, "other();") };
  const guarded = { "a.ts": fn("f", ONE, "check();", LONG) };
  const by = { dismissedBy: "maintainer" };
  it.each([
    ["nothing happened", before, {}, undefined],
    ["its lines were edited", edited, {}, "lines"],
    ["other code was", guarded, {}, "elsewhere"],
    ["other code was, beside a check's finding", guarded, { fields: { source: "credential" } }, undefined],
    ["nothing happened to a settings file", before, { fields: { source: "settings" } }, "lines"],
    ["it stands for lost blockers", edited, { fields: { source: "overflow" } }, undefined],
    ["one was still due", before, { fields: { awaits: "nearby" } }, "elsewhere"],
    ["its thread was reopened", before, { fields: { state: "dismissed" } }, "elsewhere"],
    ["it was just dismissed, and edited", edited, { known: by }, "lines"],
    ["that is known only from old state", edited, { known: by, isCurrent: false }, undefined],
    ["it was dismissed before", edited, { known: by, fields: { state: "dismissed" } }, undefined],
    [
      "one was due when it was dismissed",
      before,
      { known: by, fields: { state: "dismissed", awaits: "nearby" } },
      "elsewhere",
    ],
    [
      "one was due when it was dismissed, and its lines were edited since",
      edited,
      { known: by, fields: { state: "dismissed", awaits: "resolved" } },
      undefined,
    ],
    [
      "one had answered when it was dismissed",
      edited,
      { known: by, fields: { state: "dismissed", awaits: "push" } },
      undefined,
    ],
  ])("when %s", async (_when, after, options, recheck) => {
    expect((await tracked(before, after, options))[0].due).toBe(recheck);
  });

  it.each([
    ["a re-run", { "b.ts": "b();" }, {}, undefined],
    ["a new file", { "b.ts": "b();", "c.ts": "c();" }, {}, undefined],
    ["a comment where it may have gone", { "b.ts": "b(); // safe" }, {}, undefined],
    ["an edit there", { "b.ts": "b(1);" }, {}, "lines"],
    ["a deletion there", {}, {}, "lines"],
    ["a push whose changes cannot be told", { "b.ts": "b();" }, { lost: true }, "elsewhere"],
  ])("that could not say where the defect went, after %s", async (_what, files, options, due) => {
    const { fileHash } = findingIn({ "a.ts": `»${edited["a.ts"]}` });
    const leads = [{ path: "b.ts", lines: { start: 1, end: 1 }, isDestination: true }];
    const findings = [findingIn(before, { awaitsRecheck: true, awaits: "push", fileHash, leads })];
    const [result] = await tracked({ ...edited, "b.ts": "b();" }, { ...edited, ...files }, { findings, ...options });
    expect(result.due).toBe(due);
  });

  it("that is due does not keep a finding in a function that its lines have left", async () => {
    const moved = { "a.ts": `${fn("f", ONE)}|${fn("g", "x();", LONG)}` };
    const [{ finding, due }] = await tracked(before, moved, { fields: { awaits: "nearby" } });
    expect([due, finding.surroundings.symbol]).toEqual(["elsewhere", "g"]);
  });

  it("is not made for an edited finding that a marker dropped, unless it is dismissed", async () => {
    const [dropped] = await tracked(before, edited, { known: { pruned: true } });
    expect([dropped.was.kind, dropped.lines, dropped.due]).toEqual(["fixed", "edited", undefined]);
    const [dismissed] = await tracked(before, edited, { known: { pruned: true, ...by } });
    expect([dismissed.was.kind, dismissed.cover.isNew]).toEqual(["open", false]);
  });
});

it("a finding from an earlier version gains its surroundings and its commit", async () => {
  const before = { "a.ts": fn("f", ONE, `»${LONG}`) };
  const [{ finding }] = await tracked(
    before,
    { "a.ts": fn("f", ONE, "no();") },
    { fields: { surroundings: undefined, fileHash: undefined } },
  );
  expect(finding).toMatchObject({ surroundings: findingIn(before).surroundings, raisedAt: "old" });
});

it.each([
  ["stays with untouched lines", `x();|${LONG}`, "better();"],
  ["goes when they are indented", `  ${LONG}`, undefined],
  ["goes when they are removed", "", undefined],
])("a suggestion %s", async (_what, text, suggestion) => {
  const [{ finding }] = await tracked(
    { "a.ts": `»${LONG}` },
    { "a.ts": text },
    { fields: { suggestion: "better();" } },
  );
  expect(finding.suggestion).toBe(suggestion);
});

it("a dismissed finding knows its definition as the person saw it", async () => {
  const before = { "a.ts": fn("f", ONE, `»${LONG}`) };
  const isAsSeen = async (after, fields, options) => {
    const [{ cover }] = await tracked(before, { "a.ts": after }, { known: { dismissedBy: "x" }, fields, ...options });
    return cover.isAsSeen;
  };
  const [edited, old] = [fn("f", LONG), { state: "dismissed" }];
  expect(await isAsSeen(edited, {})).toBe(false);
  expect(await isAsSeen(edited, {}, { lost: true })).toBe(false);
  expect(await isAsSeen(fn("f", ONE, "tryToFix();"), {})).toBe(true);
  expect(await isAsSeen(edited, old)).toBe(false);
  expect(await isAsSeen(`x();|${before["a.ts"]}`, old)).toBe(true);
  expect(await isAsSeen(before["a.ts"], old, { lost: true })).toBe(true);
  expect(await isAsSeen(before["a.ts"], { ...old, accepted: { blocked: true, definition: "other" } })).toBe(false);
});

describe("a line of Python", () => {
  const def = (...lines) => ({ "a.py": ["def f(order):", ...lines, "    return order"].join("|") });
  const [FLAT, WRAPPED] = [["»    charge(order, total)"], ["»    charge(", "»        order, total", "»    )"]];
  it.each([
    ["is the same when wrapped inside its brackets", FLAT, WRAPPED, "a.py:2-4"],
    ["is the same when unwrapped", WRAPPED, FLAT, "a.py:2-2"],
    ["is the same when indented inside its brackets", WRAPPED, ["    charge(", "  order, total", "    )"], "a.py:2-4"],
    ["is edited when it is indented as it is wrapped", FLAT, WRAPPED.map((line) => `    ${line}`), "edited"],
    ["is edited when broken outside brackets", ["»    return charge"], ["    return", "    charge"], "edited"],
    [
      "is edited when indented after a bracket in a string",
      ['    log("(")', ...FLAT],
      ['    log("(")', "charge(order, total)"],
      "edited",
    ],
    [
      "is edited when indented after a bracket that never closes",
      ["    log(", ...FLAT],
      ["    log(", "charge(order, total)"],
      "edited",
    ],
  ])("%s", async (_what, before, after, place) => {
    expect(await followed(def(...before), def(...after))).toBe(place);
  });
});

it("a finding keeps to its own lines when a formatter joins them and their neighbours", async () => {
  const [before, after] = [fn("f", "a();", "b();", `»${LONG}`, "»c();"), fn("f", "a(); b();", `${LONG} c();`)];
  expect(await followed({ "a.ts": before }, { "a.ts": after })).toBe("a.ts:3-3");
});
