import { describe, expect, it } from "vitest";
import { buggy, filler, mend, PullRequest } from "./kit/index.js";

describe("what a pass is told", () => {
  it("holds the date and the guidelines, for every kind of pass", async () => {
    const pull = new PullRequest({ "AGENTS.md": "HOUSE_RULE\n" }, 'profile = "deep"');
    const today = new Date("2031-02-03T12:00:00Z");
    const first = await pull.push({ "a.ts": buggy("alpha") }, { today });
    const second = await pull.push({ "a.ts": mend }, { today });
    const calls = [...first.calls, ...second.calls];
    expect(new Set(calls.map(({ pass }) => pass))).toEqual(new Set(["review", "cross_examine", "verify", "recheck"]));
    for (const { text } of calls) expect(text).toMatch(/Today is 2031-02-03[\s\S]*HOUSE_RULE/);
  });

  it("names the files that were skipped or reviewed earlier", async () => {
    const pull = new PullRequest();
    await pull.push({ "old.ts": filler("old", 2) });
    const { prompts } = await pull.push({ "a.ts": filler("a", 2), "yarn.lock": "v1\n" });
    expect(prompts).toContain("old.ts (new; reviewed earlier)\nyarn.lock (new; skipped)");
  });

  it("gives a dismissed finding with the person's reason, and says when to raise it again", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") });
    pull.resolve("alpha").page.thread("alpha").reason = "Only admins can call this.";
    const { prompts } = await pull.push({ "a.ts": (text) => text + filler("more", 2) });
    expect(prompts).toContain("only if this change altered what the dismissal rested on");
    expect(prompts).toContain("(blocker, dismissed) alpha\n  the reason given: Only admins can call this.");
  });

  it("bounds the list of other files, and keeps the files in the same folder", async () => {
    const locks = Array.from({ length: 300 }, (_, index) => [`part${index}/yarn.lock`, `${index}\n`]);
    const files = { ...Object.fromEntries(locks), "web/a.ts": filler("a", 2), "web/yarn.lock": "v1\n" };
    const { prompts } = await new PullRequest().push(files);
    expect(prompts).toContain("web/yarn.lock");
    expect(prompts).toMatch(/\nand 2\d\d more\n/);
  });
});
