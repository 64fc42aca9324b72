// What a small push to a large pull request costs, and how a run grows with the reviews before it.
// Usage: npx tsx bench/pull-request/run.ts
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { flaw, type Scene, soundLines, startScene, tokenOf } from "@demur/testkit/github";
import { median, rounded } from "../figures.js";
import type { Measurement } from "./one-run.js";

const FILES = 200;
const LINES_PER_FILE = 40;
const FINDINGS = 20;
const REPEATS = 3;

async function runOnce({ env }: Scene): Promise<Measurement> {
  const script = fileURLToPath(new URL("one-run.ts", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", script], {
    env: { ...env, GITHUB_TOKEN: tokenOf() },
  });
  return JSON.parse(stdout);
}

async function trafficOf(scene: Scene): Promise<{ promptBytes: number; requests: number }> {
  scene.model.calls.length = 0;
  scene.github.requests.length = 0;
  await runOnce(scene);
  const promptBytes = scene.model.calls.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  return { promptBytes, requests: scene.github.requests.length };
}

/** The median of a few runs of the same push, after `count` copies of the first review and its threads. */
async function afterReviews(
  scene: Scene,
  first: Pick<Scene["pull"], "reviews" | "threads">,
  count: number,
): Promise<Measurement> {
  const { pull } = scene;
  const runs: Measurement[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    Object.assign(pull, { reviews: [], threads: [] });
    for (const { author, body, state } of Array.from({ length: count }, () => first.reviews).flat()) {
      const copy = pull.addReview(author, body, state);
      for (const thread of first.threads) pull.addThread(copy, thread);
    }
    runs.push(await runOnce(scene));
  }
  return { ms: median(runs.map(({ ms }) => ms)), peakMb: median(runs.map(({ peakMb }) => peakMb)) };
}

function report(what: string, value: number, limit: number, detail: string): void {
  console.log(`${value <= limit ? "ok  " : "OVER"} ${what}: ${rounded(value)}, at most ${limit} (${detail})`);
  if (!(value <= limit)) process.exitCode = 1;
}

const scene = await startScene();
try {
  const files = Array.from({ length: FILES }, (_, index) => [
    `src/part-${index % 10}/file-${index}.ts`,
    soundLines(`file${index}Value`, LINES_PER_FILE) + (index < FINDINGS ? flaw(`number${index}`) : ""),
  ]);
  scene.repo.commit(Object.fromEntries(files));
  const full = await trafficOf(scene);
  const first = structuredClone({ reviews: scene.pull.reviews, threads: scene.pull.threads });

  scene.repo.commit({ "src/part-0/file-100.ts": (text) => text.replace("= 20;", "= 21;") });
  const push = await trafficOf(scene);
  const share = (100 * push.promptBytes) / full.promptBytes;
  report(
    "prompt bytes of a one-line push, % of a full review's",
    share,
    3,
    `${push.promptBytes} of ${full.promptBytes}`,
  );
  report("API requests of that push", push.requests, 12, `the full review made ${full.requests}`);

  const few = await afterReviews(scene, first, 10);
  const many = await afterReviews(scene, first, 100);
  report("time after 100 reviews, as a multiple of 10", many.ms / few.ms, 12, `${many.ms} ms, ${few.ms} ms`);
  report("peak memory, likewise", many.peakMb / few.peakMb, 12, `${many.peakMb} MB, ${few.peakMb} MB`);
} finally {
  await scene.close();
}
