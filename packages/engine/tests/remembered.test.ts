// What a piece of work takes over from the reviews that its clone remembers.
import { recall } from "@demur/marker";
import { describe, expect, it } from "vitest";
import {
  basisOf,
  LOCAL_SUBJECT,
  predecessorsAmong,
  startFromPull,
  withBudgetFor,
  withDismissal,
} from "../src/index.js";
import { blind, buggy, filler, mend, Page, PullRequest } from "./kit/index.js";

/** The work that ends at `pr.head`, whose branch has been at `former`. */
function workOf({ repository, base, head }, former = {}) {
  const mergeBase = repository.mergeBase(base, head);
  const commits = [];
  for (let id = head; id !== mergeBase; id = repository.parentsOf(id)[0]) commits.push(id);
  return { head, mergeBase, commits, formerTips: new Map(Object.entries(former)) };
}

const basisIn = async (pr, states, former?) => (await basisOf(states, workOf(pr, former), pr.repository))?.name;

/** A blocked branch called "first". `pr` is left on it with no history of its own, and a model that finds nothing. */
async function blocked(files = { "a.ts": buggy("alpha") }, base = {}) {
  const pr = new PullRequest(base);
  const { marker } = await pr.push(files);
  Object.assign(pr, { page: new Page(), script: blind });
  const branchOff = (changes, from = pr.base) => Object.assign(pr, { head: from }).commit(changes);
  const inheriting = (...states) => pr.review({ predecessors: predecessorsAmong(states, workOf(pr)) });
  return { pr, marker, first: { name: "first", marker }, branchOff, inheriting };
}

describe("the review that work goes on from", () => {
  it("is the nearest among its commits, whatever that is called, and its own of two that are as near", async () => {
    const { pr, first } = await blocked();
    const second = { name: "second", marker: (await pr.push({ "b.ts": filler("b", 2) })).marker };
    const own = (state) => ({ ...state, name: "own", isOwn: true });
    expect(await basisIn(pr, [first, second])).toBe("second");
    expect(await basisIn(pr, [second, own(first)])).toBe("second");
    expect(await basisIn(pr, [second, own(second)])).toBe("own");
  });

  it("is one that was rebased, if the branch was there", async () => {
    const { pr, first, marker } = await blocked();
    pr.commitOnBase({ "c.ts": filler("c", 1) }).forcePush();
    expect(await basisIn(pr, [first])).toBeUndefined();
    expect(await basisIn(pr, [first], { [marker.head]: "left" })).toBe("first");
    expect(await basisIn(pr, [{ ...first, isOwn: true }])).toBe("first");
  });

  it("is one that an amend replaced entirely, and not one that a reset did", async () => {
    const { pr, first, marker, branchOff } = await blocked();
    branchOff({ "a.ts": filler("other", 3) });
    expect(await basisIn(pr, [first], { [marker.head]: "reworked" })).toBe("first");
    expect(await basisIn(pr, [{ ...first, isOwn: true }], { [marker.head]: "left" })).toBeUndefined();
  });

  it("is one that was replayed on a newer base with other code, and keeps its spend", async () => {
    const { pr, first, marker, branchOff } = await blocked();
    pr.commitOnBase({ "c.ts": filler("c", 1) });
    branchOff({ "b.ts": filler("other", 3) });
    expect(await basisIn(pr, [first], { [marker.head]: "reworked" })).toBeUndefined();
    expect(await basisIn(pr, [first], { [marker.head]: "replayed" })).toBe("first");
    expect(await withBudgetFor(marker, workOf(pr, { [marker.head]: "replayed" }), pr.repository)).toBe(marker);
  });

  it("has a new budget once part of it has landed, even if its commits were redone before", async () => {
    const { pr } = await blocked();
    const landed = pr.head;
    const { marker } = await pr.push({ "b.ts": filler("b", 2) });
    pr.base = landed;
    const { spend } = await withBudgetFor(marker, workOf(pr, { [marker.head]: "replayed" }), pr.repository);
    expect([marker.spend.totalUsd > 0, spend.totalUsd]).toEqual([true, 0]);
  });

  it("is one whose commit was redone, if the work has all its files and the base does not hold it", async () => {
    const { pr, first, marker, branchOff } = await blocked({ "a.ts": buggy("alpha"), "b.ts": filler("b", 2) });
    const redoneAs = async (files) => {
      const work = { ...workOf(branchOff(files)), redoneAmong: async (commits) => new Set(commits) };
      return (await basisOf([first], work, pr.repository))?.name;
    };
    const reworded = { "a.ts": filler("other", 3), "b.ts": filler("another", 3) };
    expect(await redoneAs(reworded)).toBe("first");
    expect(await redoneAs({ "b.ts": filler("b", 2) })).toBeUndefined();
    pr.base = marker.head;
    expect(await redoneAs(reworded)).toBeUndefined();
  });

  it("is not its own once that is in the base, even if the same lines are written again", async () => {
    const { pr, first } = await blocked();
    pr.base = pr.head;
    pr.commit({ "a.ts": buggy("alpha") + buggy("alpha") });
    expect(await basisIn(pr, [{ ...first, isOwn: true }])).toBeUndefined();
  });

  it("is its own, and no other, when the reviewed commit is gone", async () => {
    const { pr, first, marker } = await blocked();
    pr.forcePush({}, "gone");
    expect(await basisIn(pr, [{ ...first, isOwn: true }])).toBe("first");
    expect(await basisIn(pr, [first], { [marker.head]: "left" })).toBeUndefined();
    expect(await basisIn(pr, [{ ...first, beneath: pr.base }])).toBeUndefined();
  });

  it("is one of another branch's uncommitted changes only if those came along", async () => {
    const { pr, first, branchOff } = await blocked();
    const uncommitted = { ...first, beneath: pr.base };
    expect(await basisIn(branchOff({ "a.ts": buggy("alpha") }), [uncommitted])).toBe("first");
    expect(await basisIn(branchOff({ "a.ts": filler("other", 3) }), [uncommitted])).toBeUndefined();
  });

  it("is not one that merely adds to the same changelog", async () => {
    const log = (entry) => ({ "CHANGES.md": `- ${entry}\n- The first release\n` });
    const { pr, first, branchOff } = await blocked(
      { "a.ts": buggy("alpha"), ...log("Handle alpha") },
      { "CHANGES.md": "- The first release\n" },
    );
    expect(await basisIn(branchOff(log("Something else")), [{ ...first, isOwn: true }])).toBeUndefined();
    expect(await basisIn(branchOff(log("Handle alpha")), [{ ...first, beneath: pr.base }])).toBeUndefined();
  });
});

describe("a finding of another branch", () => {
  it.each(["a.ts", "moved.ts"])("follows a copy of its code in %s", async (path) => {
    const { first, branchOff, inheriting } = await blocked();
    branchOff({ [path]: filler("top", 2) + buggy("alpha") });
    expect((await inheriting(first)).summary).toEqual([`alpha carried ${path}:5-5`]);
  });

  it.each([
    ["other code in its file", { "a.ts": filler("other", 4) }],
    ["the same line in another function", { "a.ts": buggy("beta").replace(":beta", ":alpha") }],
    ["its code with the fix", { "a.ts": mend(buggy("alpha")) }],
  ])("stays behind when the work holds %s", async (_what, files) => {
    const { first, branchOff, inheriting } = await blocked();
    branchOff(files);
    expect(await inheriting(first)).toMatchObject({ findings: [], passes: ["review"] });
  });

  it("stays behind once the base has its code, even if the work moves that", async () => {
    const { pr, first, branchOff, inheriting } = await blocked();
    pr.commitOnBase({ "a.ts": buggy("alpha") + filler("rest", 30) });
    branchOff({ "a.ts": filler("rest", 30) + buggy("alpha") });
    expect((await inheriting(first)).findings).toEqual([]);
  });

  it("comes along with its commit, even if its lines were edited since", async () => {
    const { pr, first, inheriting } = await blocked();
    pr.commit({ "a.ts": mend(buggy("alpha")) });
    expect((await inheriting(first)).passes).toContain("recheck");
  });

  it.each(["open", "fixed"])(
    "comes along with the commit that raised it, where that branch went on and it is %s",
    async (state) => {
      const pr = new PullRequest();
      const flawed = (await pr.push({ "a.ts": buggy("alpha") })).marker.head;
      const { marker } = await pr.push(
        state === "open" ? { "b.ts": filler("b", 1) } : { "a.ts": mend(buggy("alpha")) },
      );
      Object.assign(pr, { page: new Page(), script: blind, head: flawed });
      pr.commit({ "a.ts": buggy("alpha").replace("(amount,", "(amount + 0,") });
      const predecessors = predecessorsAmong([{ name: "first", marker }], workOf(pr));
      expect((await pr.review({ predecessors })).passes).toContain("recheck");
    },
  );

  it("keeps its dismissal", async () => {
    const { marker, branchOff, inheriting } = await blocked();
    const findings = marker.findings.map((each) => withDismissal(each, { by: "me", reason: "It is checked above" }));
    branchOff({ "a.ts": buggy("alpha") });
    expect(await inheriting({ name: "first", marker: { ...marker, findings } })).toMatchObject({
      verdict: "approve",
      findings: [{ status: "dismissed", dismissedBy: "me", dismissalReason: "It is checked above" }],
    });
  });

  it("is open on a branch that was cut before its fix", async () => {
    const pr = new PullRequest();
    const flawed = (await pr.push({ "a.ts": buggy("alpha") })).marker.head;
    const { marker, verdict } = await pr.push({ "a.ts": mend(buggy("alpha")) });
    Object.assign(pr, { page: new Page(), script: blind, head: flawed });
    const predecessors = predecessorsAmong([{ name: "fixed", marker }], workOf(pr));
    expect([verdict, (await pr.review({ predecessors })).verdict]).toEqual(["approve", "request_changes"]);
  });
});

it("starts the budget again once the base holds what was paid for, and not when it merely moves", async () => {
  const { pr, marker } = await blocked();
  const spent = async () => (await withBudgetFor(marker, workOf(pr), pr.repository)).spend.totalUsd;
  pr.commitOnBase({ "c.ts": filler("c", 1) }).mergeBaseIn();
  pr.head = pr.repository.commitTree([pr.base, marker.head], pr.repository.treeOf(pr.head));
  expect(await spent()).toBe(marker.spend.totalUsd);
  pr.base = pr.head;
  expect(await spent()).toBe(0);
});

it("starts the budget again once a squash of the work is merged back, and not for a base that a person names", async () => {
  const { pr, marker } = await blocked();
  const spent = async (work) => (await withBudgetFor(marker, work, pr.repository)).spend.totalUsd;
  const later = (await pr.push({ "b.ts": filler("b", 3) })).marker;
  const narrowed = { mergeBase: marker.head, head: later.head, isBaseNamed: true };
  expect(await withBudgetFor(later, narrowed, pr.repository)).toBe(later);
  pr.commitOnBase({ "a.ts": buggy("alpha") }).mergeBaseIn();
  expect(await spent({ mergeBase: pr.base, head: pr.head })).toBe(0);
});

describe("starting from a pull request", () => {
  async function reviewed() {
    const pr = new PullRequest();
    await pr.push({ "a.ts": buggy("alpha"), "b.ts": buggy("beta") });
    const from = (local?) =>
      startFromPull({ name: "#7", memory: recall(pr.page.history(), LOCAL_SUBJECT) }, local, workOf(pr), pr.repository);
    return { pr, from };
  }
  const statesIn = ({ marker }) => marker.findings.map(({ message, state }) => `${message} ${state}`).sort();

  it("takes its head, findings and dismissals, and not its spend", async () => {
    const { pr, from } = await reviewed();
    pr.resolve("alpha");
    const start = await from();
    expect(start).toMatchObject({ kind: "joined", marker: { head: pr.head, spend: { totalUsd: 0 } } });
    expect(statesIn(start)).toEqual(["alpha dismissed", "beta open"]);
  });

  it("keeps what was done here since, and takes what the team decided since", async () => {
    const { pr, from } = await reviewed();
    const local = (await pr.commit({ "b.ts": mend(buggy("beta")), "c.ts": buggy("gamma") }).reviewUnpublished()).marker;
    pr.resolve("alpha");
    const start = await from(local);
    expect([start.marker.head, start.marker.spend]).toEqual([local.head, local.spend]);
    expect(statesIn(start)).toEqual(["alpha dismissed", "beta fixed", "gamma open"]);
    pr.reopen("alpha");
    expect(statesIn(await from(start.marker))).toContain("alpha open");
  });

  it("moves on to its later review, and keeps a dismissal that was made here", async () => {
    const { pr, from } = await reviewed();
    const { marker } = await from();
    const local = { ...marker, findings: marker.findings.map((each) => withDismissal(each, { by: "me" })) };
    await pr.push({ "c.ts": buggy("gamma") });
    const start = await from(local);
    expect([start.marker.head, statesIn(start)]).toEqual([
      pr.head,
      ["alpha dismissed", "beta dismissed", "gamma open"],
    ]);
  });

  it("narrows nothing by a damaged record", async () => {
    const { pr, from } = await reviewed();
    await pr.push({ "c.ts": filler("c", 1) });
    pr.damage();
    expect((await from()).marker).toMatchObject({ owed: "all", findings: [{ state: "open" }, { state: "open" }] });
  });

  it("tells other work, a commit that is not here and a pull request with no review", async () => {
    const { pr, from } = await reviewed();
    const { head } = pr;
    Object.assign(pr, { head: pr.base }).commit({ "other.ts": filler("other", 2) });
    expect((await from()).kind).toBe("other-work");
    pr.repository.forget(head);
    expect((await from()).kind).toBe("not-fetched");
    pr.page = new Page();
    expect((await from()).kind).toBe("unreviewed");
  });
});
