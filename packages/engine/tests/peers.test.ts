import { decodeMarker } from "@demur/marker";
import { describe, expect, it } from "vitest";
import { blind, buggy, mend, PullRequest, REJECTED, reporting, ruling } from "./kit/index.js";

/** Runs `other` to its end while a run that is scripted by `script` is under way. */
async function overlapped(pull, other, script, request) {
  const before = pull.page.history();
  await other();
  Object.assign(pull, { script, ports: { history: async () => before } });
  const result = await pull.review(request);
  Object.assign(pull, { script: undefined, ports: {} });
  return result;
}
const failing = () => REJECTED;

describe("when another run finishes on the same head", () => {
  it.each([
    ["failed", failing, {}],
    ["only refreshed", undefined, { refresh: {} }],
  ])("a run that %s keeps what the other read and found fixed", async (_what, script, request) => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") });
    pull.commit({ "a.ts": mend });
    const result = await overlapped(pull, () => pull.review(), script, request);
    expect(result).toMatchObject({ verdict: "approve", findings: [{ status: "fixed" }] });
    expect(result.coverage).toEqual({
      reviewed: [],
      skipped: [{ path: "a.ts", reason: "covered by another run on this commit" }],
      owed: [],
    });
    expect(await pull.review()).toMatchObject({ verdict: "approve", passes: [] });
  });

  it("a waiver stands, and is still told", async () => {
    const pull = Object.assign(new PullRequest(), { script: failing });
    await pull.push({ "a.ts": "one();\n" });
    const result = await overlapped(pull, () => pull.review({ waivedBy: "maintainer" }), failing);
    expect([result.verdict, result.marker.waivers]).toEqual(["approve", [{ by: "maintainer", files: 1 }]]);
  });

  it("a doubt that verify left unanswered stays owed, though the other run had none", async () => {
    const pull = new PullRequest().commit({ "a.ts": "one();\n" });
    const doubting = reporting({ start_line: 1, severity: "warning", may_block: true });
    const script = (call, answer) => (call.pass === "verify" ? REJECTED : doubting(call, answer));
    expect((await overlapped(pull, () => pull.review(), script)).verdict).toBe("incomplete");
  });

  it("what neither read stays owed", async () => {
    const pull = Object.assign(new PullRequest(), { script: failing }).commit({ "a.ts": "one();\n" });
    expect((await overlapped(pull, () => pull.review(), failing)).marker.owed).toEqual(["a.ts"]);
  });

  it("a fix that this run's recheck denies is not believed", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") });
    pull.commit({ "a.ts": mend });
    const denying = ({ pass }, answer) => {
      if (pass === "recheck") answer.results[0].status = "present";
    };
    expect((await overlapped(pull, () => pull.review(), denying)).verdict).toBe("request_changes");
  });
});

describe("a run takes no reading from", () => {
  const first = () => new PullRequest().commit({ "a.ts": "one();\n" });
  const verdictAfter = async (pull, other) => (await overlapped(pull, other, failing)).verdict;

  it("a run on an older head", async () => {
    const pull = first();
    const { head } = pull;
    pull.commit({ "a.ts": "two();\n" });
    expect(await verdictAfter(pull, () => pull.review({ head }))).toBe("incomplete");
  });

  it("a run with other settings", async () => {
    const pull = first();
    const ignoring = async () => {
      await Object.assign(pull, { settings: '[ignore]\npaths = ["a.ts"]' }).review();
      pull.settings = "";
    };
    expect(await verdictAfter(pull, ignoring)).toBe("incomplete");
  });

  it("a run whose marker was damaged", async () => {
    const pull = first();
    const damaged = async () => {
      await pull.review();
      pull.damage("edited by someone else");
    };
    expect(await verdictAfter(pull, damaged)).toBe("incomplete");
  });

  it("a run that only answered a reply, when all was to be read again", async () => {
    const pull = new PullRequest();
    const [{ fingerprint }] = (await pull.push({ "a.ts": buggy("alpha", "warning") })).findings;
    const answering = () =>
      pull.review({ refresh: { question: { fingerprint, comments: [{ author: "a", body: "Why?" }] } } });
    expect((await overlapped(pull, answering, failing, { full: true })).verdict).toBe("incomplete");
  });

  it("a run that had finished before it began, when all was to be read again", async () => {
    const pull = first();
    await pull.review();
    expect((await Object.assign(pull, { script: failing }).review({ full: true })).verdict).toBe("incomplete");
  });
});

describe("joining", () => {
  it("keeps a blocker that only a run on a newer head knows, and the next run finds its lines", async () => {
    const pull = new PullRequest().commit({ "a.ts": "one();\n" });
    const [older, newer] = [pull.head, pull.commit({ "b.ts": buggy("beta") }).head];
    const result = await overlapped(pull, () => pull.review(), undefined, { head: older });
    expect([result.verdict, result.calls.length]).toEqual(["request_changes", 1]);
    pull.script = reporting();
    expect((await pull.review({ head: newer })).summary).toEqual(["beta carried b.ts:3-3"]);
  });

  it("takes in a thread that was resolved, or reopened, meanwhile", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") });
    expect((await overlapped(pull, () => pull.resolve())).findings).toMatchObject([{ dismissedBy: "maintainer" }]);
    expect((await overlapped(pull, () => pull.reopen())).verdict).toBe("request_changes");
  });

  it("keeps a fix that the other run found, when this one only inherited a recheck's doubt", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") });
    pull.script = ruling("recheck", { status: "unsure" });
    await pull.push({ "a.ts": mend });
    pull.script = undefined;
    const asked = () => pull.review({ recheck: { paths: [], by: "grace" } });
    expect((await overlapped(pull, asked)).verdict).toBe("approve");
  });

  it("believes no fix that the other run's recheck denies, also after an earlier one at this head", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") });
    pull.script = ruling("recheck", { status: "present" });
    await pull.resolve().push({ "a.ts": mend });
    pull.reopen();
    expect((await overlapped(pull, () => pull.review(), blind)).verdict).toBe("request_changes");
  });

  it("adds up what both runs spent, and keeps the higher severity", async () => {
    const pull = new PullRequest().commit({ "a.ts": buggy("alpha") });
    const asNote = reporting({ start_line: 3, message: "alpha", severity: "note" });
    const result = await overlapped(pull, () => pull.review(), asNote);
    expect(result.findings).toMatchObject([{ severity: "blocker" }]);
    expect(result.spend.totalUsd).toBeCloseTo(
      result.spend.runUsd + decodeMarker(pull.page.reviews[0].body).marker.spend.totalUsd,
      8,
    );
  });
});
