import { describe, expect, it } from "vitest";
import { bug, buggy, filler, mend, PullRequest, REJECTED, reporting } from "./kit/index.js";

const GUARD = "  requireTrusted(amount);\n";
const sourceOf = (severity) => buggy("alpha", severity).replace("  spend", `${GUARD}  spend`) + filler("end", 5);
const rewrite = (text) => text.replace("spend(", "spendAsRoot(");
const statusesOf = ({ findings }) => findings.map(({ status }) => status);

async function raised(severity = "blocker") {
  const pull = new PullRequest();
  const [{ fingerprint }] = (await pull.push({ "a.ts": sourceOf(severity) })).findings;
  return Object.assign(pull, { fingerprint });
}

async function dismissed(severity) {
  const pull = (await raised(severity)).resolve();
  pull.page.thread().reason = "Safe, thanks to the check above.";
  expect(statusesOf(await pull.review())).toEqual(["dismissed"]);
  return pull;
}

const reworded = (pull, start_line) => reporting({ start_line, message: "unchecked", same_as: pull.fingerprint });

describe("a dismissed finding", () => {
  it("names who dismissed it and why, and passes are told", async () => {
    const { findings, prompts } = await (await dismissed()).review({ full: true });
    const dismissalReason = "Safe, thanks to the check above.";
    expect(findings).toMatchObject([{ status: "dismissed", dismissedBy: "maintainer", dismissalReason }]);
    expect(prompts).toContain(dismissalReason);
  });

  it.each([
    ["its lines are rewritten", "blocker", (pull) => pull.push({ "a.ts": rewrite })],
    [
      "its lines were rewritten in an earlier push that raised nothing",
      "blocker",
      async (pull) => {
        await Object.assign(pull, { script: reporting() }).push({ "a.ts": rewrite });
        return Object.assign(pull, { script: undefined }).review({ full: true });
      },
    ],
    [
      "it blocks now and did not then",
      "note",
      (pull) => Object.assign(pull, { script: reporting({ start_line: 4, message: "alpha" }) }).review({ full: true }),
    ],
    [
      "it is reworded and its definition was edited",
      "blocker",
      (pull) => Object.assign(pull, { script: reworded(pull, 3) }).push({ "a.ts": (text) => text.replace(GUARD, "") }),
    ],
  ])("is raised anew, with its own fingerprint and thread, when %s", async (_when, severity, act) => {
    const pull = await dismissed(severity);
    const result = await act(pull);
    expect([result.verdict, statusesOf(result)]).toEqual(["request_changes", ["new", "dismissed"]]);
    expect(pull.page.threads.map(({ fingerprint }) => fingerprint)).toEqual([
      pull.fingerprint,
      result.findings[0].fingerprint,
    ]);

    pull.script = reporting({ start_line: result.findings[0].start, message: result.findings[0].message });
    expect(statusesOf(await pull.review({ full: true }))).toEqual(["carried", "dismissed"]);
    expect(statusesOf(await pull.resolve().review({ full: true }))).toEqual(["dismissed", "dismissed"]);
  });

  it.each([
    ["it is only moved", () => undefined, (text) => filler("top", 3) + text],
    ["its line gains a comment", () => undefined, (text) => text.replace('alpha");\n}', 'alpha"); // fine\n}')],
    ["its definition is edited, and the words are the same", () => undefined, (text) => text.replace(GUARD, "")],
    ["it is reworded, and only other code was edited", (pull) => reworded(pull, 4), (text) => `${text}more();\n`],
    [
      "it is reworded, and its definition gained a comment",
      (pull) => reworded(pull, 5),
      (text) => text.replace(GUARD, `  // fine\n${GUARD}`),
    ],
  ])("stays silent, and the review says so, when %s", async (_when, scriptFor, edit) => {
    const pull = await dismissed();
    pull.script = scriptFor(pull);
    const result = await pull.push({ "a.ts": edit }, { full: true });
    expect(statusesOf(result)).toEqual(["dismissed"]);
    expect(result.said.join()).toContain("dismissed");
  });

  it("stays silent when it is more severe and still does not block", async () => {
    const pull = await dismissed("note");
    pull.script = reporting({ start_line: 4, message: "alpha", severity: "warning" });
    expect(statusesOf(await pull.review({ full: true }))).toEqual(["dismissed"]);
  });

  it("is not rechecked for a later edit, until its thread is reopened", async () => {
    const pull = await dismissed();
    expect(await pull.push({ "a.ts": mend })).toMatchObject({
      passes: ["review"],
      findings: [{ status: "dismissed" }],
    });
    expect(statusesOf(await pull.reopen().review())).toEqual(["fixed"]);
  });

  it("covers no rewritten lines once its marker is lost", async () => {
    const pull = await dismissed();
    pull.page.reviews = [];
    expect((await pull.push({ "a.ts": rewrite })).verdict).toBe("request_changes");
  });
});

describe("a finding that was both edited and resolved since the last review", () => {
  it("is fixed if it is, so that undoing the fix brings it back", async () => {
    const pull = (await raised()).resolve();
    expect(statusesOf(await pull.push({ "a.ts": mend }))).toEqual(["fixed"]);
    expect(statusesOf(await pull.revert().review())).toEqual(["new"]);
  });

  it("is otherwise dismissed, and the review says that it is still there", async () => {
    const pull = (await raised()).resolve();
    pull.script = reporting();
    const result = await pull.push({ "a.ts": rewrite });
    expect([statusesOf(result), result.passes.includes("recheck")]).toEqual([["dismissed"], true]);
    expect(`${result.said} ${result.findings[0].reason}`).toMatch(/still there/);
    expect((await pull.review()).calls).toEqual([]);
  });

  it.each([
    ["its guard is removed", { "a.ts": (text) => text.replace(GUARD, "") }, 3],
    ["its line moves to another function", { "a.ts": `function beta(amount) {\n${bug("alpha")}}\n` }, 2],
  ])("is raised anew in other words when %s, which the person cannot have seen", async (_when, files, line) => {
    const pull = (await raised()).resolve();
    pull.script = reworded(pull, line);
    expect(statusesOf(await pull.push(files))).toEqual(["new", "dismissed"]);
  });

  it("is raised anew when it is rewritten in another file", async () => {
    const pull = (await raised()).resolve();
    const result = await pull.push({ "a.ts": filler("end", 5), "b.ts": rewrite(buggy("alpha")) });
    expect([result.verdict, statusesOf(result)]).toEqual(["request_changes", ["new", "dismissed"]]);
  });

  it("is rechecked on the next run if that recheck failed", async () => {
    const pull = (await raised()).resolve();
    pull.script = ({ pass }) => pass === "recheck" && REJECTED;
    expect(statusesOf(await pull.push({ "a.ts": mend }))).toEqual(["dismissed"]);
    pull.script = undefined;
    expect(statusesOf(await pull.review())).toEqual(["fixed"]);
  });
});

describe("a run that cannot read which threads are resolved", () => {
  async function unread(pull, act) {
    pull.page.unreadable = "HTTP 502";
    const result = await act();
    Object.assign(pull, { script: reporting() }).page.unreadable = undefined;
    return result;
  }

  it("counts a dismissed finding, for that run alone", async () => {
    const pull = await dismissed();
    expect(statusesOf(await unread(pull, () => pull.review()))).toEqual(["carried"]);
    expect(await pull.review()).toMatchObject({ verdict: "approve", previousVerdict: "request_changes" });
  });

  it("lets no dismissal cover lines that were rewritten", async () => {
    const pull = await dismissed();
    await unread(pull, () => pull.push({ "a.ts": rewrite }));
    const after = await pull.review();
    expect([after.verdict, statusesOf(after)]).toEqual(["request_changes", ["carried", "dismissed"]]);
  });

  it("does not make an old dismissal of lines that were edited look like a new one", async () => {
    const pull = await dismissed();
    pull.script = (call, answer) => (call.pass === "review" ? reporting()(call, answer) : undefined);
    await unread(pull, () => pull.push({ "a.ts": rewrite }));
    const after = await Object.assign(pull, { script: undefined }).review({ full: true });
    expect([after.verdict, statusesOf(after)]).toEqual(["request_changes", ["new", "dismissed"]]);
  });

  it.each([
    ["seen by an earlier run", () => dismissed("note")],
    ["seen by no run yet", async () => (await raised("note")).resolve()],
  ])("lets no dismissal of a note, %s, cover a blocker", async (_when, start) => {
    const pull = Object.assign(await start(), { script: reporting({ start_line: 4, message: "alpha" }) });
    await unread(pull, () => pull.review({ full: true }));
    const after = await pull.review();
    expect([after.verdict, statusesOf(after)]).toEqual(["request_changes", ["carried", "dismissed"]]);
  });

  it("remembers a dismissal when it cannot tell who edited the review either", async () => {
    const pull = await dismissed();
    pull.page.reviews = pull.page.reviews.slice(-1);
    pull.page.reviews[0].requestsChanges = true;
    expect(statusesOf(await unread(pull.damage("edited by someone else"), () => pull.review()))).toEqual(["carried"]);
    const after = await Object.assign(pull, { script: undefined }).push({ "a.ts": rewrite });
    expect([after.verdict, statusesOf(after)]).toEqual(["request_changes", ["new", "dismissed"]]);
  });

  it("makes no second finding of one that nobody dismissed", async () => {
    const pull = await raised();
    pull.script = reworded(pull, 3);
    const result = await unread(pull, () => pull.push({ "a.ts": (text) => text.replace(GUARD, "") }));
    expect(statusesOf(result)).toEqual(["carried"]);
  });

  it("still sees a fix", async () => {
    const pull = await dismissed();
    expect(statusesOf(await unread(pull, () => pull.push({ "a.ts": mend })))).toEqual(["fixed"]);
  });
});

it("a credential in the reason for a dismissal is masked", async () => {
  const token = ["ghp", "Zq8Lw3Xv9Rk2Tn7Yb4Hs6Jd1Mf5Pc0Ga3UeV"].join("_");
  const pull = (await raised()).resolve();
  pull.page.thread().reason = `We call it with ${token} only.`;
  const { findings, prompts } = await pull.review({ full: true });
  expect(findings[0].dismissalReason).toBe("We call it with [masked] only.");
  expect(prompts).toContain("We call it with [masked] only.");
});

it.each([
  ["confirmed", ["new", "dismissed"]],
  ["unsure", ["dismissed"]],
])("a dismissed warning that may block is verified, and %s gives %j", async (status, statuses) => {
  const pull = await dismissed("warning");
  const again = reporting({ start_line: 4, message: "alpha", severity: "warning", may_block: true });
  pull.script = (call, answer) => {
    if (call.pass !== "verify") return again(call, answer);
    answer.results = [{ id: pull.fingerprint, status, severity: "blocker", reason: "No caller checks it." }];
  };
  const result = await pull.review({ full: true });
  expect([result.passes, statusesOf(result)]).toEqual([["review", "verify"], statuses]);
});
