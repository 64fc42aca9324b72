// 4e023b4.json is what the release of that commit wrote, with the optional fields that it added. Never regenerate it.
//
// pullRequest  Three pushes. Each finding but the credential's is named after its file, and after what became of it:
//   guarded, called, removed   fixed by a guard in its function, by one in caller.ts, and by removing one of two lines
//   fixed, returned            fixed on its own line, which has a copy below; fixed, and then put back
//   pending, nearby, resolved  its recheck got no answer, after an edit of its line, beside it, and along with a dismissal
//   push                       its line was deleted, and the recheck said that it stands, but not where
//   edited, dismissed          still there after an edit of its line; dismissed with a reason
//   the rest                   open and untouched
// partlyRead   A waived file, and then a large one of which one pass failed.
// stateFile    Two runs with --remember and a `demur dismiss --reason` between them, and the second one's report.
import { decodeMarker, decodeTag } from "@demur/marker";
import { describe, expect, it } from "vitest";
import { blind, buggy, filler, inTurn, mend, reporting, ruling } from "../../packages/engine/tests/kit/index.js";
import stored from "./4e023b4.json" with { type: "json" };
import { replayPullRequest, replayStateFile, squashAndPrune, statesOf } from "./replay.fixture.js";

const { pullRequest, partlyRead, stateFile } = stored;
const { marker, threads, overflow } = pullRequest;
const { subject, findings } = marker;

const REASON = "The gateway caps the amount.";
const UNRELATED = { "next.ts": "next();\n" };
/** Those whose recheck is still due. */
const DUE = ["nearby", "pending", "resolved"];
/** Those whose cited lines are no longer in the head. */
const ADRIFT = ["pending", "push", "resolved"];

const named = (message, list = findings) => list.find((each) => each.message === message);
const allBut = (messages) => findings.filter(({ message }) => !messages.includes(message));
const statusOf = ({ state }) => (state === "open" ? "carried" : state);
const asStored = (list) => statesOf(list.map((each) => ({ ...each, status: statusOf(each) })));
const without = (text) => (old) => old.replace(new RegExp(`.*${text}.*\n`), "");
const rewritten = (old) => old.replace("spend(amount,", "spend(amount * 100,");

/** Finds nothing, and answers no recheck. */
const silent = inTurn(blind, ({ pass }, answer) => {
  if (pass === "recheck") answer.results = [];
});

/** Calls everything fixed, and for one finding quotes the fix. */
function quoting(message, quote) {
  const { fingerprint, path } = named(message);
  return inTurn(blind, ({ pass }, answer) => {
    const result = pass === "recheck" && answer.results.find(({ id }) => id === fingerprint);
    if (result) result.fixed_by = { path, quote };
  });
}

const storedPullRequest = (more) =>
  replayPullRequest({ ...pullRequest, subject, reviews: [pullRequest.body], ...more });

/** What became of a stored finding, going by its fingerprint. */
function outcome(result, message) {
  return result.findings.find(({ fingerprint }) => fingerprint === named(message).fingerprint);
}

function rechecked({ calls }) {
  const claims = calls.flatMap(({ pass, claims }) => (pass === "recheck" ? claims : []));
  return [...new Set(claims.map(({ message }) => message))].sort();
}

function expectKept(result, kept, shift = () => 0) {
  for (const finding of kept) {
    const { message, severity, path, start, end } = finding;
    const place = { path, start: start + shift(path), end: end + shift(path) };
    expect(outcome(result, message), message).toMatchObject({ message, severity, status: statusOf(finding), ...place });
  }
}

/** Every path into a JSON value, such as `.findings[].fixed_by.line`, with the type of what is there. */
function fieldsOf(value, path = "") {
  if (value === null) return [path];
  if (Array.isArray(value)) return [path, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
  return [path, ...Object.entries(value).flatMap(([key, each]) => fieldsOf(each, `${path}.${key}`))];
}

describe("the formats", () => {
  it.each([
    ["a pull request's marker", pullRequest.body, marker],
    ["a marker with unread parts and a waiver", partlyRead.body, partlyRead.marker],
    ["a state file", stateFile.text, stateFile.marker],
  ])("open %s whole", (_what, body, marker) => {
    expect(decodeMarker(body)).toEqual({ kind: "found", marker });
  });

  it("open an overflow marker whole", () => {
    expect(decodeMarker(overflow.body)).toEqual({ kind: "overflow", overflow: overflow.value });
  });

  it("open every tag whole", () => {
    for (const { body, tag } of threads) expect(decodeTag(body)).toEqual({ subject, ...tag });
  });
});

describe("a pull request that the release reviewed", () => {
  it("goes on with a delta, its spend, and every finding where and as it was", async () => {
    const { repo, run } = storedPullRequest();
    repo.commit(UNRELATED);
    const result = await run();
    expect(result.verdict).toBe("request_changes");
    expect(result.scope).toMatchObject({ kind: "delta", since: marker.head });
    expect(result.spend.totalUsd).toBeCloseTo(marker.spend.totalUsd + result.spend.runUsd, 9);
    expect(result.findings).toHaveLength(findings.length);
    // The rechecks of these two were due, and need no quote.
    expectKept(result, allBut(["pending", "resolved"]));
  });

  it("gets no second finding for what a full review sees again", async () => {
    const open = ["edited", "python", "returned", "spaced", "twin", "dismissed"].map((message) => named(message));
    const again = open.map(({ path, start, end, severity, message }) => {
      return { path, start_line: start, end_line: end, severity, message };
    });
    const result = await storedPullRequest().run(inTurn(silent, reporting(...again)), { full: true });
    expect(statesOf(result.findings)).toEqual(asStored(findings));
  });

  it("keeps its findings through new comments, and follows them down their files", async () => {
    const { repo, run } = storedPullRequest();
    const moved = ["called.ts", "caller.ts", "dismissed.ts", "guarded.ts", "removed.ts", "spaced.ts", "twin.ts"];
    repo.commit({
      ...Object.fromEntries(moved.map((path) => [path, (old) => `// Payments.\n\n${old}`])),
      "edited.ts": (old) => old.replace("In cents.", "In pence."),
    });
    expectKept(await run(), allBut([...DUE, ...ADRIFT]), (path) => (moved.includes(path) ? 2 : 0));
  });

  it("has open findings cleared by their fixes", async () => {
    const { repo, run } = storedPullRequest();
    repo.commit({
      "bottom.ts": (old) => `${old}close(file);\n`,
      "comment.ts": (old) => old.replace("dollars", "cents"),
      "python.py": mend,
      "spaced.ts": (old) => old.replace("/ ", "./"),
      "token.ts": "login(process.env.TOKEN);\n",
    });
    const result = await run(quoting("bottom", "close(file);"));
    for (const path of ["bottom.ts", "comment.ts", "python.py", "spaced.ts", "token.ts"]) {
      const { message } = findings.find((each) => each.path === path);
      expect(outcome(result, message).status, path).toBe("fixed");
    }
  });

  it("has the unread part of its owed file read", async () => {
    const { spend, head, unread } = partlyRead.marker;
    const result = await replayPullRequest({ ...partlyRead, subject, reviews: [partlyRead.body] }).run();
    expect(result.scope).toMatchObject({ kind: "delta", since: head });
    expect(result.coverage).toMatchObject({ reviewed: ["large.ts"], owed: [] });
    expect(result.spend.totalUsd).toBeCloseTo(spend.totalUsd + result.spend.runUsd, 9);
    const shown = new Set(result.calls.flatMap(({ rows }) => rows.map(({ line }) => line)));
    for (const { start, end } of unread[0].lines) expect([shown.has(start), shown.has(end)]).toEqual([true, true]);
  });
});

describe("the rechecks that the release left", () => {
  it("are made on the same head, and can find a fix", async () => {
    const result = await storedPullRequest().run(quoting("nearby", "requireFunds(amount);"));
    expect(rechecked(result)).toEqual(DUE);
    for (const message of DUE) expect(outcome(result, message).status, message).toBe("fixed");
    expectKept(result, allBut(DUE));
  });

  it("are not repeated once they are answered", async () => {
    const { run } = storedPullRequest();
    expect(rechecked(await run(ruling("recheck", { status: "present" })))).toEqual(DUE);
    const again = await run();
    expect(rechecked(again)).toEqual([]);
    expect(statesOf(again.findings)).toEqual(asStored(findings));
  });

  it("include one after the next edit, for a finding that stands nobody knows where", async () => {
    const { repo, run } = storedPullRequest();
    repo.commit({ "push.ts": (old) => old.replace("}", "  queue.enqueue(job);\n}") });
    const result = await run(quoting("push", "queue.enqueue(job);"));
    expect(outcome(result, "push").status).toBe("fixed");
  });
});

describe("a dismissal on that pull request", () => {
  const raising = (more) => inTurn(silent, reporting({ path: "dismissed.ts", start_line: 3, end_line: 3, ...more }));
  const reworded = raising({ message: "The amount has no cap", same_as: named("dismissed").fingerprint });
  const inItsFile = (result) => result.findings.filter(({ path }) => path === "dismissed.ts");

  it("keeps its reason, and covers a rewording while its function is as it was", async () => {
    const result = await storedPullRequest().run(reworded, { full: true });
    expect(inItsFile(result)).toMatchObject([
      { fingerprint: named("dismissed").fingerprint, status: "dismissed", dismissedBy: "maintainer" },
    ]);
    expect(result.calls.some(({ pass, text }) => pass === "review" && text.includes(REASON))).toBe(true);
  });

  it.each([
    ["rewritten lines", rewritten, raising({ message: "dismissed" })],
    ["a rewording once its function is edited", (old) => old.replace("log(", "uncap("), reworded],
  ])("does not cover %s", async (_what, edit, script) => {
    const { repo, run } = storedPullRequest();
    repo.commit({ "dismissed.ts": edit });
    const raised = inItsFile(await run(script)).filter(({ status }) => status === "new");
    expect(raised).toHaveLength(1);
    expect(raised[0].fingerprint).not.toBe(named("dismissed").fingerprint);
  });

  it("ends when its thread is reopened", async () => {
    const { page, run } = storedPullRequest();
    for (const thread of page.threads) thread.dismissedBy = undefined;
    expect(outcome(await run(), "dismissed").status).toMatch(/^(new|carried)$/);
  });

  it("is not made by resolving the thread that a finding had before it came back", async () => {
    const { page, run } = storedPullRequest();
    const [old, newest] = page.threads.filter((_thread, index) => threads[index].tag.finding.message === "returned");
    old.dismissedBy = "author";
    expect(outcome(await run(), "returned").status).toBe("carried");
    newest.dismissedBy = "author";
    expect(outcome(await run(), "returned").status).toBe("dismissed");
  });
});

describe("a finding that the release saw fixed", () => {
  const FIXED = ["guarded", "called", "removed", "fixed"];

  it.each([
    ["guarded", "its guard is removed", { "guarded.ts": without("throw") }],
    ["called", "its caller's guard is removed", { "caller.ts": without("assertPositive") }],
    ["removed", "the removed line is put back", { "removed.ts": pullRequest.commits[1].files["removed.ts"] }],
    ["fixed", "its own line is put back", { "fixed.ts": pullRequest.commits[1].files["fixed.ts"] }],
  ])("(%s) comes back when %s", async (message, _when, files) => {
    const { repo, run } = storedPullRequest();
    repo.commit(files);
    const result = await run();
    for (const each of FIXED) expect(outcome(result, each).status, each).toBe(each === message ? "new" : "fixed");
  });
});

describe("once the commits that the release reviewed are gone", () => {
  it("open, fixed and dismissed findings keep their status and place", async () => {
    const { repo, run } = storedPullRequest();
    squashAndPrune(repo);
    const result = await run();
    expect(result.scope).toMatchObject({ kind: "full", reason: "history-rewritten" });
    expect(result.findings).toHaveLength(findings.length);
    expectKept(result, allBut(ADRIFT));
  });

  it("findings whose lines were edited keep their status until a recheck answers", async () => {
    const { repo, run } = storedPullRequest();
    squashAndPrune(repo);
    expect(statesOf((await run(silent)).findings)).toEqual(asStored(findings));
  });

  it("open findings are found by their hashes, at other lines", async () => {
    const { repo, run } = storedPullRequest();
    const moved = ["comment", "edited", "spaced", "twin"].map((message) => named(message));
    repo.commit(Object.fromEntries(moved.map(({ path }) => [path, (old) => filler("a", 5) + old])));
    squashAndPrune(repo);
    expectKept(await run(), moved, () => 5);
  });
});

describe("when the release's marker is unusable", () => {
  const open = findings.filter(({ state }) => state === "open");

  it("the tags bring back findings, dismissals and spend", async () => {
    const { page, run } = storedPullRequest();
    page.damage("garbled");
    const result = await run(silent);
    expect(result.scope).toMatchObject({ kind: "full", reason: "state-unusable" });
    expect(statesOf(result.findings)).toMatchObject(asStored(findings.filter(({ state }) => state !== "fixed")));
    expect(result.spend.totalUsd).toBeCloseTo(threads.at(-1).tag.totalUsd + result.spend.runUsd, 9);
  });

  it("no model can clear a recovered finding whose lines stand", async () => {
    const { page, run } = storedPullRequest();
    page.damage("garbled");
    // The tag of "edited" knows only its first lines.
    expectKept(
      await run(),
      open.filter(({ message }) => ![...ADRIFT, "edited"].includes(message)),
    );
  });

  it("an overflow's blockers are accounted for by their tags", async () => {
    const result = await storedPullRequest({ reviews: [overflow.body] }).run(silent);
    expect(result.scope).toMatchObject({ kind: "full", reason: "state-unusable" });
    expect(statesOf(result.findings)).toMatchObject(asStored(open));
    expect(result.findings.filter(({ status }) => status === "new")).toEqual([]);
  });

  it("an overflow keeps its spend, and holds the gate while its blockers are unaccounted for", async () => {
    const { repo, run } = storedPullRequest({ reviews: [overflow.body], threads: [] });
    // A built-in check would find the credential again, and block for that.
    repo.commit({ "token.ts": null });
    const result = await run();
    expect(result.verdict).not.toBe("approve");
    expect(result.spend.totalUsd).toBeCloseTo(overflow.value.spend.totalUsd + result.spend.runUsd, 9);
  });
});

describe("the release's state file", () => {
  const { commits, marker, report } = stateFile;
  const fingerprintOf = (message) => named(message, marker.findings).fingerprint;

  it.each([[["--remember"]], [["--state", stateFile.path]]])("goes on with %j", async (flags) => {
    const { repo, run } = await replayStateFile(commits, stateFile);
    repo.commit(UNRELATED);
    const { scope, spend, findings, coverage } = await run(...flags);
    expect(scope).toMatchObject({ kind: "delta", since: marker.head });
    expect(coverage.reviewed).toEqual(expect.arrayContaining([...marker.owed, "next.ts"]));
    expect(spend.total_usd).toBeCloseTo(marker.spend.totalUsd + spend.run_usd, 9);
    expect(statesOf(findings)).toEqual(asStored(marker.findings));
    for (const { fingerprint, path, start_line, end_line, fixed_by } of report.findings) {
      expect(findings).toContainEqual(expect.objectContaining({ fingerprint, path, start_line, end_line, fixed_by }));
    }
  });

  it("keeps a dismissal's reason when it is written again, and the dismissal covers no rewritten lines", async () => {
    const { repo, model, run } = await replayStateFile(commits, stateFile);
    await run("--remember");
    model.calls.length = 0;
    repo.commit({ "dismissed.ts": rewritten });
    const again = { path: "dismissed.ts", start_line: 3, end_line: 3, severity: "blocker", message: "dismissed" };
    model.respond = ({ pass }) => pass === "review" && { findings: [{ ...again, harm: "Harm." }] };
    const raised = (await run("--remember")).findings.filter(({ status }) => status === "new");
    expect(model.calls.some(({ pass, text }) => pass === "review" && text.includes(REASON))).toBe(true);
    expect(raised).toMatchObject([again]);
    expect(raised[0].fingerprint).not.toBe(fingerprintOf("dismissed"));
  });

  it("has a finding brought back by the removal of its guard", async () => {
    const { repo, run } = await replayStateFile(commits, stateFile);
    repo.commit({ "guarded.ts": buggy("guarded") });
    expect(statesOf((await run("--remember")).findings)[fingerprintOf("guarded")]).toBe("new");
  });

  it("keeps every status once the commits are gone", async () => {
    const { repo, run } = await replayStateFile(commits, stateFile);
    squashAndPrune(repo);
    expect(statesOf((await run("--remember")).findings)).toEqual(asStored(marker.findings));
  });

  it("gives a JSON report with every field that the release's had", async () => {
    const { repo, model, run } = await replayStateFile(commits, stateFile);
    const paid = await run("--remember");
    // These fill the lists of skipped files, owed files and notices.
    repo.commit({ ...UNRELATED, "package-lock.json": "[]\n" });
    model.respond = () => ({ error: "Rejected." });
    const failed = await run("--remember");
    const fields = new Set([paid, failed].flatMap((each) => fieldsOf(each)));
    expect(paid.version).toBe(report.version);
    expect(fieldsOf(report).filter((field) => !fields.has(field))).toEqual([]);
  });
});
