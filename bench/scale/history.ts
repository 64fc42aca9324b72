import { flaw, type Scene, soundLines, startScene, tokenOf } from "@demur/testkit/github";
import { type Measurement, measure, median, rounded } from "./measure.js";

const COUNTS = [10, 100];
const RUNS = 3;

/** Whether reviewing one more push stays in step with the number of earlier reviews, each with a finding still open. */
export async function history(): Promise<boolean> {
  const scene = await startScene({ settings: "[budget]\nunlimited = true" });
  const rows = [];
  try {
    scene.repo.git("remote", "add", "origin", `${scene.env.GITHUB_SERVER_URL}/${scene.env.GITHUB_REPOSITORY}.git`);
    let pushes = 0;
    let before: number | undefined;
    for (const count of COUNTS) {
      for (; pushes < count; pushes++) await reviewPush(scene, pushes);
      const runs: Measurement[] = [];
      const earlierRequests = scene.github.requests.length;
      for (; runs.length < RUNS; pushes++) runs.push(await reviewPush(scene, pushes));
      const ms = median(runs.map((run) => run.ms));
      rows.push({
        "earlier reviews": count,
        ms: Math.round(ms),
        "x previous": before === undefined ? 1 : rounded(ms / before),
        "peak MB": Math.round(Math.max(...runs.map((run) => run.megabytes))),
        "git processes": Math.max(...runs.map((run) => run.gitProcesses)),
        "API requests": Math.round((scene.github.requests.length - earlierRequests) / RUNS),
      });
      before = ms;
    }
  } finally {
    await scene.close();
  }
  console.log("One more push to a pull request. Target: at most 12 times the previous row.");
  console.table(rows);
  return rows.every((row) => row["x previous"] <= 12);
}

async function reviewPush({ repo, env, model }: Scene, index: number): Promise<Measurement> {
  repo.commit({ [`src/part${index}.ts`]: soundLines(`part${index}x`, 20) + flaw(`number${index}`, "warning") });
  const command = { directory: repo.dir, args: ["pr", "7", "--publish"], env: { ...env, GITHUB_TOKEN: tokenOf() } };
  const run = await measure(command, model);
  if (run.code === 0 && JSON.parse(run.stdout).findings.length === index + 1) return run;
  throw new Error(`Review ${index + 1} did not carry every finding (exit ${run.code}).\n${run.stderr.slice(-2000)}`);
}
