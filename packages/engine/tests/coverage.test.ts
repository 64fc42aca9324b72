import { describe, expect, it } from "vitest";
import { buggy, filler, PullRequest, REJECTED } from "./kit/index.js";

describe("code that nobody read", () => {
  it("is read when it is renamed out of an ignored folder", async () => {
    const pull = new PullRequest({ "vendor/a.ts": buggy("alpha") }, '[ignore]\npaths = ["vendor/"]');
    expect((await pull.push({ "vendor/a.ts": null, "a.ts": buggy("alpha") })).summary).toEqual(["alpha new a.ts:3-3"]);
  });

  it("is read when a later push renames it from a skipped name", async () => {
    const pull = new PullRequest();
    expect((await pull.push({ "a.min.js": buggy("alpha") })).verdict).toBe("approve");
    expect((await pull.push({ "a.min.js": null, "a.js": buggy("alpha") })).verdict).toBe("request_changes");
  });

  it("is read when a binary is replaced by text", async () => {
    const pull = new PullRequest();
    const { coverage } = await pull.push({ tool: { binary: "1" } });
    expect(coverage.skipped).toEqual([{ path: "tool", reason: "binary" }]);
    expect((await pull.push({ tool: buggy("alpha") })).summary).toEqual(["alpha new tool:3-3"]);
  });

  it("is read once the base stops calling it generated", async () => {
    const pull = new PullRequest({ ".gitattributes": "a.ts linguist-generated\n" });
    expect((await pull.push({ "a.ts": buggy("alpha") })).coverage.skipped).toEqual([
      { path: "a.ts", reason: "generated" },
    ]);
    pull.commitOnBase({ ".gitattributes": null });
    expect((await pull.review()).verdict).toBe("request_changes");
  });

  it("is owed when any one part of its file failed, until it is read or waived", async () => {
    const pull = new PullRequest();
    pull.script = ({ text }) => text.includes("const a2500 ") && REJECTED;
    expect((await pull.push({ "a.ts": filler("a", 4_000) })).coverage.owed).toEqual([
      { path: "a.ts", reason: "Rejected." },
    ]);
    expect((await pull.review()).verdict).toBe("incomplete");
    expect(await pull.review({ waivedBy: "maintainer" })).toMatchObject({ verdict: "approve", calls: [] });
  });
});

describe("a finding's place", () => {
  const source = `${filler("a", 20)}pay(1);\n${filler("b", 20)}pay(1);\n`;
  it.each([
    ["a wrong number", { start_line: 3, end_line: 4, quote: "const b0 = 0;" }, "src/a.ts:22-23"],
    ["the nearer of two equal lines", { start_line: 39, quote: "pay(1);" }, "src/a.ts:42-42"],
    ["a quote with its gutter", { start_line: 1, quote: "22 + const b0 = 0;" }, "src/a.ts:22-22"],
    ["a prefixed path", { path: "b/src/a.ts", start_line: 5 }, "src/a.ts:5-5"],
    ["a shortened path", { path: "A.ts", start_line: 5 }, "src/a.ts:5-5"],
    ["an invented path", { path: "../../etc/x", quote: "const b0 = 0;" }, "src/a.ts:22-22"],
    ["a line past the end", { start_line: 900, quote: "nothing like it" }, "src/a.ts:1-1"],
    ["a file outside the change", { path: "README.md", start_line: 1 }, "README.md:1-1"],
  ])("survives %s", async (_what, fields, place) => {
    const pull = new PullRequest();
    pull.script = (_call, answer) =>
      answer.findings?.push({ path: "src/a.ts", severity: "note", message: "M", ...fields });
    expect((await pull.push({ "src/a.ts": source })).summary).toEqual([`M new ${place}`]);
  });

  it("keeps a suggestion only where the quote confirms the lines", async () => {
    const pull = new PullRequest();
    const at = { path: "a.ts", severity: "note", start_line: 1, suggestion: "better();" };
    pull.script = (_call, answer) =>
      answer.findings.push({ ...at, message: "A", quote: "a();" }, { ...at, message: "B", quote: "z" });
    expect((await pull.push({ "a.ts": "a();\n" })).findings.map(({ suggestion }) => suggestion)).toEqual([
      "better();",
      undefined,
    ]);
  });

  it("does not get an unchanged file shown to verify while retrieval is off", async () => {
    const pull = new PullRequest({ "plans.txt": "PRIVATE_PLANS\n" });
    pull.script = (_call, answer) =>
      answer.findings?.push({ path: "plans.txt", start_line: 1, severity: "blocker", message: "M" });
    const { calls, prompts } = await pull.push({ "a.ts": "a();\n" });
    expect(calls.map(({ pass }) => pass)).toEqual(["review", "verify"]);
    expect(prompts).not.toContain("PRIVATE_PLANS");
  });

  it("drops the least severe past 100 in a reply, and says so", async () => {
    const pull = new PullRequest();
    const notes = Array.from({ length: 105 }, (_, i) => ({ path: "a.ts", severity: "note", message: `N${i}` }));
    pull.script = (_call, answer) => answer.findings?.unshift(...notes);
    const { findings, verdict, said } = await pull.push({ "a.ts": buggy("alpha") });
    expect([findings.length, verdict]).toEqual([100, "request_changes"]);
    expect(said.join()).toContain("6 findings");
  });
});

describe("a prompt", () => {
  it("shows the whole of a modest function, and only the guidelines of its files", async () => {
    const body = `function total() {\n  FIRST_LINE();\n${filler("x", 30)}}\n${filler("OTHER", 10)}`;
    const settings =
      '[[paths]]\nmatch = ["src/"]\ninstructions = "PATH_RULE"\n[[paths]]\nmatch = ["db/"]\ninstructions = "DB_RULE"';
    const pull = new PullRequest(
      { "src/a.ts": body, "src/AGENTS.md": "SRC_RULE", "db/AGENTS.md": "DB_RULE", "REVIEW.md": "long ".repeat(9_000) },
      settings,
    );
    const { prompts, said } = await pull.push({ "src/a.ts": body.replace("x20 = 20", "x20 = 0") });
    for (const shown of ["FIRST_LINE", "SRC_RULE", "PATH_RULE"]) expect(prompts).toContain(shown);
    expect(prompts).not.toMatch(/DB_RULE|OTHER/);
    expect(said.join()).toContain("REVIEW.md was cut");
  });

  it("masks credentials on removed lines and in the description, and our own keys", async () => {
    const [removed, described] = ["a", "b"].map((last) =>
      ["ghp", `k3Vq8ZtR1mXw5NbY7cJd2HsL9fPg4TeU6oA${last}`].join("_"),
    );
    const pull = new PullRequest({ "a.ts": `const token = "${removed}";\n` });
    const { prompts } = await pull.push(
      { "a.ts": "use('our-own-provider-key');\n" },
      { description: described, secrets: ["our-own-provider-key"] },
    );
    expect(prompts).not.toMatch(/ghp_|our-own/);
  });

  it("masks a key that stands in a path or in the name of a definition", async () => {
    const key = "our_own_provider_key";
    const long = `function ${key}() {\n${filler("x", 300)}}\n`;
    const caller = `function ${key}() {\n${filler("y", 30)}  target();\n}\n`;
    const pull = new PullRequest({ "a.ts": long, "b.ts": caller }, 'profile = "deep"\n[retrieval]\nenabled = true');
    pull.script = (_call, answer) => Object.assign(answer, { context_requests: ["callers:target"] });
    const files = { "a.ts": long.replace("x200 = 200", "x200 = 0"), [`${key}.ts`]: "function target() {}\n" };
    const { prompts } = await pull.push(files, { secrets: [key] });
    for (const masked of ["@@ in [masked]", "## [masked].ts", "(in [masked])"]) expect(prompts).toContain(masked);
    expect(prompts).not.toContain(key);
  });

  it("fits a small context window", async () => {
    const pull = new PullRequest();
    pull.contextWindow = 8_192;
    const { calls, verdict } = await pull.push({ "a.ts": filler("a", 1_500) + buggy("alpha") });
    expect(verdict).toBe("request_changes");
    for (const { text, maxTokens } of calls) expect(text.length / 3 + maxTokens).toBeLessThanOrEqual(8_192);
  });
});
