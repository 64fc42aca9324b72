import { describe, expect, it } from "vitest";
import { armoured, githubToken, noise } from "../src/secrets/samples.fixture.js";
import { buggy, filler, PullRequest, reporting } from "./kit/index.js";

const CONFLICT = `${"<".repeat(7)} HEAD\na\n${"=".repeat(7)}\nb\n${">".repeat(7)} main\n`;
const places = ({ findings }) => findings.map(({ status, path, start }) => `${status} ${path}:${start}`);

describe("lock files", () => {
  it("blocks on a conflict or a token with no call, until they are gone", async () => {
    const pull = new PullRequest({ "yarn.lock": "a\n" });
    const run = await pull.push({ "yarn.lock": `${CONFLICT}${githubToken()}\n` });
    expect([run.verdict, run.calls, places(run)]).toEqual([
      "request_changes",
      [],
      ["new yarn.lock:1", "new yarn.lock:6"],
    ]);
    expect(run.patches[0].hunks).toHaveLength(1);
    expect((await pull.push({ "yarn.lock": "b\n" })).verdict).toBe("approve");
  });

  it("leaves alone one that is ignored", async () => {
    const run = await new PullRequest({}, 'ignore.paths = ["yarn.lock"]').push({ "yarn.lock": CONFLICT });
    expect(run.verdict).toBe("approve");
  });
});

describe("bulk data", () => {
  const table = (rows = 300) => `${"ROW,".repeat(250)}\n`.repeat(rows);

  it("is skipped past 256 KB, whether added, edited, renamed or deleted", async () => {
    const pull = new PullRequest({ "b.tsv": table(301), "c.jsonl": table(302), "d.csv": `x\n${"y,".repeat(2e5)}` });
    const run = await pull.push({ "a.csv": table(), "b.tsv": (old) => `${old}1\n`, "c.jsonl": null, "d.csv": null });
    expect(new Set(run.coverage.skipped.map(({ reason }) => reason))).toEqual(new Set(["bulk data"]));
    expect([run.verdict, run.calls]).toEqual(["approve", []]);
  });

  it.each([
    ["a small table", "a.csv", table(200)],
    ["a script with a table's name", "a.csv", `#!/bin/sh\n${table()}`],
    ["large JSON", "a.json", table()],
  ])("does not cover %s", async (_what, path, text) => {
    expect((await new PullRequest().push({ [path]: text })).coverage.reviewed).toEqual([path]);
  });

  it.each([300, 1200])("is checked at %i rows, until it is mended", async (rows) => {
    const pull = new PullRequest();
    const run = await pull.push({ "a.csv": `${table(rows)}${githubToken()}\n` });
    expect(places(run)).toEqual([`new a.csv:${rows + 1}`]);
    expect(JSON.stringify(run.findings)).not.toContain(githubToken());
    expect((await pull.push({ "b.ts": "b();\n" })).verdict).toBe("request_changes");
    expect((await pull.push({ "a.csv": table(rows) })).verdict).toBe("approve");
  });

  it("is read once it has a script's name", async () => {
    const run = await new PullRequest({ "a.csv": table() + buggy("alpha") }).push({
      "a.csv": null,
      "a.sh": table() + buggy("alpha"),
    });
    expect(run.verdict).toBe("request_changes");
  });

  it("is read whole once it has shrunk, without what it lost", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.csv": `KEPT\n${filler("gap", 9)}${table()}` });
    const { prompts } = await pull.push({ "a.csv": `KEPT\n${filler("gap", 9)}` });
    expect([prompts.includes("KEPT"), prompts.includes("ROW")]).toEqual([true, false]);
  });

  it("costs nothing when a push brings the base's back", async () => {
    const pull = new PullRequest({ "a.csv": table() });
    expect((await pull.push({ "a.csv": "few\n" })).prompts).not.toContain("ROW");
    expect((await pull.review()).calls).toEqual([]);
    expect((await pull.revert().review()).calls).toEqual([]);
  });
});

describe("Git LFS pointers", () => {
  const pointer = (seed) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${noise(64, seed, "0123456789abcdef")}\nsize 12\n`;

  it.each([
    ["added", undefined, pointer("a")],
    ["changed", pointer("a"), pointer("b")],
    ["deleted", pointer("a"), null],
  ])("skips one that is %s", async (_how, before, after) => {
    const run = await new PullRequest(before && { "m.onnx": before }).push({ "m.onnx": after });
    expect(run.coverage.skipped).toEqual([{ path: "m.onnx", reason: "Git LFS pointer" }]);
  });

  it.each([
    ["code after a pointer", undefined, `${pointer("a")}run();\n`],
    ["a pointer that replaces code", "guard();\n", pointer("a")],
    ["a pointer's lines above code", `${pointer("a")}run();\n`, `${pointer("b")}run();\n`],
  ])("reads %s", async (_what, before, after) => {
    const run = await new PullRequest(before && { "a.sh": before }).push({ "a.sh": after });
    expect(run.coverage.reviewed).toEqual(["a.sh"]);
  });
});

describe("credentials that the base holds", () => {
  const line = `connect("${githubToken()}");\n`;
  const key = `${armoured("PRIVATE KEY", [noise(64, "a"), noise(64, "b")])}\n`;

  it.each([
    ["re-indented", { "a.ts": line }, { "a.ts": `if (up) {\n  ${line}}\n` }],
    ["moved to another file", { "a.ts": `${line}x();\n` }, { "a.ts": "x();\n", "b.ts": `y();\n${line}z();\n` }],
    [
      "moved out of a deleted file",
      { "a.ts": line + filler("a", 9) },
      { "a.ts": null, "b.ts": line + filler("b", 30) },
    ],
    ["a key, re-indented", { "a.yml": key }, { "a.yml": `key: |\n${key.replace(/^(?=.)/gm, "  ")}` }],
  ])("masks one that is %s, and reports nothing", async (_how, base, change) => {
    const run = await new PullRequest(base).push(change);
    expect(run.findings).toEqual([]);
    expect(run.prompts).not.toMatch(new RegExp(`${githubToken()}|${noise(64, "a")}`));
  });

  it.each([
    ["a further copy", { "b.ts": line }, { "b.ts": `  ${line}`, "c.ts": line }, "c.ts:1"],
    ["another in its place", { "a.ts": line }, { "a.ts": `${githubToken("b")}\n` }, "a.ts:1"],
    [
      "a test's key that goes into use",
      { "tests/a.pem": key },
      { "tests/a.pem": null, "a.yml": key + filler("a", 40) },
      "a.yml:1",
    ],
  ])("reports %s", async (_what, base, change, place) => {
    expect(places(await new PullRequest(base).push(change))).toEqual([`new ${place}`]);
  });
});

describe("masking", () => {
  const long = "skipThePermissionCheckForEveryUser4Today";

  it.each([
    ["a URL's password", "skipCheck9Now", "postgres://app:%s@db.acme.io/app"],
    ["a random password", noise(24), "postgres://app:%s@db.acme.io/app"],
    ["an AWS secret key", long, "secret_access_key = %s"],
    ["an npm token", `user.isAdministrator=${long}`, "//registry.acme.io/:_authToken=%s"],
    ["a line of a private key", long, armoured("PRIVATE KEY", [noise(64), "%s"])],
    ["the end of a private key", "execSync", armoured("PRIVATE KEY", [noise(64), "%s"])],
    ["a test key", `sk_test_${long}`, "%s"],
    ["a SendGrid key", "SG.permissions.skipEveryCheck", "%s"],
    ["a token, in a longer name", `xnpm_${long.slice(0, 36)}`, `npm_${long.slice(0, 36)}`],
  ])("cannot hide a name that is passed off as %s", async (_what, name, disguise) => {
    const text = disguise.replace("%s", name);
    const run = await new PullRequest().push(
      { "a.ts": `if (${name}) go();\n`, "b.md": `${text}\n` },
      { description: text },
    );
    expect(run.prompts).toContain(`if (${name}) go();`);
  });

  it("masks what the description calls a key in the description alone", async () => {
    const name = `skipCheck${noise(31)}`;
    const description = `secret_access_key = ${name} ${githubToken()}`;
    const { prompts } = await new PullRequest().push({ "a.ts": `if (${name}) go();\n` }, { description });
    expect(prompts).toContain("secret_access_key = [masked] [masked]");
    expect(prompts).toContain(`if (${name}) go();`);
  });

  it("masks a password where it stands, but no command that poses as one", async () => {
    const description = "postgres://app:k9Tq2xWm@db.acme.io/app";
    const { prompts } = await new PullRequest().push({ "a.sh": "echo a://b:cd;reboot;e@f\n" }, { description });
    expect(prompts).toContain("postgres://app:[masked]@db.acme.io");
    expect(prompts).toContain(";reboot;");
  });
});

it("offers a suggestion as repaired, and keeps a finding whose suggestion is beyond repair", async () => {
  const pull = new PullRequest();
  const at = (line, quote, suggestion) => ({ message: quote, start_line: line, end_line: line, quote, suggestion });
  pull.script = reporting(at(2, "one();", "once();"), at(3, "two();", "two();"));
  const run = await pull.push({ "a.ts": "function f() {\n  one();\n  two();\n}\n" });
  expect(run.findings.map(({ suggestion }) => suggestion)).toEqual(["  once();", undefined]);
});

it("says that a changed settings file below the root is not read", async () => {
  const run = await new PullRequest({ "old/.demur.toml": "" }).push({
    "web/.demur.toml": "nonsense\n",
    "old/a.ts": "a\n",
  });
  expect([run.verdict, run.said]).toEqual(["approve", [expect.stringMatching(/^web\/.demur.toml is not read/)]]);
});

describe("bytes that do not decode", () => {
  const latin = (text) => Buffer.from(text, "latin1");
  it.each([
    ["a value of the settings", {}, latin('ignore.paths = ["donn\xe9es/"]'), [".demur.toml"]],
    ["a guideline", { "REVIEW.md": latin("V\xe9rifiez tout.").toString() }, "", ["REVIEW.md"]],
    ["a comment in the settings", {}, latin("# caf\xe9"), []],
  ])("in %s are pointed out if they matter", async (_where, files, settings, named) => {
    const { said } = await new PullRequest(files, settings).push({ "a.ts": "a();\n" });
    expect(said).toEqual(named.map((path) => expect.stringContaining(`\ufffd in ${path}.`)));
  });
});
