import { describe, expect, it } from "vitest";
import { blind, bug, buggy, filler, mend, Page, PullRequest, REJECTED, reporting } from "./kit/index.js";

const SOURCE = filler("top", 5) + buggy("alpha") + filler("end", 5);

async function blocked(settings) {
  const pull = new PullRequest({}, settings);
  const first = await pull.push({ "a.ts": SOURCE });
  expect(first.summary).toEqual(["alpha new a.ts:8-8"]);
  return Object.assign(pull, { fingerprint: first.findings[0].fingerprint });
}

describe("a dismissal", () => {
  it("is silent on every later run, until the thread is reopened", async () => {
    const pull = (await blocked()).resolve();
    expect(await pull.review()).toMatchObject({ verdict: "approve", findings: [{ dismissedBy: "maintainer" }] });
    expect((await pull.review({ full: true })).summary).toEqual(["alpha dismissed a.ts:8-8"]);
    expect((await pull.reopen().review()).summary).toEqual(["alpha carried a.ts:8-8"]);
    expect(pull.page.threads).toHaveLength(1);
  });

  it("ends with its thread, and the finding gets another", async () => {
    const pull = (await blocked()).resolve();
    await pull.review();
    pull.page.threads = [];
    expect((await pull.review()).verdict).toBe("request_changes");
    expect(pull.page.threads).toHaveLength(1);
  });
});

describe("a finding that is reported again", () => {
  it.each([
    ["in other spelling", () => ({ message: "`Alpha`." })],
    ["in other words, as the same", (same_as) => ({ message: "beta", same_as })],
    ["as a note", () => ({ message: "alpha", severity: "note" })],
  ])("%s is the same blocker", async (_how, fields) => {
    const pull = await blocked();
    pull.script = reporting({ start_line: 8, ...fields(pull.fingerprint) });
    const { findings, passes } = await pull.review({ full: true });
    expect(findings).toMatchObject([{ fingerprint: pull.fingerprint, status: "carried", severity: "blocker" }]);
    expect(passes).toEqual(["review"]);
  });

  it("as more severe becomes so", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha", "note") });
    pull.script = reporting({ start_line: 3, message: "alpha" });
    expect((await pull.review({ full: true })).findings).toMatchObject([{ status: "carried", severity: "blocker" }]);
  });
});

describe("under a model that calls everything fixed", () => {
  it.each([
    ["lines are added above it", (pull) => pull.commit({ "a.ts": (text) => filler("x", 3) + text }), "a.ts:11-11"],
    ["its file is renamed", (pull) => pull.commit({ "a.ts": null, "b.ts": SOURCE }), "b.ts:8-8"],
    ["the base is merged in", (pull) => pull.commitOnBase({ "b.ts": "b();\n" }).mergeBaseIn(), "a.ts:8-8"],
    ["history is rewritten", (pull) => pull.forcePush({ "a.ts": filler("x", 3) + SOURCE }), "a.ts:11-11"],
    ["its commit is gone", (pull) => pull.forcePush({ "a.ts": null, "b.ts": buggy("alpha") }, "gone"), "b.ts:3-3"],
  ])("a blocker keeps its fingerprint when %s", async (_when, change, place) => {
    const pull = await blocked();
    pull.script = blind;
    const { summary, findings } = await change(pull).review();
    expect([summary, findings[0].fingerprint]).toEqual([[`alpha carried ${place}`], pull.fingerprint]);
  });

  it.each([
    ["re-wrapped", { "a.ts": (text) => text.replace("spend(amount, ", "spend(\n    amount,\n    ") }, "a.ts:8-10"],
    ["given other line endings", { "a.ts": (text) => text.replaceAll("\n", "\r\n") }, "a.ts:8-8"],
    ["moved to another file", { "a.ts": mend, "b.ts": filler("b", 40) + bug("alpha") }, "b.ts:41-41"],
    ["moved into an ignored file", { "a.ts": null, "dist/a.ts": bug("alpha") }, "dist/a.ts:1-1"],
  ])("a blocker whose line is %s stays open", async (_how, files, place) => {
    const pull = await blocked('[ignore]\npaths = ["dist/"]');
    pull.script = blind;
    expect((await pull.push(files)).summary).toEqual([`alpha carried ${place}`]);
  });

  it("a blocker that was edited, stood, and was put back stays open", async () => {
    const pull = await blocked();
    await pull.push({ "a.ts": (text) => text.replace("spend(", "void spend(") });
    pull.script = blind;
    expect((await pull.push({ "a.ts": (text) => text.replace("void ", "") })).verdict).toBe("request_changes");
  });

  it("a fixed blocker returns with its lines, and its old thread no longer dismisses it", async () => {
    const pull = await blocked();
    pull.script = blind;
    expect((await pull.push({ "a.ts": mend })).verdict).toBe("approve");
    pull.resolve();
    expect((await pull.review()).summary).toEqual(["alpha fixed a.ts:8-8"]);
    pull.revert();
    expect((await pull.review()).summary).toEqual(["alpha new a.ts:8-8"]);
    pull.page.threads.pop();
    expect((await pull.review()).summary).toEqual(["alpha carried a.ts:8-8"]);
  });

  it("indentation is an edit in Python", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.py": `if ok:\n  pass\n${bug("alpha")}` });
    pull.script = blind;
    expect((await pull.push({ "a.py": (text) => text.replace("  spend", "spend") })).verdict).toBe("approve");
  });
});

describe("a recheck", () => {
  it.each([
    ["fails", () => REJECTED, 1],
    ["gives no answer", (_call, answer) => answer.results?.pop(), 1],
    ["is unsure", (_call, answer) => Object.assign(answer.results?.[0] ?? {}, { status: "unsure" }), 0],
  ])("that %s clears nothing", async (_how, script, callsOnRerun) => {
    const pull = await blocked();
    pull.script = (call, answer) => call.pass === "recheck" && script(call, answer);
    expect((await pull.push({ "a.ts": mend })).verdict).toBe("request_changes");
    expect((await pull.review()).calls).toHaveLength(callsOnRerun);
  });

  it("is overruled when another pass finds the defect again", async () => {
    const pull = await blocked();
    pull.script = (call, answer) => call.pass === "recheck" && Object.assign(answer.results[0], { status: "fixed" });
    expect((await pull.push({ "a.ts": (text) => text.replace("spend(", "void spend(") })).summary).toEqual([
      "alpha carried a.ts:8-8",
    ]);
  });

  it("is not shown what a deleted ignored file held", async () => {
    const pull = await blocked('[ignore]\npaths = ["private/"]');
    await pull.push({ "a.ts": null, "private/a.ts": `${bug("alpha")}hush();\n` });
    const { verdict, prompts } = await pull.push({ "private/a.ts": null });
    expect([verdict, prompts.includes("hush")]).toEqual(["approve", false]);
  });

  it("clears a finding whose file was deleted", async () => {
    expect((await (await blocked()).push({ "a.ts": null })).verdict).toBe("approve");
  });
});

describe("a finding about removed code", () => {
  const guard = "if (!user) {\n  deny();\n}\n";
  it.each([
    ["between equal brackets", `if (a) {\n  b();\n}\n${guard}\nserve();\n`, "a.ts:2-5"],
    ["at the top", `${guard}serve();\n`, "a.ts:1-1"],
    ["at the bottom", `serve();\n${guard}`, "a.ts:1-1"],
    ["that was the whole file", guard, "a.ts:1-1"],
  ])("%s holds until that code is back", async (_where, original, place) => {
    const pull = new PullRequest({ "a.ts": original });
    const without = original.replace(guard, "") || null;
    pull.script = reporting({ quote: "if (!user) {" });
    expect((await pull.push({ "a.ts": without })).summary).toEqual([`gap new ${place}`]);
    pull.script = blind;
    expect((await pull.push({ "b.ts": "b();\n" })).verdict).toBe("request_changes");
    expect((await pull.push({ "a.ts": original })).verdict).toBe("approve");
    expect((await pull.push({ "a.ts": without })).verdict).toBe("request_changes");
  });
});

describe("identity", () => {
  it("a dismissal covers one credential, not whichever stands on its line", async () => {
    const [one, two] = ["R7k2", "Z1m8"].map((start) => `"ghp_${start}Vx9QmB4nT6wY1cZ8dF3hJ5sL0pA2eG4u"`);
    const pull = new PullRequest();
    const statuses = async (line) => (await pull.push({ "a.ts": line })).findings.map(({ status }) => status);
    await statuses(`use(${one});\n`);
    pull.resolve();
    expect(await statuses(`login(${one});\n`)).toEqual(["dismissed"]);
    expect(await statuses(`login(${two});\n`)).toEqual(["new", "dismissed"]);
    expect(await statuses(`login(${one}, ${two});\n`)).toEqual(["carried", "dismissed"]);
  });

  it("a finding that is edited and moved out of a deleted file keeps its fingerprint", async () => {
    const pull = await blocked();
    const moved = filler("other", 30) + buggy("alpha").replace("spend(", "void spend(");
    const { summary, findings } = await pull.push({ "a.ts": null, "b.ts": moved });
    expect([summary, findings[0].fingerprint]).toEqual([["alpha carried b.ts:33-33"], pull.fingerprint]);
  });

  it("a common line brings a fixed finding back only in its own function", async () => {
    const allow = (name) => `function ${name}() {\n  return true;\n}\n`;
    const pull = new PullRequest();
    pull.script = reporting({ start_line: 2, quote: "return true;" });
    await pull.push({ "a.ts": allow("a") + allow("b") });
    pull.script = blind;
    await pull.push({ "a.ts": (text) => text.replace("true", "ok()") });
    expect((await pull.push({ "a.ts": (text) => text + allow("c") })).summary).toEqual(["gap fixed a.ts:2-2"]);
    expect((await pull.push({ "a.ts": (text) => text.replace("ok()", "true") })).summary).toEqual(["gap new a.ts:2-2"]);
  });

  it("overlapping reports are one finding wherever in a long range they meet", async () => {
    const pull = new PullRequest();
    pull.script = reporting({ start_line: 2, end_line: 90 }, { start_line: 80 }, { start_line: 95 });
    expect((await pull.push({ "a.ts": filler("a", 99) })).summary).toEqual(["gap new a.ts:2-90", "gap new a.ts:95-95"]);
  });

  it("a dismissal does not silence the same message at a second place in the symbol", async () => {
    const pull = await blocked();
    pull.resolve();
    const { summary, findings } = await pull.push({
      "a.ts": (text) => text.replace("}\n", `  wait();\n${bug("alpha")}}\n`),
    });
    expect(summary).toEqual(["alpha new a.ts:10-10", "alpha dismissed a.ts:8-8"]);
    expect(findings[0].fingerprint).not.toBe(findings[1].fingerprint);
  });

  const edited = bug("alpha").replace("spend", "void spend");
  it.each([
    ["a rewrite that keeps its function", `start();\nfunction alpha() {\n${edited}};\nstop();\n`, ["dismissed"]],
    ["an edit in a renamed function", filler("top", 5) + buggy("beta").replace(bug("beta"), edited), ["dismissed"]],
    ["a rewrite with another function", `start();\nfunction beta() {\n${edited}};\nstop();\n`, ["new", "dismissed"]],
  ])("a dismissed message that is reported after %s", async (_what, text, statuses) => {
    const pull = await blocked();
    pull.resolve();
    expect((await pull.push({ "a.ts": text })).findings.map(({ status }) => status)).toEqual(statuses);
  });

  it.each([
    ["on its lines", { start_line: 8, severity: "warning" }, 1],
    ["on other lines", { start_line: 2, severity: "warning" }, 2],
    ["that is more severe", { start_line: 8, severity: "blocker" }, 2],
  ])("a rewording of a dismissed warning %s", async (_which, fields, count) => {
    const pull = new PullRequest();
    const { findings } = await pull.push({ "a.ts": filler("top", 5) + buggy("alpha", "warning") });
    pull.resolve();
    pull.script = reporting({ ...fields, same_as: findings[0].fingerprint });
    const again = await pull.review({ full: true });
    expect(again.findings).toHaveLength(count);
    expect(again.said.join().includes("stays dismissed")).toBe(count === 1);
  });
});

describe("state", () => {
  it("joins what another run posted meanwhile", async () => {
    const pull = new PullRequest();
    const other = await pull.push({ "a.ts": buggy("alpha") });
    const posted = pull.page;
    pull.page = new Page();
    pull.script = (_call, answer) => {
      answer.findings = [];
      pull.page = posted;
    };
    const joined = await pull.review();
    expect(joined.summary).toEqual(["alpha carried a.ts:3-3"]);
    expect(joined.spend.totalUsd).toBeCloseTo(other.spend.runUsd + joined.spend.runUsd, 9);
  });

  it("holds the gate for blockers that an overflow lost, until a person dismisses them", async () => {
    const pull = new PullRequest();
    pull.page.markerBytes = 400;
    await pull.push({ "a.ts": Array.from({ length: 30 }, (_, i) => buggy(`f${i}`)).join("") });
    pull.page.markerBytes = 60_000;
    pull.script = blind;
    for (const thread of pull.page.threads) thread.dismissedBy = "maintainer";
    expect((await pull.review()).summary[0]).toMatch(/^5 blocking findings .* new/);
    expect((await pull.push({ "a.ts": null })).verdict).toBe("request_changes");
    pull.resolve();
    expect((await pull.review()).verdict).toBe("approve");
  });

  it("rechecks a check's finding by running the check, wherever the mend is", async () => {
    const pull = new PullRequest();
    const settings = '[models.deep]\nprovider = "own"\nname = "m"\n';
    expect((await pull.push({ ".demur.toml": settings })).verdict).toBe("request_changes");
    const mended = await pull.push({
      ".demur.toml": `${settings}\n[providers.own]\nfamily = "openai"\nbase_url = "http://localhost/v1"\n`,
    });
    expect([mended.verdict, mended.calls.map(({ pass }) => pass)]).toEqual(["approve", ["review"]]);
  });
});
