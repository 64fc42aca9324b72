import { describe, expect, it } from "vitest";
import { Branch, bug, buggy, filler, mend, REJECTED } from "./branch.fixture.js";

async function blocked(settings) {
  const branch = new Branch({}, settings);
  const first = await branch.push({ "a.ts": filler("top", 5) + buggy("alpha") + filler("end", 5) });
  expect(first.summary).toEqual(["alpha new a.ts:8-8"]);
  return Object.assign(branch, { fingerprint: first.findings[0].fingerprint });
}
const reporting =
  (...findings) =>
  (call, answer) => {
    if (call.pass === "review")
      answer.findings = findings.map((each) => ({ path: "a.ts", severity: "blocker", message: "gap", ...each }));
  };

describe("under a model that calls everything fixed", () => {
  it.each([
    ["re-wrapped", { "a.ts": (text) => text.replace("spend(amount)", "spend(\n    amount\n  )") }, "a.ts:8-10"],
    ["given other line endings", { "a.ts": (text) => text.replaceAll("\n", "\r\n") }, "a.ts:8-8"],
    ["moved to another file", { "a.ts": mend, "b.ts": filler("b", 40) + bug("alpha") }, "b.ts:41-41"],
    ["moved into an ignored file", { "a.ts": null, "dist/a.ts": bug("alpha") }, "dist/a.ts:1-1"],
  ])("a blocker whose line is %s stays open", async (_how, files, place) => {
    const branch = await blocked('[ignore]\npaths = ["dist/"]');
    branch.blind();
    expect((await branch.push(files)).summary).toEqual([`alpha carried ${place}`]);
  });

  it("a blocker that was edited, stood, and was put back stays open", async () => {
    const branch = await blocked();
    await branch.push({ "a.ts": (text) => text.replace("spend(", "void spend(") });
    branch.blind();
    expect((await branch.push({ "a.ts": (text) => text.replace("void ", "") })).verdict).toBe("request_changes");
  });

  it("a fixed blocker returns with its lines, and its old thread no longer dismisses it", async () => {
    const branch = await blocked();
    branch.blind();
    expect((await branch.push({ "a.ts": mend })).verdict).toBe("approve");
    branch.history.threads[0].dismissedBy = "lead";
    expect((await branch.review()).summary).toEqual(["alpha fixed a.ts:8-8"]);
    branch.repo.git("revert", "--no-edit", "HEAD");
    expect((await branch.review()).summary).toEqual(["alpha new a.ts:8-8"]);
    branch.history.threads.pop();
    expect((await branch.review()).summary).toEqual(["alpha carried a.ts:8-8"]);
  });

  it("indentation is an edit in Python", async () => {
    const branch = new Branch();
    await branch.push({ "a.py": `if ok:\n  pass\n${bug("alpha")}` });
    branch.blind();
    expect((await branch.push({ "a.py": (text) => text.replace("  spend", "spend") })).verdict).toBe("approve");
  });
});

describe("a recheck", () => {
  it.each([
    ["fails", () => REJECTED, 1],
    ["gives no answer", (_call, answer) => answer.results?.pop(), 1],
    ["is unsure", (_call, answer) => Object.assign(answer.results?.[0] ?? {}, { status: "unsure" }), 0],
  ])("that %s clears nothing", async (_how, script, callsOnRerun) => {
    const branch = await blocked();
    branch.script = (call, answer) => call.pass === "recheck" && script(call, answer);
    expect((await branch.push({ "a.ts": mend })).verdict).toBe("request_changes");
    expect((await branch.review()).calls).toHaveLength(callsOnRerun);
  });

  it("is overruled when another pass finds the defect again", async () => {
    const branch = await blocked();
    branch.script = (call, answer) => call.pass === "recheck" && Object.assign(answer.results[0], { status: "fixed" });
    expect((await branch.push({ "a.ts": (text) => text.replace("spend(", "void spend(") })).summary).toEqual([
      "alpha carried a.ts:8-8",
    ]);
  });

  it("is not shown what a deleted ignored file held", async () => {
    const branch = await blocked('[ignore]\npaths = ["private/"]');
    await branch.push({ "a.ts": null, "private/a.ts": `${bug("alpha")}hush();\n` });
    const { verdict, prompts } = await branch.push({ "private/a.ts": null });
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
    const branch = new Branch({ "a.ts": original });
    const without = original.replace(guard, "") || null;
    branch.script = reporting({ quote: "if (!user) {" });
    expect((await branch.push({ "a.ts": without })).summary).toEqual([`gap new ${place}`]);
    branch.blind();
    expect((await branch.push({ "b.ts": "b();\n" })).verdict).toBe("request_changes");
    expect((await branch.push({ "a.ts": original })).verdict).toBe("approve");
    expect((await branch.push({ "a.ts": without })).verdict).toBe("request_changes");
  });
});

describe("identity", () => {
  it("a dismissal covers one credential, not whichever stands on its line", async () => {
    const [one, two] = ["R7k2", "Z1m8"].map((start) => `"ghp_${start}Vx9QmB4nT6wY1cZ8dF3hJ5sL0pA2eG4u"`);
    const branch = new Branch();
    const statuses = async (line) => (await branch.push({ "a.ts": line })).findings.map(({ status }) => status);
    await statuses(`use(${one});\n`);
    branch.history.threads[0].dismissedBy = "lead";
    expect(await statuses(`login(${one});\n`)).toEqual(["dismissed"]);
    expect(await statuses(`login(${two});\n`)).toEqual(["new", "dismissed"]);
    expect(await statuses(`login(${one}, ${two});\n`)).toEqual(["carried", "dismissed"]);
  });

  it("a finding that is edited and moved out of a deleted file keeps its fingerprint", async () => {
    const branch = await blocked();
    const moved = filler("other", 30) + buggy("alpha").replace("spend(", "void spend(");
    const { summary, findings } = await branch.push({ "a.ts": null, "b.ts": moved });
    expect([summary, findings[0].fingerprint]).toEqual([["alpha carried b.ts:33-33"], branch.fingerprint]);
  });

  it("a common line brings a fixed finding back only in its own function", async () => {
    const allow = (name) => `function ${name}() {\n  return true;\n}\n`;
    const branch = new Branch();
    branch.script = reporting({ start_line: 2, quote: "return true;" });
    await branch.push({ "a.ts": allow("a") + allow("b") });
    branch.blind();
    await branch.push({ "a.ts": (text) => text.replace("true", "ok()") });
    expect((await branch.push({ "a.ts": (text) => text + allow("c") })).summary).toEqual(["gap fixed a.ts:2-2"]);
    expect((await branch.push({ "a.ts": (text) => text.replace("ok()", "true") })).summary).toEqual([
      "gap new a.ts:2-2",
    ]);
  });

  it("overlapping reports are one finding wherever in a long range they meet", async () => {
    const branch = new Branch();
    branch.script = reporting({ start_line: 2, end_line: 90 }, { start_line: 80 }, { start_line: 95 });
    expect((await branch.push({ "a.ts": filler("a", 99) })).summary).toEqual([
      "gap new a.ts:2-90",
      "gap new a.ts:95-95",
    ]);
  });

  it("a dismissal does not silence the same message at a second place in the symbol", async () => {
    const branch = await blocked();
    branch.history.threads[0].dismissedBy = "lead";
    const { summary, findings } = await branch.push({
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
    const branch = await blocked();
    branch.history.threads[0].dismissedBy = "lead";
    expect((await branch.push({ "a.ts": text })).findings.map(({ status }) => status)).toEqual(statuses);
  });

  it.each([
    ["on its lines", { start_line: 8, severity: "warning" }, 1],
    ["on other lines", { start_line: 2, severity: "warning" }, 2],
    ["that is more severe", { start_line: 8, severity: "blocker" }, 2],
  ])("a rewording of a dismissed warning %s", async (_which, fields, count) => {
    const branch = new Branch();
    const { findings } = await branch.push({ "a.ts": filler("top", 5) + buggy("alpha", "warning") });
    branch.history.threads[0].dismissedBy = "lead";
    branch.script = reporting({ ...fields, same_as: findings[0].fingerprint });
    const again = await branch.review({ full: true });
    expect(again.findings).toHaveLength(count);
    expect(again.notices.join().includes("rewording")).toBe(count === 1);
  });
});

describe("state", () => {
  it("joins what another run posted meanwhile", async () => {
    const branch = new Branch();
    const other = await branch.push({ "a.ts": buggy("alpha") });
    const posted = branch.history;
    branch.history = { reviews: [], threads: [] };
    branch.script = (_call, answer) => {
      answer.findings = [];
      branch.history = posted;
    };
    const joined = await branch.review();
    expect(joined.summary).toEqual(["alpha carried a.ts:3-3"]);
    expect(joined.spend.totalUsd).toBeCloseTo(other.spend.runUsd + joined.spend.runUsd, 9);
  });

  it("holds the gate for blockers that an overflow lost, until a person dismisses them", async () => {
    const branch = new Branch();
    branch.markerBytes = 400;
    await branch.push({ "a.ts": Array.from({ length: 30 }, (_, i) => buggy(`f${i}`)).join("") });
    branch.markerBytes = 60_000;
    branch.blind();
    for (const thread of branch.history.threads) thread.dismissedBy = "lead";
    expect((await branch.review()).summary[0]).toMatch(/^5 blocking findings .* new/);
    expect((await branch.push({ "a.ts": null })).verdict).toBe("request_changes");
    branch.history.threads.at(-1).dismissedBy = "lead";
    expect((await branch.review()).verdict).toBe("approve");
  });

  it("rechecks a check's finding by running the check, wherever the mend is", async () => {
    const branch = new Branch();
    const settings = '[models.deep]\nprovider = "own"\nname = "m"\n';
    expect((await branch.push({ ".demur.toml": settings })).verdict).toBe("request_changes");
    const mended = await branch.push({
      ".demur.toml": `${settings}\n[providers.own]\nfamily = "openai"\nbase_url = "http://localhost/v1"\n`,
    });
    expect([mended.verdict, mended.calls.map(({ pass }) => pass)]).toEqual(["approve", ["review"]]);
  });
});
