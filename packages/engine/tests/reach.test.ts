import { describe, expect, it } from "vitest";
import { bug, buggy, filler, inTurn, mend, PullRequest, REJECTED, reporting, ruling } from "./kit/index.js";

const GUARD = "requirePositive(amount);";
const BASE = {
  "caller.ts": "export function checkout(amount) {\n  alpha(amount);\n}\n",
  "callee.ts": "export function spend(amount) {\n  ledger.take(amount);\n}\n",
  "other.ts": "export function unrelated(amount) {\n  count(amount);\n}\n",
  "a.test.ts": "function check(amount) {\n  alpha(amount);\n}\n",
  "policy.yaml": "limit: none\n",
  "guide.md": "# Guide\n\nCall alpha(amount).\n",
};
const SOURCE = filler("top", 30) + buggy("alpha") + filler("end", 30);

const adding = (line) => (text) => text.replace("(amount) {\n", `(amount) {\n  ${line}\n`);
const removing = (line) => (text) => text.replace(`  ${line}\n`, "");
const silent = reporting();
const fixedBy = (path, quote) => inTurn(silent, ruling("recheck", { status: "fixed", fixed_by: { path, quote } }));
const statusOf = ({ findings }) => findings.map(({ status }) => status).join();

async function blocked(settings, fields = {}) {
  const pull = new PullRequest(BASE, settings);
  pull.script = (_call, answer) => Object.assign(answer.findings?.[0] ?? {}, fields);
  expect((await pull.push({ "a.ts": SOURCE })).summary).toEqual([`alpha new a.ts:${fields.start_line ?? 33}-33`]);
  return pull;
}

async function guarded(path = "a.ts") {
  const pull = await blocked();
  pull.script = fixedBy(path, GUARD);
  expect(statusOf(await pull.push({ [path]: adding(GUARD) }))).toBe("fixed");
  pull.script = inTurn(silent, ruling("recheck", { status: "unsure" }));
  return pull;
}

describe("a quoted fix", () => {
  it.each([
    ["the same function", "a.ts", 32],
    ["a caller", "caller.ts", 2],
    ["a callee", "callee.ts", 2],
  ])("in %s is shown to the recheck, and clears the finding for good", async (_where, path, line) => {
    const pull = await blocked();
    pull.script = fixedBy(path, GUARD);
    const { calls, verdict, findings } = await pull.push({ [path]: adding(GUARD) });
    expect(calls.find(({ pass }) => pass === "recheck").text).toContain(GUARD);
    expect([verdict, findings]).toMatchObject(["approve", [{ status: "fixed", fixedBy: { path, line } }]]);

    const later = await pull.push({ [path]: (text) => filler("more", 2) + text });
    expect(later).toMatchObject({
      passes: ["review"],
      findings: [{ status: "fixed", fixedBy: { path, line: line + 2 } }],
    });
  });

  it.each([
    ["policy.yaml", "limit: 500"],
    ["a.test.ts", GUARD],
    ["guide.md", "Never pass a negative amount."],
  ])("in %s counts only if the pass named it as related", async (path, line) => {
    for (const [related, status] of [
      [[], "carried"],
      [[path], "fixed"],
    ]) {
      const pull = await blocked("", { related });
      pull.script = fixedBy(path, line);
      const edit = path.endsWith(".ts") ? adding(line) : (text) => `${text}${line}\n`;
      expect(statusOf(await pull.push({ [path]: edit }))).toBe(status);
    }
  });

  it("counts in three related files, and no more", async () => {
    const pull = await blocked("", { related: ["other.ts", "a.test.ts", "guide.md", "policy.yaml"] });
    pull.script = fixedBy("policy.yaml", "limit: 500");
    expect(statusOf(await pull.push({ "policy.yaml": "limit: 500\n" }))).toBe("carried");
  });

  it.each([
    [20, "fixed"],
    [25, "carried"],
  ])("%i lines from a finding outside any definition leaves it %s", async (distance, status) => {
    const script = (extra) => `${"step();\n".repeat(5)}${extra}${"wait();\n".repeat(distance - 1)}${bug("alpha")}`;
    const pull = new PullRequest();
    await pull.push({ "a.ts": script("") });
    pull.script = fixedBy("a.ts", GUARD);
    expect(statusOf(await pull.push({ "a.ts": script(`${GUARD}\n`) }))).toBe(status);
  });

  it("may be a line that was removed, and putting it back undoes it", async () => {
    const pull = await blocked();
    pull.script = fixedBy("a.ts", 'log("alpha");');
    expect(statusOf(await pull.push({ "a.ts": removing('log("alpha");') }))).toBe("fixed");
    pull.script = inTurn(silent, ruling("recheck", { status: "unsure" }));
    expect(statusOf(await pull.push({ "b.ts": "b();\n" }))).toBe("fixed");
    expect(statusOf(await pull.push({ "a.ts": SOURCE }))).toBe("new");
  });

  it("may have come in an earlier push, since the finding was raised", async () => {
    const pull = await blocked();
    pull.script = inTurn(silent, ruling("recheck", { status: "unsure" }));
    await pull.push({ "a.ts": adding(GUARD) });
    pull.script = fixedBy("a.ts", GUARD);
    expect(statusOf(await pull.push({ "a.ts": adding("count++;") }))).toBe("fixed");
  });

  it("counts after a force-push", async () => {
    const pull = await blocked();
    pull.script = fixedBy("a.ts", GUARD);
    expect(statusOf(await pull.forcePush({ "a.ts": adding(GUARD) }).review())).toBe("fixed");
  });

  it("is overruled when another pass finds the defect again", async () => {
    const pull = await blocked();
    pull.script = ruling("recheck", { status: "fixed", fixed_by: { path: "a.ts", quote: GUARD } });
    expect(statusOf(await pull.push({ "a.ts": adding(GUARD) }))).toBe("carried");
  });
});

describe("a recheck that says fixed clears nothing", () => {
  const nearby = adding("count++;");
  it.each([
    ["without a quote", {}, undefined],
    ["with an invented quote", {}, ["a.ts", GUARD]],
    ["with an empty quote", {}, ["a.ts", " "]],
    ["by quoting an old line", {}, ["a.ts", 'log("alpha");']],
    ["by quoting the flaw", {}, ["a.ts", bug("alpha")]],
    ["by quoting a comment", { "caller.ts": adding(`// ${GUARD}`) }, ["caller.ts", GUARD]],
    ["by quoting a block comment", { "caller.ts": adding(`/*\n  ${GUARD}\n  */`) }, ["caller.ts", GUARD]],
    ["by quoting a test", { "a.test.ts": adding(GUARD) }, ["a.test.ts", GUARD]],
    ["by quoting a function out of reach", { "other.ts": adding(GUARD) }, ["other.ts", GUARD]],
    [
      "by quoting the callee's neighbour",
      { "callee.ts": (text) => `${text}function f() {\n  ${GUARD}\n}\n` },
      ["callee.ts", GUARD],
    ],
    [
      "by quoting a line that was only indented",
      { "callee.ts": (text) => text.replace("  ledger", "    ledger") },
      ["callee.ts", "ledger.take(amount);"],
    ],
  ])("%s", async (_how, files, quote) => {
    const pull = await blocked();
    pull.script = quote ? fixedBy(...quote) : inTurn(silent, ruling("recheck", { status: "fixed" }));
    const result = await pull.push({ "a.ts": nearby, ...files });
    expect([statusOf(result), result.passes.includes("recheck")]).toEqual(["carried", true]);
  });

  it("by quoting a guard that came and went, once the commit of the finding is gone", async () => {
    const pull = await blocked();
    pull.script = silent;
    await pull.forcePush({ "caller.ts": adding(GUARD) }, "gone").review();
    pull.script = fixedBy("caller.ts", GUARD);
    expect(statusOf(await pull.push({ "caller.ts": removing(GUARD) }))).toBe("carried");
  });

  it("by quoting an old line of a function that the base moved", async () => {
    const clean = mend(buggy("alpha"));
    const pull = new PullRequest({ "a.ts": filler("top", 30) + clean });
    await pull.push({ "a.ts": filler("top", 30) + buggy("alpha") });
    pull.script = fixedBy("b.ts", 'log("alpha");');
    pull.commitOnBase({ "a.ts": filler("top", 30), "b.ts": clean });
    await pull.mergeBaseIn({ "a.ts": filler("top", 30), "b.ts": buggy("alpha") }).review();
    expect(statusOf(await pull.push({ "b.ts": nearby }))).toBe("carried");
  });

  it("by quoting a line that the same pull request added before the finding was raised", async () => {
    const pull = new PullRequest(BASE);
    await pull.push({ "a.ts": SOURCE, "caller.ts": adding(GUARD) });
    pull.script = fixedBy("caller.ts", GUARD);
    expect(statusOf(await pull.forcePush({ "a.ts": nearby }, "gone").review())).toBe("carried");
  });
});

describe("no recheck is paid for", () => {
  it.each([
    ["an edit out of reach", { "other.ts": adding(GUARD) }],
    ["an edit of the next function", { "a.ts": (text) => `${text}function next() {\n  ${GUARD}\n}\n` }],
    ["an edit of a test", { "a.test.ts": adding(GUARD) }],
    ["a comment within reach", { "a.ts": adding(`// ${GUARD}`) }],
    ["white space within reach", { "callee.ts": (text) => text.replace("(amount);", "( amount );") }],
    ["a guard, with gate.nearby_fixes = false", { "a.ts": adding(GUARD) }, "gate.nearby_fixes = false"],
  ])("by %s", async (_what, files, settings) => {
    const pull = await blocked(settings);
    pull.script = fixedBy("a.ts", GUARD);
    const result = await pull.push(files);
    expect([statusOf(result), result.passes]).toEqual(["carried", ["review"]]);
  });
});

describe("the recheck of an edit within reach", () => {
  it("is tried again on the same head if it failed", async () => {
    const pull = await blocked();
    pull.script = inTurn(silent, ({ pass }) => pass === "recheck" && REJECTED);
    expect(statusOf(await pull.push({ "caller.ts": adding(GUARD) }))).toBe("carried");
    pull.script = fixedBy("caller.ts", GUARD);
    const again = await pull.review();
    expect([statusOf(again), again.prompts.includes(GUARD)]).toEqual(["fixed", true]);
  });

  it("is not repeated once it has answered", async () => {
    const pull = await blocked();
    await pull.push({ "a.ts": adding("count++;") });
    expect((await pull.review()).calls).toEqual([]);
  });
});

describe("a finding that a guard fixed", () => {
  const renamed = (pull) => pull.commit({ "caller.ts": null, "entry.ts": adding(GUARD)(BASE["caller.ts"]) });
  const UNDOINGS = [
    ["removed", (pull) => pull.commit({ "caller.ts": removing(GUARD) })],
    ["commented out", (pull) => pull.commit({ "caller.ts": (text) => text.replace(GUARD, `// ${GUARD}`) })],
    ["weakened", (pull) => pull.commit({ "caller.ts": (text) => text.replace(GUARD, "requirePositive(1);") })],
    ["moved out of reach", (pull) => pull.commit({ "caller.ts": removing(GUARD), "other.ts": adding(GUARD) })],
    ["dropped by a force-push", (pull) => pull.forcePush({ "caller.ts": removing(GUARD) })],
    ["dropped, and its commit is gone", (pull) => pull.forcePush({ "caller.ts": removing(GUARD) }, "gone")],
    [
      "removed after a rename",
      async (pull) => (await renamed(pull).review()) && pull.commit({ "entry.ts": removing(GUARD) }),
    ],
  ];
  it.each(UNDOINGS)("is new, with a new thread, when the guard is %s", async (_how, undo) => {
    const pull = (await guarded("caller.ts")).resolve();
    expect(await (await undo(pull)).review()).toMatchObject({
      verdict: "request_changes",
      findings: [{ status: "new" }],
    });
    expect(pull.page.threads).toHaveLength(2);
    expect(statusOf(await pull.review())).toBe("carried");
  });

  it.each([
    ["its file is renamed", renamed],
    ["it is indented", (pull) => pull.commit({ "caller.ts": (text) => text.replace(GUARD, `  ${GUARD}`) })],
    ["it gains a comment", (pull) => pull.commit({ "caller.ts": (text) => text.replace(GUARD, `${GUARD} // always`) })],
    ["its commit is gone", (pull) => pull.forcePush({}, "gone")],
    ["the flaw is mended as the guard goes", (pull) => pull.commit({ "caller.ts": removing(GUARD), "a.ts": mend })],
  ])("stays fixed when %s", async (_how, change) => {
    const pull = await guarded("caller.ts");
    pull.script = (call, answer) => !call.text.includes("checked(") && reporting()(call, answer);
    expect(statusOf(await change(pull).review())).toBe("fixed");
  });

  it("stays fixed when another guard takes that one's place", async () => {
    const pull = await guarded();
    pull.script = fixedBy("callee.ts", "assertPositive(amount);");
    const { findings } = await pull.push({ "a.ts": removing(GUARD), "callee.ts": adding("assertPositive(amount);") });
    expect(findings).toMatchObject([{ status: "fixed", fixedBy: { path: "callee.ts", line: 2 } }]);
  });

  it.each([
    ["quotes the guard that was removed", fixedBy("a.ts", GUARD)],
    ["fails", inTurn(silent, ({ pass }) => pass === "recheck" && REJECTED)],
  ])("is new when the guard goes and the recheck %s", async (_what, script) => {
    const pull = await guarded();
    pull.script = script;
    expect(statusOf(await pull.push({ "a.ts": removing(GUARD) }))).toBe("new");
  });
});

describe("lines that only look new", () => {
  const LOG = 'log("alpha");';

  it("a copy of the function, in a file that calls it, is no fix", async () => {
    const pull = await blocked();
    pull.script = fixedBy("copy.ts", LOG);
    const copy = `function beta(amount) {\n  ${LOG}\n  alpha(amount);\n}\n`;
    expect(statusOf(await pull.push({ "copy.ts": copy }))).toBe("carried");
  });

  it("lines that were only wrapped anew are no fix", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": `function alpha(amount) {\n${bug("alpha").trimEnd()} ${LOG}\n}\n` });
    pull.script = fixedBy("a.ts", 'spend(amount, "BUG:blocker:alpha");');
    const wrapped = `function alpha(amount) {\n  count++;\n${bug("alpha")}  ${LOG}\n}\n`;
    expect(statusOf(await pull.push({ "a.ts": wrapped }))).toBe("carried");
  });

  it("with the old commit gone, a second flawed line is no fix", async () => {
    const pull = await blocked();
    pull.script = fixedBy("a.ts", bug("alpha"));
    pull.forcePush({ "a.ts": adding(bug("alpha").trim()) }, "gone");
    expect(statusOf(await pull.review())).toBe("carried");
  });

  it("with the old commit gone, the neighbours in another function are no fix", async () => {
    const other = (line) => `function beta(amount) {\n  ${LOG}\n  audit(amount);\n${line}}\n`;
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") + other("") });
    pull.script = fixedBy("a.ts", "audit(amount);");
    pull.forcePush({ "a.ts": buggy("alpha").replace(bug("alpha"), "") + other(bug("alpha")) }, "gone");
    expect(statusOf(await pull.review())).toBe("carried");
  });
});

it("a line that was always beside a finding is no fix once its file gets its old name back", async () => {
  const allowing = (name, ...lines) => `function ${name}(user) {\n${lines.join("\n")}\n  return true;\n}\n`;
  const source = allowing("isAdmin", "  auditTheCall(user);");
  const pull = new PullRequest({ "a.ts": source, "b.ts": allowing("isOpen") });
  pull.script = reporting({ path: "moved.ts", start_line: 3, quote: "return true;" });
  await pull.push({ "a.ts": null, "moved.ts": `${source}more();\n` });
  pull.script = silent;
  await pull.push({ "a.ts": `${source}more();\n`, "moved.ts": null, "b.ts": (text) => `${text}more();\n` });
  pull.script = fixedBy("a.ts", "auditTheCall(user);");
  const { passes, summary } = await pull.push({
    "a.ts": allowing("isAdmin", "  auditTheCall(user);", "  count(user);").replaceAll("\n", "\r\n"),
  });
  expect([passes.includes("recheck"), summary]).toEqual([true, ["gap carried a.ts:4-4"]]);
});

it("a copy of a finding's lines is no fix of it when they are joined into one", async () => {
  const pull = await blocked(undefined, { start_line: 32, end_line: 33, quote: 'log("alpha");' });
  pull.script = fixedBy("callee.ts", 'log("alpha");');
  const joined = `log("alpha"); ${bug("alpha").trim()}`;
  expect(statusOf(await pull.push({ "callee.ts": adding(joined) }))).toBe("carried");
});
