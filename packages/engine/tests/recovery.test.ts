import { describe, expect, it } from "vitest";
import { blind, buggy, DAMAGE, filler, mend, PullRequest } from "./kit/index.js";

describe("a marker", () => {
  it("records what was reviewed and spent, for a clean review too", async () => {
    const pull = new PullRequest();
    const subject = { repository: "acme/shop", pull: 7 };
    const first = await pull.push({ "a.ts": "a();\n" }, { subject });
    const { head, base } = pull;
    expect(first.marker).toMatchObject({
      subject,
      head,
      base,
      mergeBase: base,
      baseRef: "main",
      owed: [],
      findings: [],
    });
    const { marker, spend } = await pull.push({ "b.ts": buggy("alpha") }, { subject });
    expect(marker.spend.passes.map(({ name }) => name)).toEqual(["review", "verify"]);
    expect(marker.spend.totalUsd).toBeCloseTo(first.spend.runUsd + spend.runUsd, 9);
    expect(marker.findings).toMatchObject([
      { state: "open", severity: "blocker", path: "b.ts", start: 3, message: "alpha" },
    ]);
  });

  it("that has to be pruned gives up notes, and no blocker", async () => {
    const pull = new PullRequest();
    pull.page.markerBytes = 1_200;
    const notes = Array.from({ length: 60 }, (_, i) => buggy(`note${i}`, "note")).join("");
    await pull.push({ "a.ts": notes + buggy("alpha") });
    pull.page.threads = [];
    pull.script = blind;
    const { scope, summary } = await pull.review();
    expect([scope.kind, summary[0]]).toEqual(["delta", "alpha carried a.ts:243-243"]);
    expect(summary.length).toBeLessThan(61);
  });
});

describe("after damage, under a model that sees nothing", () => {
  async function twoReviews() {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") });
    const { spend } = await pull.push({ "b.ts": buggy("beta") });
    pull.script = blind;
    return Object.assign(pull, { spent: spend.totalUsd });
  }

  it.each(Object.keys(DAMAGE))("a marker that is %s costs no finding and no spend", async (how) => {
    const pull = await twoReviews();
    const { summary, spend } = await pull.damage(how).push({ "b.ts": (text) => filler("top", 2) + text });
    expect(summary).toEqual(["alpha carried a.ts:3-3", "beta carried b.ts:5-5"]);
    expect(spend.totalUsd).toBeCloseTo(pull.spent + spend.runUsd, 9);
  });

  it("the last good marker stands in for deleted threads", async () => {
    const pull = await twoReviews();
    pull.page.threads.shift();
    expect((await pull.damage().review()).findings).toHaveLength(2);
  });

  it("the tags stand in for every marker, and a dismissal holds", async () => {
    const pull = (await twoReviews()).resolve("beta");
    pull.page.reviews = [];
    expect((await pull.review()).summary).toEqual(["alpha carried a.ts:3-3", "beta dismissed b.ts:3-3"]);
  });

  it("an edited marker cannot call a finding fixed", async () => {
    const pull = await twoReviews();
    await pull.push({ "a.ts": mend });
    pull.damage("edited by someone else").revert();
    expect((await pull.review()).summary[0]).toBe("alpha carried a.ts:3-3");
  });
});
