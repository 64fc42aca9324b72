import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { describe, expect, it } from "vitest";
import { renderComment } from "./comment.js";
import { renderMarkdown } from "./markdown.js";
import { codeSpan, prose } from "./markdown-text.js";
import { plainText } from "./plain-text.js";
import { aFinding, aReview } from "./review.fixture.js";
import { renderText } from "./text.js";

interface Node {
  type: string;
  value?: string;
  url?: string;
  lang?: string | null;
  children?: Node[];
}

const parse = (markdown: string): Node =>
  fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
const nodesOf = (node: Node): Node[] => [node, ...(node.children ?? []).flatMap(nodesOf)];
const ofType = (markdown: string, type: string) => nodesOf(parse(markdown)).filter((node) => node.type === type);
const shown = (markdown: string) =>
  nodesOf(parse(markdown))
    .map(({ type, value }) => (type === "html" ? "" : (value ?? "")))
    .join("")
    .replaceAll("\u200b", "");

const FRAGMENTS = [
  ..."`|\\*_~[]()<>!#@&:$-+=. \n\r\tax1",
  ...[
    "``",
    "```",
    "~~~",
    "    ",
    "1.",
    "---",
    "<!--",
    "-->",
    "<!-- demur:state:v1 AAAA -->",
    "</details>",
    "<img src=x>",
  ],
  ...["![x](//a.example/x.png)", "[x]: /y", "[x]", "[^1]", "https://a.example/b", "www.a.example", "me@a.example"],
  ...[
    "[[http:a.png]]",
    "@maintainer",
    "#12",
    "GH-12",
    "&#64;",
    "&lt;",
    "::error::",
    "##[warning]",
    "##vso[task]",
    "```suggestion",
  ],
  ...["\u001b[2J", "\u009b", "\u202e", "\u2066", "\u200b", "\u0085", "\u2028", "\ud800", "é", "👩‍💻"],
];
const hostile = fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength: 10 }).map((parts) => parts.join(""));
const runs = { seed: 1, numRuns: 300 };

const links = { lines: (path: string) => `https://host.example/${path}`, commit: () => "https://host.example/c" };
const findingOf = (a: string, b: string) =>
  aFinding({ status: "carried", path: a, message: b, harm: a, reason: b, code: a.split("\n"), suggestion: b });
const reviewOf = (a: string, b: string) =>
  aReview({
    findings: [findingOf(a, b), findingOf(b, a), { ...findingOf(a, b), status: "dismissed", dismissedBy: a }],
    coverage: { reviewed: [a, b], skipped: [{ path: a, reason: b }], owed: [{ path: b, reason: a }] },
    notices: [a, b].map((text) => ({ kind: "host", text, routine: text === b })),
    summary: { head: "a1b2c3d", parts: a < b ? [a] : [a, b] },
    models: [a],
  });

function expectHarmlessInLog(text: string) {
  expect(text).not.toMatch(/^\s*::|##(vso)?\[/m);
  expect(text.replace(/[\n\t\u200d]/g, "")).not.toMatch(/[\p{Cc}\p{Cf}\p{Cs}\u2028]/u);
}

function expectInert(markdown: string) {
  expectHarmlessInLog(markdown);
  expect(markdown).not.toMatch(/<!--\s*demur:/);
  const nodes = nodesOf(parse(`${markdown}\n\n<!-- end -->`));
  expect(nodes.pop()).toMatchObject({ type: "html", value: "<!-- end -->" });
  for (const { type, value = "", url } of nodes) {
    expect(type).not.toMatch(/image|Reference|[dD]efinition|heading|delete|thematicBreak|blockquote/);
    if (type === "link") expect(url).toMatch(/^https:\/\/host\.example\//);
    if (type === "text") expect(value).not.toMatch(/@\w|#\d|GH-\d|:\/\/|www\.|\[\[/);
    if (type === "html") expect(value.replace(/<\/?(details|summary|sub|code)>/g, "")).not.toContain("<");
  }
}

describe("hostile text", () => {
  it("stays text in a review", () => {
    fc.assert(
      fc.property(hostile, hostile, (a, b) => {
        const markdown = renderMarkdown(reviewOf(a, b), { links });
        expectInert(markdown);
        expect(ofType(markdown, "tableRow").map((row) => row.children?.length)).toEqual([4, 4, 4]);
      }),
      { ...runs, numRuns: 80 },
    );
  });

  it("stays text in a comment, where a suggestion is faithful or not committable", () => {
    fc.assert(
      fc.property(hostile, hostile, fc.boolean(), (a, b, exact) => {
        const comment = renderComment(findingOf(a, b), { exact, links, maxBytes: 60_000 });
        expectInert(comment);
        const suggested = ofType(comment, "code").filter(({ lang }) => lang === "suggestion");
        const faithful = b.replaceAll("\r\n", "\n").replace(/\n$/, "");
        for (const { value } of suggested) expect([exact, value]).toEqual([true, faithful]);
      }),
      runs,
    );
  });

  it("stays text on a terminal of any width", () => {
    fc.assert(
      fc.property(hostile, hostile, fc.integer({ min: 1, max: 100 }), (a, b, width) =>
        expectHarmlessInLog(renderText(reviewOf(a, b), { color: false, width })),
      ),
      runs,
    );
  });

  it("is shown in full, as one paragraph", () => {
    fc.assert(
      fc.property(hostile, (text) => {
        fc.pre(!text.includes("`") && plainText(text) !== "");
        const markdown = prose(text, { length: 1000 });
        expect(parse(markdown).children?.map(({ type }) => type)).toEqual(["paragraph"]);
        expect(shown(markdown)).toBe(plainText(text));
      }),
      { ...runs, numRuns: 500 },
    );
  });
});

describe("ordinary text", () => {
  it.each([
    "verify_token() ignores items[0] when a < b && c > d",
    "It costs $0.04 of $5.00 (3 * 4), doesn't it?",
    "Use `Map<string, T[]>` or `a || b`, not ``a`b``",
    "Die Größe 👩‍💻 ändert sich in C:\\temp",
  ])("is left as written: %s", (text) => {
    expect(prose(text, { length: 1000 })).toBe(text);
    expect(plainText(text)).toBe(text);
  });

  it("keeps a code span whole inside a table", () => {
    const markdown = renderMarkdown(aReview({ findings: [aFinding({ message: "`a || b` hides 0", harm: "" })] }));
    expect(ofType(markdown, "inlineCode").map(({ value }) => value)).toContain("a || b");
  });

  it.each(["__init__.py", "a`b.ts", " lead.ts", "<!--.md", "app/[id]/@modal/x.tsx"])("names the path %j", (path) => {
    expect(shown(codeSpan(path))).toBe(path);
  });
});
