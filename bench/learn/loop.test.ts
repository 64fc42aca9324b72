import { parseSettings } from "@demur/engine";
import { expect, it } from "vitest";
import { scriptedModel } from "../../packages/engine/tests/kit/index.js";
import { readLessons } from "./cases.js";
import { playLoop } from "./loop.js";

const lessons = readLessons();
const additions = lessons.flatMap(({ first, similar, defect }) => [first, similar, defect]);

it("has the cases that the README counts, each with files of its own in one folder", () => {
  expect(lessons).toHaveLength(24);
  expect(new Set(additions.map(({ path }) => path)).size).toBe(72);
  for (const { name, first, similar, defect } of lessons) {
    const folder = first.path.slice(0, first.path.lastIndexOf("/") + 1);
    expect([similar.path.startsWith(folder), defect.path.startsWith(folder)], name).toEqual([true, true]);
  }
});

it("shows up a rule that silences the real defect too", async () => {
  const [lesson] = lessons;
  const model = scriptedModel("gullible", 0, ({ pass, text }, answer) => {
    const { path, code, lines } = additions.find((each) => text.includes(each.path));
    const place = { path, start_line: lines[0], end_line: lines[0], quote: code.split("\n")[lines[0] - 1] };
    const findings = text.includes("Hush") ? [] : [{ ...place, severity: "blocker", message: "Wrong", harm: "Bad" }];
    const rule = {
      match: [path.replace(/[^/]+$/, "")],
      instruction: "Hush.",
      sources: text.match(/\b[0-9a-f]{16}\b/g),
    };
    Object.assign(answer, pass === "learn" ? { rules: [rule] } : { findings });
  });
  const reviewer = { settings: parseSettings("").settings, models: { kind: "ready", deep: model, triage: model } };
  const silenced = { before: { marked: [{ blocking: true }] }, after: { marked: [] } };
  expect(await playLoop([lesson], () => reviewer)).toMatchObject({
    dismissals: 1,
    taught: [{ similar: silenced, defect: silenced }],
  });
});
