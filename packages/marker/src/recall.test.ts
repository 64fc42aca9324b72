import { describe, expect, it } from "vitest";
import { aFinding, aMarker, subject } from "./builders.fixture.js";
import { encodeMarker, encodeOverflow, encodeTag } from "./codec.js";
import { recall } from "./recall.js";

const review = (fields, tampered = false) => ({ body: `Prose\n\n${encodeMarker(aMarker(fields))}`, tampered });
const thread = (finding, { totalUsd = 0, ...fields } = {}) => ({
  body: `Prose\n\n${encodeTag({ subject, head: "tagged", totalUsd, finding })}`,
  tampered: false,
  ...fields,
});
const remember = (reviews, threads = []) => recall({ reviews, threads }, subject);
const [first, second] = [aFinding(1), aFinding(2)];

describe("which review is ours", () => {
  it("passes over another workflow's review, and a marker of another pull request", () => {
    const foreign = review({ subject: { ...subject, pull: 8 }, head: "foreign" });
    const memory = remember([review({ head: "ours" }), { body: "Lint is clean.", tampered: false }, foreign]);
    expect(memory).toMatchObject({ state: "usable", marker: { head: "ours" } });
    expect(remember([foreign]).state).toBe("none");
  });

  it.each([
    ["edited by someone else", review({ head: "forged" }, true)],
    ["edited away", { body: "Nothing here.", tampered: true }],
    ["malformed", { body: "<!-- demur:state:v1 AAAA -->", tampered: false }],
  ])("rebuilds findings and spend when the newest marker is %s", (_how, newest) => {
    const memory = remember([review({ findings: [first] }), newest], [thread(second, { totalUsd: 2 })]);
    expect(memory).toMatchObject({ state: "unusable", spend: { totalUsd: 2 } });
    expect(memory.findings).toMatchObject([
      { finding: first, commit: aMarker().head },
      { finding: second, commit: "tagged" },
    ]);
  });

  it("knows lines in the form that a tag has them, once the marker that had it is damaged", () => {
    const memory = remember(
      [review({ findings: [first] }), review({}, true)],
      [thread({ ...first, hashes: ["later"] })],
    );
    expect(memory.findings[0].finding.hashes).toEqual([...first.hashes, "later"]);
  });

  it("lets an edited marker add to what is open, and do nothing else", () => {
    const [minor, gone] = [aFinding(3, { severity: "note" }), aFinding(4, { state: "fixed" })];
    const forged = [{ ...first, state: "fixed" }, second, { ...minor, severity: "blocker" }, gone];
    const memory = remember([
      review({ findings: [first, minor] }),
      review({ findings: forged, spend: { totalUsd: 0, passes: [] } }, true),
    ]);
    expect(memory).toMatchObject({ state: "unusable", spend: aMarker().spend });
    expect(memory.findings.map(({ finding }) => finding)).toEqual([first, { ...minor, severity: "blocker" }, second]);
  });

  it("takes spend and the count of blockers from an overflow marker", () => {
    const body = encodeOverflow({ subject, spend: { totalUsd: 4, passes: [] }, blockers: 900 });
    expect(remember([review(), { body, tampered: false }])).toMatchObject({
      state: "unusable",
      spend: { totalUsd: 4 },
      overflowedBlockers: 900,
    });
  });
});

describe("threads", () => {
  const dismisser = (finding, threads) => remember([review({ findings: [finding] })], threads).findings[0].dismissedBy;

  it("dismisses by the newest thread only", () => {
    expect(dismisser(first, [thread(first), thread(first, { dismissedBy: "lead" })])).toBe("lead");
    expect(dismisser(first, [thread(first, { dismissedBy: "lead" }), thread(first)])).toBeUndefined();
  });

  it("does not dismiss a finding that came back by the thread of its earlier life", () => {
    expect(dismisser({ ...first, generation: 1 }, [thread(first, { dismissedBy: "lead" })])).toBeUndefined();
  });

  it("lets an edited tag add an open finding to damaged state, and never dismiss one", () => {
    const edited = thread(first, { tampered: true, dismissedBy: "author" });
    expect(dismisser(first, [edited])).toBeUndefined();
    expect(remember([review({}, true)], [edited]).findings).toEqual([{ finding: first, commit: "tagged" }]);
  });

  it("keeps a pruned dismissal through its tag", () => {
    const memory = remember([review({ pruned: true })], [thread(first, { dismissedBy: "lead" })]);
    expect(memory).toMatchObject({
      state: "usable",
      findings: [{ finding: first, pruned: true, dismissedBy: "lead" }],
    });
  });

  it("does not let an old tag reopen a fixed finding", () => {
    const memory = remember([review({ findings: [{ ...first, state: "fixed" }] }), review({}, true)], [thread(first)]);
    expect(memory.findings[0].finding.state).toBe("fixed");
  });
});

describe("a repository that was renamed", () => {
  const renamed = { repository: "acme/store", pull: 7, id: "R1" };

  it.each([
    ["its id", { ...subject, id: "R1" }, "usable", 1],
    ["no id, and the name that it has now", { ...renamed, id: undefined }, "usable", 1],
    ["no id, and another name", subject, "unusable", 1],
    ["another id, and the same name", { ...renamed, id: "R2" }, "none", 0],
    ["its id, and another pull request", { ...renamed, pull: 8 }, "none", 0],
  ])("finds a marker with %s", (_what, stored, state, findings) => {
    const memory = recall({ reviews: [review({ subject: stored, findings: [first] })], threads: [] }, renamed);
    expect([memory.state, memory.findings.length]).toEqual([state, findings]);
  });
});

it("takes a harm and a second reading from the tag when the marker had no room for them", () => {
  const told = { ...first, harm: "Money is lost.", secondReading: { status: "confirmed", reason: "Nothing checks." } };
  expect(remember([review({ findings: [first] })], [thread(told)]).findings[0].finding).toEqual(told);
});
