// What a one-line push to a large pull request sends to the model and asks of GitHub. Build first.
// Usage: npx tsx bench/pull-request/run.ts
import assert from "node:assert/strict";
import { flaw, type Scene, soundLines, startScene } from "@demur/testkit/github";
import { printTable, rounded } from "../figures.js";
import { actionJob, measure } from "../measure.js";

const FILES = 200;
const LINES_PER_FILE = 40;
const FINDINGS = 20;

async function trafficOf(scene: Scene, status: "success" | "failure"): Promise<{ bytes: number; requests: number }> {
  scene.model.calls.length = 0;
  scene.github.requests.length = 0;
  const { stdout } = await measure(actionJob(scene));
  assert.equal(scene.pull.statuses.at(-1)?.state, status, stdout);
  const bytes = scene.model.calls.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  return { bytes, requests: scene.github.requests.length };
}

const scene = await startScene();
try {
  const files = Array.from({ length: FILES }, (_, index) => [
    `src/part-${index % 10}/file-${index}.ts`,
    soundLines(`file${index}Value`, LINES_PER_FILE) + (index < FINDINGS ? flaw(`number${index}`) : ""),
  ]);
  scene.repo.commit(Object.fromEntries(files));
  const full = await trafficOf(scene, "failure");

  scene.repo.commit({ "src/part-0/file-100.ts": (text) => text.replace("= 20;", "= 21;") });
  const red = await trafficOf(scene, "failure");

  // A success takes more looking than a failure: at other pull requests on the commit, and at other runs' results.
  for (const thread of scene.pull.threads) thread.resolvedBy = "grace";
  await trafficOf(scene, "success");
  scene.repo.commit({ "src/part-0/file-100.ts": (text) => text.replace("= 21;", "= 22;") });
  const green = await trafficOf(scene, "success");

  const runs = {
    [`First review of ${FILES} files`]: full,
    [`One line, with ${FINDINGS} findings open`]: red,
    "One line, once nothing blocks": green,
  };
  printTable(
    Object.entries(runs).map(([name, { bytes, requests }]) => ({
      Run: name,
      "Prompt bytes": bytes,
      "% of the first": rounded((100 * bytes) / full.bytes),
      "API requests": requests,
    })),
  );
} finally {
  await scene.close();
}
