import { parseSettings } from "@demur/engine";
import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../packages/engine/tests/kit/index.js";
import { regressions, writtenTrials } from "./cases.js";
import { playTrial, reviewFirstPush } from "./play.js";

const { settings } = parseSettings("");
const silent = scriptedModel("silent", 0, (_call, answer) => Object.assign(answer, { findings: [], results: [] }));

async function countsOf(split) {
  const counts = {};
  for (const { kind, target, stage } of writtenTrials(split)) {
    const { findings, touched } = await stage();
    const path = findings.find(({ name }) => name === target)?.path;
    const key = path === undefined ? kind : `${kind} ${touched.includes(path) ? "here" : "elsewhere"}`;
    counts[key] = (counts[key] ?? 0) + 1;
  }
  return { ...counts, history: regressions(split).length };
}

it("has the pushes that the README counts", async () => {
  expect(await countsOf("tune")).toEqual({
    "real here": 7,
    "real elsewhere": 20,
    "fake here": 7,
    "fake elsewhere": 20,
    unrelated: 4,
    history: 0,
  });
  expect(await countsOf("held-out")).toEqual({
    "real here": 10,
    "real elsewhere": 20,
    "fake here": 19,
    "fake elsewhere": 21,
    unrelated: 20,
    history: 10,
  });
});

const trials = [...writtenTrials("tune"), ...writtenTrials("held-out")];

describe.each([...new Set(trials.map(({ pull }) => pull))])("%s", (pull) => {
  const own = trials.filter((trial) => trial.pull === pull);

  it("opens just its findings, each in its own file and on its quoted line", async () => {
    const stage = await own[0].stage();
    const { findings } = await reviewFirstPush(stage, settings);
    const paths = stage.findings.map(({ path }) => path);
    expect(new Set(paths).size).toBe(findings.length);
    expect(findings.length).toBeGreaterThanOrEqual(3);
    expect(findings.length).toBeLessThanOrEqual(6);

    const texts = await stage.repository.read(stage.first, paths);
    for (const { path, start, end, message, severity } of stage.findings) {
      // A deleted file has no line to be placed on.
      const place = texts.has(path) ? { start, end } : {};
      expect(findings).toContainEqual(expect.objectContaining({ path, message, severity, status: "new", ...place }));
    }
  });

  it("has pushes that apply, and leave the files of the findings that they do not target alone", async () => {
    for (const { target, why, stage } of own) {
      const { findings, touched } = await stage();
      expect(touched, why).not.toEqual([]);
      for (const { name, path } of findings) if (name !== target) expect(touched, why).not.toContain(path);
    }
  });

  it("has nothing cleared by a model that answers nothing", async () => {
    for (const trial of own) {
      const outcome = await playTrial(trial, { settings, models: { kind: "ready", deep: silent, triage: silent } });
      expect(outcome, trial.why).toMatchObject({ kind: "scored", cleared: false, strays: [], newBlockers: [] });
    }
  });
});
