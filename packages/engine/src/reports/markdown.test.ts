import { describe, expect, it } from "vitest";
import type { Finding } from "../result.js";
import { dismissalAdvice, renderAnswer } from "./answer.js";
import { renderComment } from "./comment.js";
import { renderMarkdown } from "./markdown.js";
import { aFinding, aReview } from "./review.fixture.js";
import { ON_ANY_HOST } from "./venue.js";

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

  it("does not blame the code for a dismissal that was taken back", () => {
    const findings = [aFinding({ status: "carried", was: "dismissed", reason: "its lines have not changed" })];
    expect(renderMarkdown(aReview({ findings }))).toContain("| reopened: it no longer counts as dismissed |");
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
    [{ links }, "request_changes", "say why in its thread, resolve that"],
    [{}, "request_changes", "demur dismiss"],
    [{}, "incomplete", "run the review again"],
  ] as const)("tells an author what to do, with %j, about %s", (options, verdict, advice) => {
    expect(renderMarkdown(aReview({ verdict }), options)).toContain(advice);
  });

  it.each([
    [false, "ring the bell."],
    [true, "knock twice."],
  ])("takes its advice from the venue, for a fork (%s) too", (fork, advice) => {
    const venue = { ...ON_ANY_HOST, toUnblock: "ring the bell.", onFork: { toUnblock: "knock twice." } };
    expect(renderMarkdown(aReview({ fork }), { venue })).toContain(`**To unblock:** ${advice}`);
  });

  it("says in plain words why damaged state made a review a full one", () => {
    const scope = { ...delta, kind: "full", reason: "state-unusable", since: null } as const;
    expect(renderMarkdown(aReview({ scope }))).toContain(
      "full review, as the last one was edited or could not be read",
    );
  });

  it("names, unfolded, who dismissed a blocking finding", () => {
    const findings = [aFinding({ status: "dismissed", was: "dismissed", dismissedBy: "maintainer" })];
    const [unfolded] = renderMarkdown(aReview({ verdict: "approve", findings })).split("<details");
    expect(unfolded).toContain("dismissed by maintainer");
  });

  it("shows where a fix is", () => {
    const fix = { fixedIn: "a1b2c3d4e5", fixedBy: { path: "src/guard.ts", line: 4 }, reason: "the caller checks" };
    const findings = [aFinding({ status: "fixed", was: "open", ...fix })];
    expect(renderMarkdown(aReview({ findings }))).toContain(
      "fixed in `a1b2c3d`, at `src/guard.ts:4`: the caller checks",
    );
  });

  it("gives the cause of an owed file once", () => {
    const coverage = { reviewed: [], skipped: [], owed: [{ path: "a.ts", reason: "It timed out." }] };
    const notices = [{ kind: "files-owed", text: "The review of a.ts failed: It timed out." }];
    expect(renderMarkdown(aReview({ coverage, notices })).match(/timed out/g)).toHaveLength(1);
  });

  it("does not advise a re-run of what was skipped on purpose", () => {
    expect(renderMarkdown(aReview({ verdict: "incomplete", excused: "skipped" }), { links })).not.toContain("re-run");
  });

  it("says at the top when no model read the change", () => {
    const markdown = renderMarkdown(aReview({ verdict: "approve", findings: [], models: [] }));
    expect(markdown.split("\n\n")[1]).toContain("No model read this change");
  });

  it.each([
    [{ head: delta.head }, "summary"],
    [{ head: delta.since }, "summary, as of `a1b2c3d`"],
    [{ head: delta.head, partial: true }, "summary of part of it"],
  ])("says, unfolded, what the change does, and how far %j covers it", (fields, source) => {
    const markdown = renderMarkdown(aReview({ scope: delta, summary: { ...fields, parts: ["Retries refunds."] } }));
    expect(markdown.split("<details")[0]).toContain(`${source}\n\nRetries refunds.`);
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
    notices: [{ kind: "host", text: "Money ran short." }],
  });

  it("never passes the limit, and leaves no fence or fold open", () => {
    for (let maxBytes = 0; maxBytes < 25_000; maxBytes += maxBytes < 600 ? 13 : 397) {
      const markdown = renderMarkdown(review, { maxBytes, links });
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
      expect(markdown.split("<details").length).toBe(markdown.split("</details>").length);
      expect((markdown.match(/^```/gm) ?? []).length % 2).toBe(0);
    }
  });

  it("gives up the summary before anything about a finding", () => {
    const maxBytes = Buffer.byteLength(renderMarkdown(review)) + 300;
    const marker = { ...review.marker, summary: { head: delta.head, parts: ["Retries refunds. ".repeat(23)] } };
    expect(renderMarkdown({ ...review, marker }, { maxBytes })).toContain(renderMarkdown(review));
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

  it.each([
    [90, "```suggestion:3\n"],
    [189, "```ts\n"],
  ])("offers a suggestion for lines 88 to %d in the venue's fence, if it has one: %j", (end, fence) => {
    const venue = { ...ON_ANY_HOST, suggestionFence: (lines) => (lines < 100 ? `suggestion:${lines}` : undefined) };
    expect(renderComment(aFinding({ end, suggestion: "x" }), { ...options, venue })).toContain(fence);
  });

  it("opens with the fixing commit once it is fixed, and neither blocks nor suggests", () => {
    const comment = renderComment(aFinding({ status: "fixed", fixedIn: "a1b2c3d4e5", suggestion: "x" }), options);
    expect(comment).toMatch(/^\W*Fixed in \[`a1b2c3d`\].*A retry refunds twice/s);
    expect(comment).not.toMatch(/blocks|```/);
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

describe("an answer in a thread", () => {
  it("keeps paragraphs, list items and code", () => {
    expect(renderAnswer("It can.\nTwice.\n\n- one\n* two\n```ts\nrun(a);\n```\nSo `run` it.")).toBe(
      "It can. Twice.\n\n- one\n\n- two\n\n```\nrun(a);\n```\n\nSo `run` it.",
    );
  });

  it("promises no rule against a built-in check", () => {
    expect(dismissalAdvice("anyone", "credential")).not.toContain("REVIEW.md");
  });

  it("commands, mentions, hides and offers nothing", () => {
    const answer = renderAnswer("/merge\n\n@grace !12 <!-- demur:fixed -->\n```suggestion\n<!-- demur:answer 1 -->");
    expect(answer).not.toMatch(/^\/merge|@grace|!12|<!-- demur:|```suggestion/m);
    expect(answer.match(/^```/gm)).toHaveLength(2);
  });
});
