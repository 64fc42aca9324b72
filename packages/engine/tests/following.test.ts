import { describe, expect, it } from "vitest";
import { blind, bug, buggy, filler, inTurn, mend, PullRequest, REJECTED, reporting, ruling } from "./kit/index.js";

const IGNORING = 'ignore.paths = ["dist/"]';
const TOP = filler("top", 20);
const allowing = (name, line = "return true;") => `function ${name}(user) {\n  audit("${name}");\n  ${line}\n}\n`;

async function blocked(text = TOP + buggy("alpha")) {
  const pull = new PullRequest({}, IGNORING);
  await pull.push({ "a.ts": text });
  pull.script = blind;
  return pull;
}

async function blockedOnShortLine(base = {}, rest = "") {
  const pull = new PullRequest(base, IGNORING);
  pull.script = reporting({ start_line: 3, quote: "return true;" });
  expect((await pull.push({ "a.ts": allowing("isAdmin") + rest })).summary).toEqual(["gap new a.ts:3-3"]);
  pull.script = blind;
  return pull;
}

describe("code that is copied, and then deleted at its old place", () => {
  it.each(["b.ts", "dist/b.ts", "b.min.js"])("has moved to %s", async (path) => {
    const pull = await blocked();
    expect((await pull.push({ [path]: filler("b", 30) + buggy("alpha") })).summary).toEqual([
      "alpha carried a.ts:23-23",
    ]);
    await pull.push({ "c.ts": "c();\n" });
    expect((await pull.push({ "a.ts": TOP })).summary).toEqual([`alpha carried ${path}:33-33`]);
  });

  it("has moved within its file", async () => {
    const pull = await blocked();
    await pull.push({ "a.ts": (text) => `function beta(amount) {\n${bug("alpha")}}\n${text}` });
    expect((await pull.push({ "a.ts": (text) => text.replace(buggy("alpha"), "") })).summary).toEqual([
      "alpha carried a.ts:2-2",
    ]);
  });

  it("has moved, though its line is short, if its function went with it", async () => {
    const pull = await blockedOnShortLine({}, TOP);
    await pull.push({ "b.ts": filler("b", 30) + allowing("isAdmin") });
    expect((await pull.push({ "a.ts": TOP })).summary).toEqual(["gap carried b.ts:33-33"]);
  });

  it("has moved, though its line is short, within its function", async () => {
    const pull = await blockedOnShortLine();
    const body = (first) => allowing("isAdmin", `${first}other();\n  return true;`);
    await pull.push({ "a.ts": body("return true;\n  ") });
    expect((await pull.push({ "a.ts": body("") })).summary).toEqual(["gap carried a.ts:4-4"]);
  });

  it("has moved, though its line is short, if only a comment is left in its place", async () => {
    const pull = await blockedOnShortLine();
    await pull.push({ "b.ts": allowing("isAdmin").replace("audit", "trace") });
    expect((await pull.push({ "a.ts": allowing("isAdmin", "// See b.ts.") })).summary).toEqual([
      "gap carried b.ts:3-3",
    ]);
  });

  it("has moved although other code takes its place, unless the copy is as old as the finding", async () => {
    const copy = { "b.ts": `function beta(amount) {\n${bug("alpha")}}\n` };
    const later = await blocked();
    await later.push(copy);
    expect((await later.push({ "a.ts": mend })).summary).toEqual(["alpha carried b.ts:2-2"]);

    const twin = new PullRequest();
    twin.script = reporting({ start_line: 3, message: "alpha" });
    await twin.push({ "a.ts": buggy("alpha"), ...copy });
    twin.script = blind;
    expect((await twin.push({ "a.ts": mend })).verdict).toBe("approve");
  });
});

describe("a look-alike", () => {
  const fixed = allowing("isAdmin", "return user.admin;");
  it.each([
    ["another function", { "a.ts": fixed + allowing("isOpen") }],
    ["another file", { "a.ts": fixed, "b.ts": allowing("isOpen") }],
    ["a test", { "a.ts": fixed, "a.test.ts": allowing("fake") }],
  ])("in %s does not keep a fixed finding open", async (_where, files) => {
    expect((await (await blockedOnShortLine()).push(files)).findings).toMatchObject([
      { status: "fixed", path: "a.ts" },
    ]);
  });

  it.each(["kept", "gone"])("in the base does not either, after an amend whose old head is %s", async (oldHead) => {
    const pull = await blockedOnShortLine({ "a.ts": allowing("isOpen") }, allowing("isOpen"));
    expect((await pull.forcePush({ "a.ts": fixed + allowing("isOpen") }, oldHead).review()).verdict).toBe("approve");
  });

  it.each(["kept", "gone"])(
    "cannot be edited to clear the finding, after an amend whose old head is %s",
    async (oldHead) => {
      const pull = await blockedOnShortLine();
      const { summary } = await pull.forcePush({ "a.ts": (text) => allowing("isOpen") + text }, oldHead).review();
      expect(summary).toEqual(["gap carried a.ts:7-7"]);
      const edited = await pull.push({ "a.ts": (text) => text.replace("return true;", "return false;") });
      expect(edited.summary).toEqual(["gap carried a.ts:7-7"]);
    },
  );
});

describe("a short line", () => {
  it("is followed when its function moves to another file", async () => {
    const pull = await blockedOnShortLine({}, TOP);
    const { summary } = await pull.push({ "a.ts": TOP, "b.ts": allowing("isOpen") + allowing("isAdmin") });
    expect(summary).toEqual(["gap carried b.ts:7-7"]);
  });

  it.each(["a.ts", "b.ts"])("brings its finding back when its deleted file returns as %s", async (path) => {
    const pull = await blockedOnShortLine();
    expect((await pull.push({ "a.ts": null })).verdict).toBe("approve");
    expect((await pull.push({ [path]: allowing("isAdmin") })).summary).toEqual([`gap new ${path}:3-3`]);
  });
});

describe("code that is moved and edited at once", () => {
  const edited = buggy("alpha").replace("spend(", "void spend(");
  it.each([
    ["to another file", { "a.ts": TOP, "b.ts": filler("b", 60) + edited }],
    ["out of a deleted file", { "a.ts": null, "b.ts": filler("b", 60) + edited }],
    ["far within its file", { "a.ts": edited + filler("gap", 60) + TOP }],
    ["into a function of another name", { "a.ts": TOP, "b.ts": edited.replace("function alpha", "function beta") }],
  ])("%s is shown to the recheck", async (_where, files) => {
    const pull = await blocked();
    pull.script = reporting();
    expect((await pull.push(files)).verdict).toBe("request_changes");
    const [path] = Object.entries(files).find(([, text]) => text?.includes("void "));
    expect((await pull.push({ [path]: mend })).verdict).toBe("approve");
  });

  const renamed = edited.replace("function alpha", "function beta");
  it.each([
    ["to another file", { "a.ts": TOP, "b.ts": renamed }],
    ["far within its file", { "a.ts": renamed + filler("gap", 60) + TOP }],
  ])("%s is shown to a recheck that is tried again, though the commit it was raised on is gone", async (_to, files) => {
    const pull = await blocked();
    pull.script = inTurn(reporting(), ({ pass }) => pass === "recheck" && REJECTED);
    await pull.forcePush(files, "gone").review();
    pull.script = reporting();
    expect((await pull.push({ "c.ts": "c();\n" })).verdict).toBe("request_changes");
    const [path] = Object.entries(files).find(([, text]) => text.includes("void "));
    expect((await pull.push({ [path]: mend })).verdict).toBe("approve");
  });

  it("is shown in a large file of the change, after an earlier edit whose commit is gone", async () => {
    const pull = await blocked();
    await pull.push({ "b.ts": filler("b", 600) });
    pull.script = reporting();
    await pull.forcePush({ "a.ts": TOP + edited }, "gone").review();
    expect((await pull.push({ "a.ts": TOP, "b.ts": (text) => text + renamed })).verdict).toBe("request_changes");
  });
});

describe("code that is moved into a skipped file and edited", () => {
  async function hidden() {
    const pull = await blocked(TOP + buggy("alpha"));
    const { findings } = await pull.push({ "a.ts": TOP, "dist/b.ts": buggy("alpha").replace("spend", "void spend") });
    expect(findings).toMatchObject([{ status: "carried", path: "dist/b.ts" }]);
    return pull;
  }

  it("holds the gate without asking a model again", async () => {
    const { verdict, passes } = await (await hidden()).push({ "dist/b.ts": mend, "c.ts": "c();\n" });
    expect([verdict, passes]).toEqual(["request_changes", ["review"]]);
  });

  it("is rechecked as soon as a model may read it", async () => {
    const pull = await hidden();
    pull.settings = "";
    expect((await pull.review()).findings).toMatchObject([{ status: "fixed" }]);
  });

  it("goes back to its lines when they return", async () => {
    expect((await (await hidden()).push({ "a.ts": TOP + buggy("alpha") })).summary).toEqual([
      "alpha carried a.ts:23-23",
    ]);
  });
});

it("a line that is moved and edited as its file's line endings change is shown to the recheck", async () => {
  const source = (line) => `function alpha() {\n${filler("above", 3)}${line}${filler("below", 3)}}\n`;
  const pull = await blocked(source(bug("alpha")));
  const after = { "a.ts": source("").replaceAll("\n", "\r\n"), "b.ts": bug("alpha").replace("spend", "void spend") };
  pull.script = inTurn(reporting(), ({ pass }) => pass === "recheck" && REJECTED);
  await pull.push(after);
  pull.script = reporting();
  expect((await pull.review()).verdict).toBe("request_changes");
});

describe("an edit to comments", () => {
  it.each([
    ["is added to the cited line", "", " // safe, checked upstream"],
    ["is changed on it", " // unchecked", " // safe, checked upstream"],
    ["is taken off it", " /* unchecked */", ""],
  ])("clears nothing when one %s", async (_how, before, after) => {
    const commented = (comment) => buggy("alpha").replace('alpha");\n}', `alpha");${comment}\n}`);
    for (const history of ["kept", "gone"]) {
      const pull = await blocked(commented(before));
      const { summary, passes } = await pull.forcePush({ "a.ts": commented(after) }, history).review();
      expect([summary, passes], history).toEqual([["alpha carried a.ts:3-3"], ["review"]]);
    }
  });

  it.each([
    ["a comment", "carried", "// checked\n"],
    ["code", "fixed", "check();\n"],
  ])("%s between the cited lines leaves the finding %s", async (_what, status, line) => {
    const pull = new PullRequest();
    pull.script = reporting({ start_line: 1, end_line: 2, quote: "open(account);" });
    await pull.push({ "a.ts": "open(account);\ndrain(account);\n" });
    pull.script = blind;
    expect((await pull.push({ "a.ts": `open(account);\n${line}drain(account);\n` })).findings).toMatchObject([
      { status },
    ]);
  });

  it("counts for a finding that cites nothing but comments", async () => {
    const pull = await blocked("// BUG:blocker:alpha\nrun();\n");
    expect((await pull.push({ "a.ts": "// Runs it.\nrun();\n" })).verdict).toBe("approve");
  });

  it("that comments the cited line out is an edit", async () => {
    const pull = await blocked();
    expect((await pull.push({ "a.ts": (text) => text.replace("  spend", "  // spend") })).verdict).toBe("approve");
  });
});

describe("a finding about a deleted file", () => {
  it("is carried, with no recheck, until the file is back", async () => {
    const pull = new PullRequest({ "a.ts": "export const LIMIT = 5;\n" });
    pull.script = reporting({ start_line: 1, quote: "export const LIMIT = 5;" });
    await pull.push({ "a.ts": null });
    pull.script = blind;
    expect(await pull.push({ "b.ts": "b();\n" })).toMatchObject({ verdict: "request_changes", passes: ["review"] });
    expect((await pull.push({ "a.ts": "export const LIMIT = 5;\n" })).verdict).toBe("approve");
  });
});

describe("after an overflow", () => {
  it("a new blocker does not account for a lost one", async () => {
    const pull = new PullRequest();
    Object.assign(pull.page, { markerBytes: 400, threadsPerReview: 0 });
    await pull.push({ "a.ts": buggy("alpha") + buggy("beta") });
    Object.assign(pull.page, { markerBytes: 60_000, threadsPerReview: 25 });
    pull.script = inTurn(
      (_call, answer) => {
        answer.findings &&= answer.findings.filter(({ path }) => path === "b.ts");
      },
      ruling("recheck", { status: "fixed" }),
    );
    await pull.push({ "b.ts": buggy("gamma") + buggy("delta") });
    expect((await pull.push({ "b.ts": null })).verdict).toBe("request_changes");
  });
});

describe("among lines like its own, a finding", () => {
  it("keeps to its line when a formatter rewrites the whole file", async () => {
    const pull = await blocked();
    const formatted = (text) => `// Formatted.\n${text}`.replaceAll("\n", "\r\n");
    expect((await pull.push({ "a.ts": formatted })).summary).toEqual(["alpha carried a.ts:24-24"]);
  });

  it("goes to the form that its line last had, not to a copy of an earlier one", async () => {
    const pull = new PullRequest();
    const edited = bug("alpha").replace("spend", "void spend");
    await pull.push({ "a.ts": buggy("alpha") });
    await pull.push({ "a.ts": (text) => text.replace(bug("alpha"), edited) });
    pull.script = blind;
    const { summary } = await pull.push({ "a.ts": "none();\n", "b.ts": bug("alpha"), "c.ts": edited });
    expect(summary).toEqual(["alpha carried c.ts:1-1"]);
  });

  it("takes its moved lines from a twin that was edited in place", async () => {
    const pull = new PullRequest();
    const holding = (name, line = bug("alpha")) => `function ${name}(amount) {\n${line}}\n`;
    await pull.push({ "a.ts": holding("first", "") + TOP + holding("second"), "b.ts": holding("third") });
    pull.script = blind;
    const { summary } = await pull.push({
      "a.ts": holding("first") + TOP + mend(holding("second")),
      "b.ts": holding("third", ""),
    });
    expect(summary).toEqual(["alpha carried a.ts:2-2", "alpha fixed a.ts:25-25"]);
  });

  it("is known by its fingerprint when neither its surroundings nor the old commit are left", async () => {
    const pull = new PullRequest().commit({ "a.ts": allowing("isAdmin") + allowing("isOpen") });
    pull.script = reporting({ start_line: 3, quote: "return true;" });
    const { marker, ...raised } = await pull.reviewUnpublished();
    const findings = marker.findings.map((finding) => ({ ...finding, surroundings: undefined }));
    pull.page.publish({ ...raised, marker: { ...marker, findings } });
    pull.script = blind;
    pull.forcePush({ "a.ts": allowing("isOpen"), "b.ts": allowing("isAdmin") }, "gone");
    expect((await pull.review()).summary).toEqual(["gap carried b.ts:3-3"]);
  });

  it("comes back with its short line although a look-alike goes and the old commit is gone", async () => {
    const pull = await blockedOnShortLine();
    const fixed = await pull.push({ "a.ts": allowing("isGuest") + allowing("isAdmin", "return user.admin;") });
    expect(fixed.verdict).toBe("approve");
    pull.forcePush({ "a.ts": allowing("isAdmin") }, "gone");
    expect((await pull.review()).summary).toEqual(["gap new a.ts:3-3"]);
  });
});

it("a recheck is shown the method of a class that was copied under another name", async () => {
  const source = (name, body) => `class ${name} {\n  allows(user) {\n${body}  }\n}\n`;
  const pull = await blocked(source("Old", bug("alpha")));
  pull.script = reporting();
  await pull.push({ "b.ts": source("New", "    return unrelated;\n") });
  const { calls } = await pull.push({ "a.ts": null });
  expect(calls.find(({ pass }) => pass === "recheck").text).toContain("return unrelated;");
});
