// Choosing a base and a state in a large clone, against one `git for-each-ref` and one `git merge-base`.
// Usage: npx tsx bench/desk/run.ts. Build the command first.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gitEnvironment } from "@demur/testkit/git";
import { type ModelCall, type Scripted, startModelServer } from "@demur/testkit/models";
import { rowsIn } from "../../packages/engine/tests/kit/index.js";
import { ROOT } from "../../scripts/workspace.mjs";
import { median, report } from "../figures.js";
import { largeClone, TOPICS } from "./clone.js";

const RUNS = 9;
const LIMIT = 3;
const run = promisify(execFile);

function threeWarnings({ pass, text }: ModelCall): Scripted {
  if (pass !== "review") return { results: [] };
  const findings = rowsIn(text)
    .slice(0, 3)
    .map(({ path, line, text: quote }) => ({
      ...{ path, start_line: line, end_line: line, quote, severity: "warning" },
      message: `Line ${line} of ${path} does not check what it is given before it goes on`,
      harm: "A customer who sends the same order twice is charged for both, and nobody is told.",
    }));
  return { findings };
}

const model = await startModelServer();
model.respond = threeWarnings;
const repo = largeClone(model.settings);
const env = { ...gitEnvironment(), ...model.env, HOME: join(repo.dir, ".git") };

/** Runs the hook, and gives its time. */
async function push(branch: string): Promise<number> {
  const input = `refs/heads/${branch} ${repo.git("rev-parse", branch)} refs/heads/${branch} ${"0".repeat(40)}\n`;
  const started = performance.now();
  const hook = run(process.execPath, [join(ROOT, "apps/cli/dist/cli.js"), "hook", "pre-push", "origin"], {
    cwd: repo.dir,
    env,
  });
  hook.child.stdin?.end(input);
  await hook;
  return performance.now() - started;
}

async function choose(what: string, branch: string, expected: { name: string; state: string }): Promise<void> {
  const runs: (typeof expected & Record<"baseMs" | "ms" | "gitMs", number>)[] = [];
  for (let each = 0; each < RUNS; each++) {
    const args = [...process.execArgv, join(ROOT, "bench/desk/one-choice.ts"), repo.dir, branch];
    runs.push(JSON.parse((await run(process.execPath, args)).stdout));
  }
  const wrong = runs.find(({ name, state }) => name !== expected.name || state !== expected.state);
  if (wrong) throw new Error(`${what}: it chose ${JSON.stringify(wrong)}.`);
  const [baseMs, ms, gitMs] = (["baseMs", "ms", "gitMs"] as const).map((key) =>
    Math.round(median(runs.map((each) => each[key]))),
  );
  report(
    what,
    median(runs.map((each) => each.ms / each.gitMs)),
    LIMIT,
    `${ms} ms, ${baseMs} of them for the base, against ${gitMs}`,
  );
}

const statesKept = (): number => readdirSync(join(repo.dir, ".git/demur")).filter((name) => !name.includes(".")).length;

try {
  const firstPushes: number[] = [];
  for (let topic = 0; topic < TOPICS; topic++) firstPushes.push(await push(`topic-${topic}`));
  console.log(`${statesKept()} states. A first push took ${Math.round(median(firstPushes.slice(-RUNS)))} ms.`);

  await choose("a branch with its own state", "topic-0", { name: "origin/main", state: "found" });
  await choose("one that is 2,000 commits behind", "topic-199", { name: "origin/main", state: "found" });
  repo.git("branch", "copy", "topic-1");
  await choose("a new name for reviewed work", "copy", { name: "origin/main", state: "found" });
  await choose("new work cut from develop", "from-develop", { name: "origin/develop", state: "none" });
  repo.git("commit", "--quiet", "--amend", "--message", "Reworded");
  await choose("after an amend", "topic-0", { name: "origin/main", state: "found" });

  repo.git("rebase", "--quiet", "origin/main");
  await choose("after a rebase", "topic-0", { name: "origin/main", state: "found" });

  repo.commit({ "more.ts": "more();\n" }, "fixup! Reworded");
  await push("topic-0");
  const newer = repo.git("commit-tree", "-p", "origin/main", "-m", "Theirs", "origin/main^{tree}");
  repo.git("update-ref", "refs/remotes/origin/main", newer);
  repo.git("-c", "sequence.editor=true", "rebase", "--quiet", "--interactive", "--autosquash", "origin/main");
  await choose("after a rebase that squashes", "topic-0", { name: "origin/main", state: "found" });

  const calls = model.calls.length;
  const times: number[] = [];
  for (let each = 0; each < RUNS; each++) times.push(await push("topic-2"));
  report(
    "model calls of a push with nothing new",
    model.calls.length - calls,
    0,
    `${Math.round(median(times))} ms in all`,
  );

  const topics = Array.from({ length: TOPICS - 1 }, (_, topic) => `topic-${topic + 1}`);
  const parents = topics.flatMap((topic) => ["-p", topic]);
  repo.git(
    "update-ref",
    "refs/remotes/origin/main",
    repo.git("commit-tree", ...parents, "-m", "Merge", "origin/main^{tree}"),
  );
  repo.git("branch", "--delete", "--force", "copy", ...topics);
  const ms = await push("from-develop");
  report(
    "states left for 2 branches, once the others are merged",
    statesKept(),
    2,
    `that push took ${Math.round(ms)} ms`,
  );
} finally {
  repo.remove();
  await model.close();
}
