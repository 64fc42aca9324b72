// What a first run takes over from a pull request that was closed.
import { recall } from "@demur/marker";
import { describe, expect, it } from "vitest";
import { LOCAL_SUBJECT } from "../src/index.js";
import { blind, buggy, filler, inTurn, mend, naming, Page, PullRequest, reporting, ruling } from "./kit/index.js";

/** Leaves `pr` as the next pull request from its branch, with a model that finds nothing. */
function close(pr, name = "#7") {
  const predecessor = { name, ...recall(pr.page.history(), LOCAL_SUBJECT) };
  Object.assign(pr, { page: new Page(), script: blind });
  return predecessor;
}

async function closedWithBlocker(base = {}) {
  const pr = new PullRequest(base);
  await pr.push({ "a.ts": filler("top", 3) + buggy("alpha") });
  return { pr, predecessors: [close(pr)] };
}

describe("a first run", () => {
  it("takes over the open findings, and neither the dismissed ones, the spend nor what was read", async () => {
    const pr = new PullRequest();
    await pr.push({ "a.ts": buggy("alpha") + buggy("beta", "note") + buggy("gamma") });
    const predecessors = [close(pr.resolve("gamma"))];
    const first = await pr.review({ predecessors });
    expect(first.summary).toEqual(["alpha carried a.ts:3-3", "beta carried a.ts:7-7"]);
    expect(first).toMatchObject({ verdict: "request_changes", scope: { kind: "full", reason: "first-review" } });
    expect(first.findings[0]).toMatchObject({ inheritedFrom: "#7", thread: undefined });
    expect(first.spend.totalUsd).toBe(first.spend.runUsd);
    expect((await pr.push({ "b.ts": filler("b", 1) })).verdict).toBe("request_changes");
    expect((await pr.resolve("alpha").review()).verdict).toBe("approve");
  });

  it("takes over one whose thread was reopened after the last review", async () => {
    const pr = new PullRequest();
    await pr.push({ "a.ts": buggy("alpha") });
    await pr.resolve().review();
    expect((await pr.review({ predecessors: [close(pr.reopen())] })).verdict).toBe("request_changes");
  });

  it.each(["kept", "gone"])("follows the code through a rewrite that leaves the old head %s", async (oldHead) => {
    const { pr, predecessors } = await closedWithBlocker();
    pr.commitOnBase({ "c.ts": filler("c", 1) });
    pr.forcePush({ "a.ts": null, "b.ts": filler("other", 9) + buggy("alpha") }, oldHead);
    expect((await pr.review({ predecessors })).summary).toEqual(["alpha carried b.ts:12-12"]);
  });

  it("makes one finding of an inherited one that is reported again", async () => {
    const { pr, predecessors } = await closedWithBlocker();
    pr.script = undefined;
    expect((await pr.review({ predecessors })).summary).toEqual(["alpha carried a.ts:6-6"]);
  });

  it("rechecks one whose lines were edited in between", async () => {
    const { pr, predecessors } = await closedWithBlocker();
    expect(await pr.push({ "a.ts": mend }, { predecessors })).toMatchObject({
      verdict: "approve",
      findings: [{ status: "fixed" }],
    });
  });

  it("accepts a fix in another file that was pushed in between", async () => {
    const { pr, predecessors } = await closedWithBlocker();
    const fixed_by = { path: "guard.ts", quote: "refuseSecondCharge();" };
    pr.script = inTurn(blind, naming(), ruling("recheck", { fixed_by }));
    expect((await pr.push({ "guard.ts": "refuseSecondCharge();\n" }, { predecessors })).verdict).toBe("approve");
  });

  it.each([
    ["other files", { "a.ts": null, "b.ts": filler("b", 2) }, "kept"],
    ["other files, with the old head gone", { "a.ts": null, "b.ts": filler("b", 2) }, "gone"],
    ["another part of the same file", { "a.ts": filler("own", 1) + filler("top", 3) }, "kept"],
  ])("takes nothing when the branch's name is used again for %s", async (_what, files, oldHead) => {
    const { pr, predecessors } = await closedWithBlocker(files["a.ts"] ? { "a.ts": filler("top", 3) } : {});
    const first = await pr.forcePush(files, oldHead).review({ predecessors });
    expect([first.verdict, first.findings, first.passes]).toEqual(["approve", [], ["review"]]);
  });

  it.each([
    ["other work in a new file of the same name", filler("other", 9), []],
    ["the same work with its flawed line rewritten", mend(filler("top", 3) + buggy("alpha")), ["fixed"]],
  ])("tells %s after a rewrite", async (_what, text, statuses) => {
    const { pr, predecessors } = await closedWithBlocker();
    const { findings } = await pr.forcePush({ "a.ts": text }).review({ predecessors });
    expect(findings.map(({ status }) => status)).toEqual(statuses);
  });

  it("keeps one whose file was renamed and whose line was edited in a rewrite", async () => {
    const { pr, predecessors } = await closedWithBlocker();
    pr.script = inTurn(blind, ruling("recheck", { status: "present" }));
    pr.forcePush({
      "a.ts": null,
      "b.ts": filler("top", 3) + buggy("alpha").replace("spend(amount", "spend(amount + 1"),
    });
    expect((await pr.review({ predecessors })).summary).toEqual(["alpha carried b.ts:6-6"]);
  });

  it("takes nothing whose code has reached the base by another way", async () => {
    const { pr, predecessors } = await closedWithBlocker();
    pr.commitOnBase({ "a.ts": filler("top", 3) + buggy("alpha") });
    pr.forcePush({ "a.ts": filler("top", 3) + buggy("alpha") + filler("more", 1) });
    expect((await pr.review({ predecessors })).findings).toEqual([]);
  });

  it.each([
    ["the same work", { "a.ts": filler("a", 3) }, ["gap carried lib.ts:2-2"]],
    ["other work in the same file", { "a.ts": filler("b", 1) }, []],
    ["other work", { "a.ts": null, "b.ts": filler("b", 1) }, []],
  ])("lets a finding on lines outside the change go with %s", async (_what, files, summary) => {
    const pr = new PullRequest({ "lib.ts": filler("lib", 3) });
    pr.script = reporting({ path: "lib.ts", start_line: 2, end_line: 2, quote: "const lib1 = 1;" });
    await pr.push({ "a.ts": filler("a", 2) });
    const predecessors = [close(pr)];
    expect((await pr.forcePush(files).review({ predecessors })).summary).toEqual(summary);
  });

  it("goes by the first predecessor that knows a finding", async () => {
    const { pr, predecessors } = await closedWithBlocker();
    const neverReviewed = close(pr, "#8");
    await pr.review({ predecessors: [neverReviewed, ...predecessors] });
    const dismissing = close(pr.resolve("alpha"), "#9");
    expect((await pr.review({ predecessors: [dismissing, neverReviewed, ...predecessors] })).findings).toEqual([]);
  });
});
