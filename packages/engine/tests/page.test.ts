import { describe, expect, it } from "vitest";
import { headline, ON_ANY_HOST, type Review, renderMarkdown, toReport } from "../src/index.js";
import { buggy, filler, PullRequest, REJECTED, ruling } from "./kit/index.js";

const counts = (review: Review) => headline(review).split(" · ").at(-1);
const unfolded = (review: Review) => renderMarkdown(review, { venue: ON_ANY_HOST }).split("<details")[0];

describe("the count of files", () => {
  it("adds up to the whole change, push after push", async () => {
    const pull = new PullRequest();
    const first = await pull.push({ "a.ts": filler("a", 3), "b.ts": filler("b", 3), "yarn.lock": "x\n" });
    expect(counts(first)).toBe("3 files: 2 read, 1 skipped");
    const second = await pull.push({ "c.ts": filler("c", 3) });
    expect(counts(second)).toBe("4 files: 1 read now, 2 read earlier, 1 skipped");
    expect(renderMarkdown(second)).toContain("Skipped: `yarn.lock`");
    expect(counts(await pull.revert().review())).toBe("3 files: 2 read earlier, 1 skipped");
  });

  it("never takes a file that was owed or waived for one that was read", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": filler("a", 3) });
    pull.script = () => REJECTED;
    expect(counts(await pull.push({ "b.ts": filler("b", 3) }))).toBe("2 files: 1 read earlier, 1 not yet read");
    await pull.review({ waivedBy: "grace" });
    const waived = await pull.review();
    expect(renderMarkdown(waived)).toContain("2 files: 1 read earlier, 1 accepted unread");
    expect(headline(waived)).toBe(`No open findings, 1 file accepted unread · at ${pull.head.slice(0, 7)}`);
  });

  it("does not say that a file was read where there is no model", async () => {
    const pull = new PullRequest();
    pull.ports = { models: { kind: "none" } };
    await pull.push({ "a.ts": filler("a", 3) });
    expect(counts(await pull.review())).toBe("1 file checked earlier");
  });
});

describe("a notice", () => {
  it("is folded if it only tells how the review was made, and the report has it either way", async () => {
    const pull = new PullRequest({}, "[retrieval]\nenabled = true");
    pull.script = (_call, answer) => Object.assign(answer, { context_requests: ["symbol:absent"] });
    const notices = ["Grant a permission.", { text: "Ada asked for this.", routine: true }];
    const run = await pull.push({ "a.ts": filler("a", 3), "web/.demur.toml": "" }, { notices });
    const said = ["Grant a permission.", "web/.demur.toml is not read", "Ada asked for this.", "symbol:absent"];
    expect(said.map((text) => unfolded(run).includes(text))).toEqual([true, true, false, false]);
    for (const text of said) expect(renderMarkdown(run)).toContain(text);
    for (const text of said) expect(toReport(run).notices.join()).toContain(text);
  });

  it.each([
    [{ raise: { usd: 20, by: "grace" } }, false],
    [{ raise: { usd: 1, by: "grace" } }, true],
    [{ recheck: { paths: [], by: "grace" } }, true],
  ])("about the command %j is unfolded only if that had no effect: %s", async (command, isUnfolded) => {
    const run = await new PullRequest().push({ "a.ts": filler("a", 3) }, command);
    expect(unfolded(run).includes("grace")).toBe(isUnfolded);
  });
});

it("still says why a blocker holds after a later push", async () => {
  const pull = new PullRequest();
  pull.script = ruling("verify", { reason: "Nothing checks it." });
  await pull.push({ "a.ts": buggy("alpha") });
  expect(renderMarkdown(await pull.push({ "b.ts": filler("b", 3) }))).toContain("confirmed it: Nothing checks it.");
});

it("says in a row that a push earned no recheck, and keeps how to ask for the advice and the report", async () => {
  const pull = new PullRequest();
  await pull.push({ "a.ts": buggy("alpha") });
  expect(unfolded(await pull.review({ refresh: {} }))).toMatch(/\| still open( ·.*)? \|/);
  const pushed = await pull.push({ "b.ts": filler("b", 3) });
  expect(unfolded(pushed)).toMatch(/\| still open: not rechecked( ·.*)? \|.*ask for a recheck/s);
  expect(toReport(pushed).findings[0].reason).toMatch(/no model looked again.*ask for a recheck/);
});

it.each([
  ["", false],
  ["[budget]\nper_pr_usd = 0.0001", true],
])("offers a higher cap only if money was short: with %j, %s", async (settings, isOffered) => {
  const pull = new PullRequest({}, settings);
  pull.script = () => REJECTED;
  const review = await pull.push({ "a.ts": filler("a", 3) });
  const venue = { ...ON_ANY_HOST, toFinish: (lackedMoney) => `raise the cap: ${lackedMoney}` };
  expect(renderMarkdown(review, { venue })).toContain(`raise the cap: ${isOffered}`);
});
