import type { Patch } from "@demur/scope";
import { describe, expect, it } from "vitest";
import { armoured, githubToken, noise } from "../secrets/samples.fixture.js";
import { runChecks } from "./run-checks.js";

/** Checks a file whose lines each begin with a diff's sign. */
function checkDiff(path: string, lines: string[], more: Partial<Patch> = {}) {
  const hunks = [{ oldStart: 1, newStart: 1, lines }];
  const patch: Patch = { path, after: { id: "1", kind: "file" }, binary: false, hunks, ...more };
  const kept = lines.filter((line) => !line.startsWith("-"));
  return runChecks({ patch, text: kept.map((line) => `${line.slice(1)}\n`).join("") });
}

function checkNew(path: string, text: string) {
  const lines = text.split("\n").map((line) => `+${line}`);
  return checkDiff(path, lines);
}

async function places(path: string, text: string) {
  return (await checkNew(path, text)).map(({ start, end }) => `${start}-${end}`);
}

describe("conflict markers", () => {
  const conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main";

  it("blocks once for a whole conflict", async () => {
    expect(await checkNew("a.ts", `x\n${conflict}\ny`)).toMatchObject([
      { check: "conflict-marker", severity: "blocker", path: "a.ts", start: 2, end: 6 },
    ]);
  });

  it.each([
    ["two conflicts", "a.ts", `${conflict}\n${conflict}`, ["1-5", "6-10"]],
    ["diff3 style", "a.ts", "<<<<<<< ours\na\n||||||| base\no\n=======\nb\n>>>>>>> theirs", ["1-7"]],
    ["CRLF and a byte order mark", "a.cs", `\uFEFF${conflict.replaceAll("\n", "\r\n")}\r`, ["1-5"]],
    ["markers with no labels", "a.ts", "<<<<<<<\na\n=======\nb\n>>>>>>>", ["1-5"]],
    ["one whose opening was removed", "a.ts", "a\n=======\nb\n>>>>>>> 1a2b3c4 (Add refunds)", ["2-4"]],
    ["one whose closing was removed", "a.rst", "<<<<<<< HEAD\na\n=======\nb\n\nLicense\n=======", ["1-3"]],
    ["a lone marker", "a.ts", "a\n>>>>>>> Stashed changes", ["2-2"]],
    ["a divider left between statements", "a.ts", "a();\n=======\nb();", ["2-2"]],
    ["one in a document", "README.md", `Install\n=======\n\n\`\`\`\nx\n\`\`\`\n${conflict}`, ["7-11"]],
    ["one with headings inside", "a.rst", "<<<<<<< HEAD\nInstall\n=======\n=======\nb\n>>>>>>> main", ["1-6"]],
    ["one that starts in a fence and ends outside", "a.md", `\`\`\`\n${conflict.replace("\na", "\n```")}`, ["2-6"]],
  ])("finds %s", async (_what, path, text, expected) => {
    expect(await places(path, text)).toEqual(expected);
  });

  it.each([
    ["an underline", "README.md", "License\n=======\n"],
    ["an underline in a docstring", "a.py", '"""\nReturns\n=======\n"""'],
    ["a fenced example", "docs/git.md", `Git writes:\n\n\`\`\`text\n${conflict}\n\`\`\``],
    ["an example in AsciiDoc", "git.adoc", `----\n${conflict}\n----`],
    ["an indented example", "git.rst", conflict.replace(/^/gm, "    ")],
    ["markers in a string", "a.ts", `const text = ${JSON.stringify(conflict)};`],
    ["a banner", "a.txt", ">>>>>>> Results <<<<<<<"],
    ["a deep quotation", "mail.txt", ">>>>>>> I think so too"],
    ["a search-and-replace prompt", "a.py", "<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE"],
  ])("passes %s", async (_what, path, text) => {
    expect(await places(path, text)).toEqual([]);
  });

  it("passes markers that were there before, or are removed", async () => {
    expect(await checkDiff("a.ts", [" <<<<<<< HEAD", "+a", " =======", " b", " >>>>>>> main"])).toEqual([]);
    expect(await checkDiff("a.ts", ["-<<<<<<< HEAD", "+a", "-=======", "-b", "->>>>>>> main"])).toEqual([]);
  });
});

describe("credentials", () => {
  const key = armoured("PRIVATE KEY", [noise(64, "a"), noise(64, "b")]);

  it("blocks for each one, with the same message and without the secret", async () => {
    const matches = await checkNew("a.ts", `x\n${githubToken("a")} ${githubToken("b")}\n${githubToken("a")}`);
    expect(matches.map(({ start, severity }) => `${severity} ${start}`)).toEqual([
      "blocker 2",
      "blocker 2",
      "blocker 3",
    ]);
    expect(new Set(matches.map(({ message }) => message)).size).toBe(1);
    expect(JSON.stringify(matches)).not.toContain("ghp_");
  });

  it("looks only at added lines", async () => {
    const lines = [` ${githubToken("a")}`, `-${githubToken("b")}`, "+x", `+${githubToken("c")}`];
    expect(await checkDiff("a.ts", lines)).toMatchObject([{ start: 3, end: 3 }]);
  });

  it("cites the whole of a private key whose body was replaced", async () => {
    const lines = key.split("\n").map((line) => (line.startsWith("-") ? ` ${line}` : `+${line}`));
    expect(await checkDiff("deploy.pem", [" # deploy", ...lines])).toMatchObject([{ start: 2, end: 5 }]);
  });

  it("lets tests have keys of their own making, but not issued ones", async () => {
    expect(await places("tests/certs/server.key", key)).toEqual([]);
    expect(await places("tests/api.ts", githubToken())).toEqual(["1-1"]);
    const account = JSON.stringify({ private_key: key, client_email: "ci@shop.iam.gserviceaccount.com" });
    expect(await places("tests/account.json", account)).toEqual(["1-1"]);
  });
});

describe("bidirectional controls", () => {
  it("warns once for each line that has any", async () => {
    expect(await checkNew("a.ts", "a\n/* \u202E } \u2066 */\n\u2067")).toMatchObject([
      { check: "bidi", severity: "warning", start: 2, message: expect.stringContaining("U+202E") },
      { check: "bidi", start: 3 },
    ]);
  });

  it("passes right-to-left text and its marks", async () => {
    expect(await places("a.ts", 'const greeting = "שלום\u200F مرحبا\u061C\u200E";')).toEqual([]);
  });

  it.each(["locales/ar.json", "posts.csv"])("passes isolates in %s, but not overrides", async (path) => {
    expect(await places(path, '"\u2068{name}\u2069"\n"\u202E"')).toEqual(["2-2"]);
  });
});

describe("the settings file", () => {
  it("blocks at the line of each problem", async () => {
    expect(await checkNew(".demur.toml", '[retrieval]\nmax_round = 2\nenabled = "yes"')).toMatchObject([
      { check: "settings", severity: "blocker", start: 2, message: expect.stringContaining("max_rounds") },
      { check: "settings", start: 3 },
    ]);
  });

  it("blocks when only a removal made it invalid", async () => {
    expect(await checkDiff(".demur.toml", ["-[limits]", " comments = 3"])).toMatchObject([{ start: 1 }]);
  });

  it("cites a line that exists when the file ends too early", async () => {
    expect(await places(".demur.toml", "[ignore]\npaths = [")).toEqual(["2-2"]);
  });

  it("passes a valid file, a deleted one, and one that is not at the root", async () => {
    expect(await places(".demur.toml", 'profile = "deep"')).toEqual([]);
    expect(await checkDiff(".demur.toml", ["-nonsense"], { after: undefined })).toEqual([]);
    expect(await places("docs/.demur.toml", "nonsense")).toEqual([]);
  });
});
