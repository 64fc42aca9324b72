import { describe, expect, it } from "vitest";
import { buggy, filler, mend, PullRequest, reporting } from "./kit/index.js";

const JAPANESE = 'language = "Japanese"\n';

describe("the setting language", () => {
  it("is told to every kind of pass", async () => {
    const pull = new PullRequest({}, `${JAPANESE}profile = "deep"`);
    const first = await pull.push({ "a.ts": buggy("alpha") });
    const question = { fingerprint: first.findings[0].fingerprint, comments: [{ author: "author", body: "Why?" }] };
    const runs = [first, await pull.review({ refresh: { question } }), await pull.push({ "a.ts": mend })];
    const calls = runs.flatMap((run) => run.calls);
    expect(new Set(calls.map(({ pass }) => pass))).toEqual(
      new Set(["review", "cross_examine", "verify", "answer", "recheck"]),
    );
    for (const { text } of calls) expect(text).toContain("in this language: Japanese.");
  });

  it.each(["", 'language = "english"'])("adds nothing to a prompt with the settings '%s'", async (settings) => {
    const { prompts } = await new PullRequest({}, settings).push({ "a.ts": buggy("alpha") });
    expect(prompts).not.toMatch(/english|in this language/i);
  });

  it("leaves no half of a character where a long message is cut", async () => {
    const pull = new PullRequest({}, JAPANESE);
    const halves = ["", "a"].map((lead) => ({ start_line: 3, end_line: 3, message: lead + "𠮷".repeat(2_000) }));
    pull.script = reporting(...halves);
    const { findings } = await pull.push({ "a.ts": buggy("alpha") });
    expect(findings.map(({ message }) => message.slice(-3))).toEqual(["𠮷…", "𠮷…"]);
  });

  it("can change between pushes with no full review, and no lost or second finding", async () => {
    const pull = new PullRequest();
    const [{ fingerprint }] = (await pull.push({ "a.ts": buggy("alpha") })).findings;
    pull.settings = JAPANESE;
    const unrelated = await pull.push({ "b.ts": filler("b", 2) });
    expect(unrelated).toMatchObject({ scope: { kind: "delta" }, summary: ["alpha carried a.ts:3-3"] });

    pull.script = (_call, { findings = [] }) => {
      for (const each of findings) Object.assign(each, { message: "二重に支払う", same_as: fingerprint });
    };
    expect((await pull.review({ full: true })).findings).toMatchObject([{ fingerprint, status: "carried" }]);
  });
});
