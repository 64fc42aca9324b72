import { describe, expect, it } from "vitest";
import { buggy, DAMAGE, filler, PullRequest, REJECTED } from "./kit/index.js";

const SHARED = filler("shared", 40);
const changing = (line) => (text) => text.replace(`shared${line} = ${line}`, `shared${line} = -1`);
const changedRows = ({ calls }) =>
  calls.flatMap(({ rows }) => rows.filter(({ sign }) => sign !== " ").map(({ sign, text }) => sign + text));

async function reviewed(settings) {
  const pull = new PullRequest({ "shared.ts": SHARED }, settings);
  await pull.push({ "a.ts": "a();\n", "shared.ts": changing(5) });
  return pull;
}

describe("the scope", () => {
  it("is full at first, then what changed since, then nothing", async () => {
    const pull = new PullRequest();
    const first = await pull.push({ "a.ts": "a();\n" });
    expect(first.scope).toEqual({ kind: "full", reason: "first-review", since: null, head: pull.head });
    const second = await pull.push({ "b.ts": "b();\n" });
    expect(second.scope).toEqual({
      kind: "delta",
      reason: "since-last-review",
      since: first.scope.head,
      head: pull.head,
    });
    expect(changedRows(second)).toEqual(["+b();"]);
    expect(await pull.review()).toMatchObject({ scope: { kind: "delta" }, calls: [], stateChanged: false });
  });

  const withSettings = (settings) => (pull) => void Object.assign(pull, { settings });
  const WIDENINGS = [
    ["history-rewritten", "the branch is force-pushed", (pull) => void pull.forcePush()],
    ["history-rewritten", "the old head is gone", (pull) => void pull.forcePush({}, "gone")],
    ...Object.keys(DAMAGE).map((how) => ["state-unusable", `the marker is ${how}`, (pull) => void pull.damage(how)]),
    ["base-changed", "the base is another branch", () => ({ baseRef: "release" })],
    ["settings-changed", "the profile changes", withSettings('profile = "deep"')],
    ["settings-changed", "a lens changes", withSettings("lenses.style = true")],
    ["settings-changed", "the ignored paths change", withSettings('ignore.paths = ["x/"]')],
    [
      "settings-changed",
      "the model is taken away",
      (pull) => void Object.assign(pull.ports, { models: { kind: "none" } }),
    ],
    ["requested", "it is asked for", () => ({ full: true })],
  ];
  it.each(WIDENINGS)("is full, as %s, when %s", async (reason, _when, arrange) => {
    const pull = await reviewed();
    const { scope, coverage } = await pull.review(arrange(pull));
    expect([scope.kind, scope.reason, coverage.reviewed]).toEqual(["full", reason, ["a.ts", "shared.ts"]]);
  });

  it.each([
    ["a rewrite and another base", "base-changed", (pull) => pull.forcePush().review({ baseRef: "release" })],
    ["a rewrite and damage", "state-unusable", (pull) => pull.forcePush().damage().review()],
    ["damage and a request", "requested", (pull) => pull.damage().review({ full: true })],
  ])("after %s gives the reason %s", async (_what, reason, run) => {
    expect((await run(await reviewed())).scope.reason).toBe(reason);
  });

  it("is full when the merge base moves back", async () => {
    const pull = new PullRequest();
    const root = pull.base;
    await pull.commitOnBase({ "theirs.ts": "theirs();\n" }).mergeBaseIn().push({ "a.ts": "a();\n" });
    pull.base = root;
    expect(await pull.review()).toMatchObject({
      scope: { reason: "base-changed" },
      coverage: { reviewed: ["a.ts", "theirs.ts"] },
    });
  });

  it("stays a delta under settings that do not decide what is read", async () => {
    const pull = await reviewed();
    pull.settings = "budget.per_pr_usd = 9\nlimits.comments = 1";
    expect((await pull.review()).scope.kind).toBe("delta");
  });

  it("takes no state from another pull request", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": "a();\n" }, { subject: { repository: "acme/shop", pull: 1 } });
    expect((await pull.review({ subject: { repository: "acme/shop", pull: 2 } })).scope.kind).toBe("full");
  });
});

describe("a delta", () => {
  it("shows a revert", async () => {
    expect(changedRows(await (await reviewed()).push({ "shared.ts": SHARED }))).toEqual([
      "-const shared5 = -1;",
      "+const shared5 = 5;",
    ]);
  });

  it("leaves out what merging the base brought, also in the author's own file", async () => {
    const pull = (await reviewed()).commitOnBase({ "theirs.ts": buggy("theirs"), "shared.ts": changing(30) });
    expect(await pull.mergeBaseIn().review()).toMatchObject({
      scope: { kind: "delta" },
      verdict: "approve",
      calls: [],
    });
  });

  it("takes in a conflict's resolution", async () => {
    const pull = (await reviewed()).commitOnBase({ "shared.ts": (text) => text.replace("shared5 = 5", "shared5 = 6") });
    const { summary } = await pull.mergeBaseIn({ "shared.ts": (text) => buggy("slip") + text }).review();
    expect(summary).toEqual(["slip new shared.ts:3-3"]);
  });

  it("with reuse_after_rewrite makes an unchanged restack free, if the old head can be read", async () => {
    const pull = (await reviewed("scope.reuse_after_rewrite = true")).commitOnBase({ "shared.ts": changing(30) });
    expect(await pull.forcePush().review()).toMatchObject({ scope: { kind: "delta" }, calls: [] });
    expect((await pull.forcePush({ "a.ts": "b();\n" }).review()).coverage.reviewed).toEqual(["a.ts"]);
    expect((await pull.forcePush({}, "gone").review()).scope.reason).toBe("history-rewritten");
  });

  it.each([
    ["on the same head", {}, "a.ts"],
    ["under its new name", { "a.ts": null, "b.ts": buggy("alpha") }, "b.ts"],
  ])("reads an owed file %s", async (_where, files, path) => {
    const pull = new PullRequest();
    pull.script = () => REJECTED;
    await pull.push({ "a.ts": buggy("alpha") });
    pull.script = undefined;
    expect(await pull.push(files)).toMatchObject({ summary: [`alpha new ${path}:3-3`], coverage: { owed: [] } });
  });
});

describe("skipping", () => {
  const base = { ".gitattributes": "api.ts linguist-generated\n", "old.ts": SHARED, "run.sh": "run\n" };
  it.each([
    ["ignored", "dist/a.ts", { "dist/a.ts": buggy("alpha") }],
    ["lock file", "yarn.lock", { "yarn.lock": buggy("alpha") }],
    ["binary", "logo.png", { "logo.png": { binary: "1" } }],
    ["minified", "a.min.js", { "a.min.js": buggy("alpha") }],
    ["source map", "a.js.map", { "a.js.map": buggy("alpha") }],
    ["generated", "api.ts", { "api.ts": buggy("alpha") }],
    ["pure rename", "new.ts", { "old.ts": null, "new.ts": SHARED }],
    ["mode change", "run.sh", { "run.sh": { executable: "run\n" } }],
    ["submodule", "lib", { lib: { submodule: "1" } }],
  ])("names a file as %s, and calls no model for it", async (reason, path, files) => {
    expect(await new PullRequest(base, 'ignore.paths = ["dist/"]').push(files)).toMatchObject({
      verdict: "approve",
      coverage: { skipped: [{ path, reason }], reviewed: [] },
      calls: [],
    });
  });

  it.each([
    ["its own attributes", { ".gitattributes": "a.ts linguist-generated\n", "a.ts": buggy("alpha") }],
    ["its own settings", { ".demur.toml": 'ignore.paths = ["a.ts"]\n', "a.ts": buggy("alpha") }],
    ["a comment", { "a.ts": `// Code generated by a tool. DO NOT EDIT.\n${buggy("alpha")}` }],
    ["a name like a lock file's", { "a.lock": buggy("alpha") }],
    ["size", { "a.ts": filler("a", 6_000) + buggy("alpha") }],
  ])("cannot be had by a change through %s", async (_how, files) => {
    expect(await new PullRequest().push(files)).toMatchObject({
      verdict: "request_changes",
      coverage: { skipped: [] },
    });
  });
});

it("refuses more than 20,000 changed files before it spends anything", async () => {
  const files = Object.fromEntries(Array.from({ length: 20_001 }, (_, i) => [`f${i}.ts`, "a();\n"]));
  await expect(new PullRequest().push(files)).rejects.toThrow("20,000 changed files");
});
