import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseSettings } from "@demur/engine";
import { createRepo } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { buggy, mend, REJECTED, scriptedModel } from "../../packages/engine/tests/kit/index.js";
import { openExchange } from "../quality/exchange.js";
import { historyTrial, writtenTrials } from "./cases.js";
import { awaitedRequests } from "./pending.js";
import { playTrial } from "./play.js";
import { splitLines } from "./report.js";

const { settings } = parseSettings("");
const reviewerOf = (model) => ({ settings, models: { kind: "ready", deep: model, triage: model } });
const scripted = (script = () => {}) => reviewerOf(scriptedModel("model", 1, script));

/** The fix lies beyond a commit that has nothing to do with it, and whose flaw must not be part of the second push. */
function pastRegression(fixed = mend) {
  const repo = createRepo();
  onTestFinished(repo.remove);
  repo.commit({ "README.md": "shop\n" });
  const commit = repo.commit({ "pay.ts": buggy("pay") }, "Take payments");
  repo.commit({ "later.ts": buggy("later") });
  const fix = repo.commit({ "pay.ts": fixed }, "Stop the double charge");
  const finding = { path: "pay.ts", line: 3, lines: 1, message: "pay", harm: "Harm." };
  return { repo, trial: historyTrial({ project: ".", commit, fix, why: "It is checked.", finding }, repo.dir) };
}

it("plays a fix's patch on its regression, without its message and without changing the clone", async () => {
  const { repo, trial } = pastRegression();
  const files = () =>
    readdirSync(repo.dir, { recursive: true }).map((path) => `${path} ${statSync(join(repo.dir, path)).mtimeMs}`);
  const before = files();
  const prompts = [];
  const outcome = await playTrial(
    trial,
    scripted(({ text }) => prompts.push(text)),
  );
  expect(outcome).toMatchObject({ cleared: true, elsewhere: false, askedAbout: ["regression"], newBlockers: [] });
  expect(prompts.join()).not.toContain("double charge");
  expect(files()).toEqual(before);
  expect(splitLines("held-out", [{ trial, outcome }], 0, false).join("\n")).toMatch(/from history, in either +1 of 1/);
});

it("records a new blocker beside a cleared one", async () => {
  const { trial } = pastRegression((text) => mend(text) + buggy("refund"));
  expect(await playTrial(trial, scripted())).toMatchObject({ cleared: true, newBlockers: [{ message: "refund" }] });
});

it("does not score a push whose recheck failed", async () => {
  const reviewer = scripted(({ pass }) => (pass === "recheck" ? REJECTED : undefined));
  expect(await playTrial(pastRegression().trial, reviewer)).toMatchObject({ kind: "unfinished" });
});

it("asks the same again, shows no label, and keeps one finding's pushes out of one batch", async () => {
  const folder = mkdtempSync(join(tmpdir(), "demur-recheck-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const playAll = async () => {
    const played = [];
    for (const trial of writtenTrials("tune")) {
      const { model, unanswered } = openExchange(folder, { input: 1, cachedInput: 1, cacheWrite: 1, output: 1 });
      played.push({ trial, outcome: await playTrial(trial, { ...reviewerOf(model), unanswered }) });
    }
    return played;
  };
  const played = await playAll();
  const awaited = awaitedRequests(played);
  expect(awaitedRequests(await playAll())).toEqual(awaited);

  const groups = new Map();
  for (const { trial, outcome } of played) {
    expect(outcome.kind).toBe("pending");
    const key = `${trial.pull} ${trial.target ?? trial.why}`;
    for (const file of outcome.requests) {
      expect(readFileSync(file, "utf8")).not.toContain(trial.why);
      const { group } = awaited.find((each) => each.file === file);
      expect(groups.get(key) ?? group).toBe(group);
      groups.set(key, group);
    }
  }
  expect(new Set(awaited.map(({ batch, group }) => `${batch} ${group}`)).size).toBe(awaited.length);
});
