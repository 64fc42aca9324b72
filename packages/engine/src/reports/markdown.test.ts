import { describe, expect, it } from "vitest";
import type { Finding } from "../result.js";
import { renderComment } from "./comment.js";
import { renderMarkdown } from "./markdown.js";
import { aFinding, aReview } from "./review.fixture.js";

const links = {
  lines: (path: string, start: number) => `https://host.example/blob/${path}#L${start}`,
  commit: (sha: string) => `https://host.example/commit/${sha}`,
};
const delta = { kind: "delta", reason: "since-last-review", since: "a1b2c3d4e5", head: "9f8e7d6c5b" } as const;
const many = (amount: number, overrides: Partial<Finding> = {}) =>
  Array.from({ length: amount }, (_, index) => aFinding({ message: `Défaut ${index}.`, ...overrides }));

describe("a review in Markdown", () => {
  it("opens with the verdict and what this run changed", () => {
    const findings = [
      aFinding({ status: "carried", was: "open", reason: "each attempt still draws a fresh key" }),
      aFinding({ severity: "warning", blocking: false }),
      aFinding({ severity: "note", blocking: false, was: "fixed" }),
      aFinding({ status: "fixed", was: "open" }),
      aFinding({ status: "fixed", was: "fixed" }),
    ];
    const markdown = renderMarkdown(aReview({ scope: delta, findings }));
    expect(markdown.split("\n")[0]).toBe(
      "⛔ **Blocked by 1 finding** · since `a1b2c3d`: 1 fixed, 1 new, 1 reopened, 1 still open",
    );
    expect(markdown).toContain("| still open: each attempt still draws a fresh key |");
  });

  it("does not credit the built-in checks with a commit of which this run read nothing", () => {
    const coverage = { reviewed: [], skipped: [], owed: [] };
    expect(renderMarkdown(aReview({ scope: delta, coverage, models: [] }))).not.toContain("read by");
  });

  it("links to lines and threads", () => {
    const findings = [aFinding({ thread: { url: "https://host.example/t/1" } })];
    const markdown = renderMarkdown(aReview({ findings }), { links });
    expect(markdown).toContain("[`src/refund.ts:88`](https://host.example/blob/src/refund.ts#L88)");
    expect(markdown).toContain("[thread](https://host.example/t/1)");
  });

  it.each([
    ["github", "request_changes", "resolve its thread"],
    ["github", "incomplete", "/demur waive"],
    ["local", "request_changes", "demur dismiss"],
    ["local", "incomplete", "run the review again"],
  ] as const)("tells a %s author what to do about %s", (host, verdict, advice) => {
    expect(renderMarkdown(aReview({ verdict }), { host })).toContain(advice);
  });

  it("names, unfolded, who dismissed a blocking finding", () => {
    const findings = [aFinding({ status: "dismissed", was: "dismissed", dismissedBy: "maintainer" })];
    const [unfolded] = renderMarkdown(aReview({ verdict: "approve", findings })).split("<details");
    expect(unfolded).toContain("dismissed by maintainer");
  });

  it("says at the top when no model read the change", () => {
    const markdown = renderMarkdown(aReview({ verdict: "approve", findings: [], models: [] }));
    expect(markdown.split("\n\n")[1]).toContain("No model read this change");
  });

  it("summarises thousands of files", () => {
    const files = Array.from({ length: 5000 }, (_, index) => ({ path: `f${index}.ts`, reason: "no money" }));
    const coverage = { reviewed: files.map(({ path }) => path), skipped: files, owed: files };
    const markdown = renderMarkdown(aReview({ coverage }));
    expect(markdown).toContain("and 4,990 more");
    expect(markdown.length).toBeLessThan(3000);
  });
});

describe("when room is short", () => {
  const review = aReview({
    findings: [...many(20), ...many(20, { severity: "note", blocking: false, suggestion: "a\nb" })],
    notices: ["Money ran short."],
  });

  it("never passes the limit, and leaves no fence or fold open", () => {
    for (let maxBytes = 0; maxBytes < 25_000; maxBytes += maxBytes < 600 ? 13 : 397) {
      const markdown = renderMarkdown(review, { maxBytes, links });
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
      expect(markdown.split("<details").length).toBe(markdown.split("</details>").length);
      expect((markdown.match(/^```/gm) ?? []).length % 2).toBe(0);
    }
  });

  it("gives up links before it gives up a finding", () => {
    const markdown = renderMarkdown(review, { maxBytes: 3000, links });
    expect(markdown.match(/^\| (blocker|note) /gm)).toHaveLength(40);
    expect(markdown).not.toContain("host.example");
  });

  it("drops notes before blockers and notices, and says how many", () => {
    const markdown = renderMarkdown(review, { maxBytes: 1900, links });
    const notes = markdown.match(/^\| note /gm)?.length ?? 0;
    expect(markdown.match(/^\| blocker /gm)).toHaveLength(20);
    expect(markdown).toContain("Money ran short.");
    expect(markdown).toContain(`Left out for lack of room: ${20 - notes} open findings`);
  });
});

describe("an inline comment", () => {
  const options = { exact: true, links, maxBytes: 60_000 };

  it("offers an exact suggestion in a fence longer than any inside it", () => {
    expect(renderComment(aFinding({ suggestion: "```\nx\n" }), options)).toContain("````suggestion\n```\nx\n````");
  });

  it("offers an empty suggestion as a deletion", () => {
    expect(renderComment(aFinding({ suggestion: "" }), options)).toContain("```suggestion\n```");
  });

  it("points at the real lines, with nothing to commit, when it is anchored elsewhere", () => {
    const comment = renderComment(aFinding({ suggestion: "fixed();" }), { ...options, exact: false });
    expect(comment).toContain("src/refund.ts#L88");
    expect(comment).toContain("```ts\nfixed();\n```");
    expect(comment).not.toContain("```suggestion");
  });

  it("drops a suggestion that does not fit instead of cutting it", () => {
    const comment = renderComment(aFinding({ suggestion: "x\n".repeat(50_000) }), options);
    expect(comment).toContain("pays again");
    expect(comment).not.toContain("```");
  });
});
