import { describe, expect, it } from "vitest";
import { bug, buggy, filler, inTurn, mend, naming, PullRequest, REJECTED, reporting, ruling } from "./kit/index.js";

const GUARD = "requirePositive(amount);";
const BASE = {
  "caller.ts": "export function checkout(amount) {\n  alpha(amount);\n}\n",
  "callee.ts": "export function spend(amount) {\n  ledger.take(amount);\n}\n",
  "other.ts": "export function unrelated(amount) {\n  count(amount);\n}\n",
  "a.test.ts": "function check(amount) {\n  alpha(amount);\n}\n",
  "policy.yaml": "limit: none\n",
  "requirements.txt": "flask\n",
  "guide.md": "# Guide\n\nCall alpha(amount).\n",
};
const SOURCE = filler("top", 30) + buggy("alpha") + filler("end", 30);

const adding = (line) => (text) => text.replace("(amount) {\n", `(amount) {\n  ${line}\n`);
const removing = (line) => (text) => text.replace(`  ${line}\n`, "");
const silent = reporting();
const quoting = (path, quote) => ruling("recheck", { status: "fixed", fixed_by: { path, quote } });
const fixedBy = (path, quote) => inTurn(silent, naming(), quoting(path, quote));
const statusOf = ({ findings }) => findings.map(({ status }) => status).join();

async function blocked(settings) {
  const pull = new PullRequest(BASE, settings);
  expect((await pull.push({ "a.ts": SOURCE })).summary).toEqual(["alpha new a.ts:33-33"]);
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

    pull.script = silent;
    const later = await pull.push({ [path]: (text) => filler("more", 2) + text });
    expect(later).toMatchObject({
      passes: ["review"],
      findings: [{ status: "fixed", fixedBy: { path, line: line + 2 } }],
    });
  });

  it.each([
    ["policy.yaml", "limit: 500", "fixed"],
    ["requirements.txt", "requests==2.32", "fixed"],
    ["migrations/2.sql", "ALTER TABLE orders ADD total int;", "fixed"],
    ["api/spec/openapi.yaml", "minimum: 1", "fixed"],
    ["conftest.py", "require_positive(amount)", "carried"],
    ["a.test.ts", GUARD, "carried"],
    ["guide.md", "Never pass a negative amount.", "carried"],
  ])("in %s, by %j, leaves a finding in code %s", async (path, line, status) => {
    const pull = await blocked();
    pull.script = fixedBy(path, line);
    expect(statusOf(await pull.push({ [path]: `${BASE[path] ?? ""}${line}\n` }))).toBe(status);
  });

  it("in a test clears a finding in a test", async () => {
    const pull = new PullRequest(BASE);
    await pull.push({ "b.test.ts": buggy("alpha") });
    pull.script = fixedBy("a.test.ts", GUARD);
    expect(statusOf(await pull.push({ "a.test.ts": adding(GUARD) }))).toBe("fixed");
  });

  it.each([
    [
      "an import, far above",
      (text) => `import { spend } from "./callee";\n${text}`,
      'import { spend } from "./callee";',
    ],
    ["a helper, far below", (text) => `${text}function spend() {\n  ${GUARD}\n}\n`, GUARD],
    ["a space in a string", (text) => text.replace('log("alpha")', 'log("al pha")'), 'log("al pha");'],
    ["the cited line, moved up", (text) => text.replace(/( {2}log.*\n)(.*\n)/, "$2$1"), 'log("alpha");'],
  ])("in the finding's own file needs no review to name it: %s", async (_what, edit, quote) => {
    const pull = await blocked();
    pull.script = inTurn(silent, quoting("a.ts", quote));
    expect(statusOf(await pull.push({ "a.ts": edit }))).toBe("fixed");
  });

  it("is the guard in the finding's own function, where a push adds the same to others", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": mend(buggy("beta")) + buggy("alpha") });
    pull.script = fixedBy("a.ts", GUARD);
    const { findings } = await pull.push({ "a.ts": (text) => text.replaceAll("  log", `  ${GUARD}\n  log`) });
    expect(findings).toMatchObject([{ status: "fixed", fixedBy: { line: 7 } }]);
  });

  it("is shown to the recheck of a push too large to show whole, if a review names the finding", async () => {
    const pull = await blocked();
    pull.script = inTurn(
      silent,
      (call, answer) => call.text.includes(GUARD) && fixedBy("callee.ts", GUARD)(call, answer),
    );
    const files = { "a.ts": adding("count++;"), "callee.ts": adding(GUARD), "z/big.ts": filler("big", 4_000) };
    const { passes, findings } = await pull.push(files);
    expect([passes.filter((pass) => pass === "recheck").length, findings[0].status]).toEqual([1, "fixed"]);
  });

  it("may be a line that was removed, and putting it back undoes it", async () => {
    const pull = await blocked();
    pull.script = fixedBy("a.ts", 'log("alpha");');
    expect(statusOf(await pull.push({ "a.ts": removing('log("alpha");') }))).toBe("fixed");
    pull.script = inTurn(silent, ruling("recheck", { status: "unsure" }));
    expect(statusOf(await pull.push({ "b.ts": "b();\n" }))).toBe("fixed");
    expect(statusOf(await pull.push({ "a.ts": SOURCE }))).toBe("new");
  });

  it("is still shown as added when its recheck is late, the commit is gone, and a push only removes a line", async () => {
    const pull = await blocked();
    pull.script = inTurn(silent, naming(), ({ pass }) => pass === "recheck" && REJECTED);
    await pull.forcePush({ "caller.ts": adding(`${GUARD}\n  count++;`) }, "gone").review();
    pull.script = fixedBy("caller.ts", GUARD);
    expect(statusOf(await pull.push({ "caller.ts": removing("count++;") }))).toBe("fixed");
  });

  it("may be in a file that has just left an ignored folder, whose old text is not shown", async () => {
    const helper = (line) => `${filler("pad", 12)}export function spend(amount) {\n  ${line}\n}\n`;
    const pull = new PullRequest({ "vendor/spend.ts": helper("privateStep();") }, 'ignore.paths = ["vendor/"]');
    await pull.push({ "a.ts": SOURCE });
    pull.script = fixedBy("spend.ts", GUARD);
    const result = await pull.push({ "vendor/spend.ts": null, "spend.ts": helper(GUARD) });
    expect([statusOf(result), result.prompts.includes("privateStep")]).toEqual(["fixed", false]);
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

  it("by quoting an old line of a function that the base moved", async () => {
    const clean = mend(buggy("alpha"));
    const pull = new PullRequest({ "a.ts": filler("top", 30) + clean });
    await pull.push({ "a.ts": filler("top", 30) + buggy("alpha") });
    pull.script = fixedBy("b.ts", 'log("alpha");');
    pull.commitOnBase({ "a.ts": filler("top", 30), "b.ts": clean });
    await pull.mergeBaseIn({ "a.ts": filler("top", 30), "b.ts": buggy("alpha") }).review();
    expect(statusOf(await pull.push({ "b.ts": nearby }))).toBe("carried");
  });

  it("by quoting a line that the marker shows was there before, once the commit of the finding is gone", async () => {
    const pull = await blocked();
    pull.script = fixedBy("a.ts", 'log("alpha");');
    expect(statusOf(await pull.forcePush({ "a.ts": nearby }, "gone").review())).toBe("carried");
  });
});

describe("no recheck is paid for", () => {
  it.each([
    ["an edit of another file that no review names", { "other.ts": adding(GUARD) }, silent],
    [
      "a name that no finding has",
      { "other.ts": adding(GUARD) },
      (_call, answer) => Object.assign(answer, { bears_on: ["0".repeat(16), 7] }),
    ],
    ["a comment in its file", { "a.ts": adding(`// ${GUARD}`) }],
    ["a comment in another", { "caller.ts": adding(`// ${GUARD}`) }],
    ["white space", { "callee.ts": (text) => text.replace("(amount);", "( amount );") }],
    ["a guard, with gate.nearby_fixes = false", { "a.ts": adding(GUARD) }, undefined, "gate.nearby_fixes = false"],
  ])("by %s", async (_what, files, script, settings) => {
    const pull = await blocked(settings);
    pull.script = script ?? fixedBy("a.ts", GUARD);
    const result = await pull.push(files);
    expect([statusOf(result), result.passes]).toEqual(["carried", ["review"]]);
  });
});

describe("the recheck of an edit elsewhere", () => {
  it.each([
    ["was refused", REJECTED],
    ["could not be read", { kind: "complete", text: "Looks good to me!" }],
    ["left the finding out", { kind: "complete", text: '{"results": []}' }],
  ])("is tried again on the same head if it %s", async (_what, reply) => {
    const pull = await blocked();
    pull.script = inTurn(silent, naming(), ({ pass }) => pass === "recheck" && reply);
    expect(statusOf(await pull.push({ "caller.ts": adding(GUARD) }))).toBe("carried");
    pull.script = fixedBy("caller.ts", GUARD);
    const again = await pull.review();
    expect([statusOf(again), again.passes, again.prompts.includes(GUARD)]).toEqual(["fixed", ["recheck"], true]);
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
    ["moved to another function", (pull) => pull.commit({ "caller.ts": removing(GUARD), "other.ts": adding(GUARD) })],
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

  it.each([
    ["present", "new"],
    ["unsure", "fixed"],
  ])("is rechecked for a second caller that a review names, and if %s it is %s", async (status, after) => {
    const pull = await guarded("caller.ts");
    pull.script = inTurn(silent, naming(), ruling("recheck", { status }));
    const result = await pull.push({ "other.ts": adding("alpha(amount);") });
    expect([result.passes, statusOf(result)]).toEqual([["review", "recheck"], after]);
  });

  it("is fixed again when such a caller goes, by a recheck that still sees the guard", async () => {
    const pull = await guarded("caller.ts");
    pull.script = inTurn(silent, naming(), ruling("recheck", { status: "present" }));
    await pull.push({ "other.ts": adding("alpha(amount);") });
    pull.script = fixedBy("caller.ts", GUARD);
    expect(statusOf(await pull.push({ "other.ts": removing("alpha(amount);") }))).toBe("fixed");
  });

  it("lets no such caller pass while that recheck is still to be made", async () => {
    const pull = await guarded("caller.ts");
    pull.script = inTurn(silent, naming(), ({ pass }) => pass === "recheck" && REJECTED);
    expect((await pull.push({ "other.ts": adding("alpha(amount);") })).verdict).toBe("incomplete");
    pull.script = inTurn(silent, ruling("recheck", { status: "present" }));
    expect((await pull.review()).verdict).toBe("request_changes");
  });

  it.each(["a.ts", "b.ts"])("is new when the old guard goes that it was moved behind, quoted in %s", async (path) => {
    const entry = (line) => `function entry(amount) {\n  ${GUARD}\n${line}}\n`;
    const pull = new PullRequest({ "b.ts": entry("") });
    await pull.push({ "a.ts": buggy("alpha") });
    pull.script = fixedBy(path, bug("alpha"));
    expect(statusOf(await pull.push({ "a.ts": removing(bug("alpha").trim()), "b.ts": entry(bug("alpha")) }))).toBe(
      "fixed",
    );
    pull.script = silent;
    expect(statusOf(await pull.push({ "b.ts": removing(GUARD) }))).toBe("new");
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

  it("a copy of the function is no fix", async () => {
    const pull = await blocked();
    pull.script = fixedBy("copy.ts", LOG);
    expect(statusOf(await pull.push({ "copy.ts": buggy("alpha") }))).toBe("carried");
  });

  it("the flawed line with another space in its string, in another file, is no fix", async () => {
    const pull = await blocked();
    pull.script = fixedBy("copy.ts", bug("alpha"));
    expect(statusOf(await pull.push({ "copy.ts": bug("alpha").replace("BUG:", "BUG: ") }))).toBe("carried");
  });

  it("lines that were only wrapped anew are no fix", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": `function alpha(amount) {\n${bug("alpha").trimEnd()} ${LOG}\n}\n` });
    pull.script = fixedBy("a.ts", 'spend(amount, "BUG:blocker:alpha");');
    const wrapped = `function alpha(amount) {\n  count++;\n${bug("alpha")}  ${LOG}\n}\n`;
    expect(statusOf(await pull.push({ "a.ts": wrapped }))).toBe("carried");
  });

  it("the cited line is no fix when it is only laid out anew between other edits", async () => {
    const pull = await blocked();
    pull.script = fixedBy("a.ts", bug("alpha"));
    const relaid = (text) =>
      text.replace(bug("alpha"), `  before();\n${bug("alpha").replace(", ", ",\n    ")}  after();\n`);
    expect(statusOf(await pull.push({ "a.ts": relaid }))).toBe("carried");
  });

  it("with the old commit gone, a neighbour that an earlier push wrapped anew is no fix", async () => {
    const pull = await blocked();
    await pull.push({ "a.ts": (text) => text.replace(LOG, 'log(\n    "alpha");') });
    pull.script = fixedBy("a.ts", '"alpha");');
    expect(statusOf(await pull.forcePush({}, "gone").review())).toBe("carried");
  });

  it("with the old commit gone, a second flawed line is no fix", async () => {
    const pull = await blocked();
    pull.script = fixedBy("a.ts", bug("alpha"));
    pull.forcePush({ "a.ts": adding(bug("alpha").trim()) }, "gone");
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

describe("once a recheck of its edited line was unsure, a finding", () => {
  async function unsure(files, settings) {
    const pull = await blocked(settings);
    pull.script = inTurn(silent, ruling("recheck", { status: "unsure" }));
    await pull.push({ "a.ts": (text) => text.replace("spend(amount", "spend(+amount"), ...files });
    pull.script = inTurn(silent, ruling("recheck", { status: "fixed" }));
    return pull;
  }

  it.each([
    [
      "another edit of a file that was in that push",
      { "other.ts": adding("one();") },
      { "other.ts": adding("two();") },
    ],
    ["a re-run, though that push deleted a file", { "other.ts": null }, {}],
  ])("is not rechecked for %s", async (_what, first, second) => {
    const result = await (await unsure(first)).push(second);
    expect([statusOf(result), result.passes.includes("recheck")]).toEqual(["carried", false]);
  });

  it("is not cleared by an amend that changes nothing", async () => {
    expect(statusOf(await (await unsure({})).forcePush({}, "gone").review())).toBe("carried");
  });

  it("takes no fix elsewhere with gate.nearby_fixes = false", async () => {
    const pull = await unsure({}, "gate.nearby_fixes = false");
    pull.script = fixedBy("other.ts", GUARD);
    expect(statusOf(await pull.push({ "other.ts": adding(GUARD) }))).toBe("carried");
  });
});

it("a recheck is not shown a file outside the change just because a finding cites it", async () => {
  const pull = new PullRequest(BASE);
  pull.script = inTurn(reporting({ path: "callee.ts", start_line: 2 }), naming());
  await pull.push({ "a.ts": "spend(1);\n" });
  pull.script = inTurn(silent, naming());
  const { passes, prompts } = await pull.push({ "a.ts": "spend(2);\n" });
  expect([passes.includes("recheck"), prompts.includes("ledger.take")]).toEqual([true, false]);
});

it("the newest blocker keeps its commit among those of many older findings in its file", async () => {
  const pull = new PullRequest({ "a.ts": "start();\n" }, "budget.unlimited = true");
  for (let push = 0; push < 40; push++) await pull.push({ "a.ts": (text) => text + buggy(`old${push}`, "note") });
  await pull.push({ "a.ts": (text) => text + buggy("alpha") });
  pull.script = fixedBy("a.ts", 'log("alpha");');
  expect((await pull.push({ "a.ts": removing('log("alpha");') })).verdict).toBe("approve");
});
