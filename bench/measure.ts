import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { type Scene, tokenOf } from "@demur/testkit/github";

export const CLI = process.env.DEMUR_CLI ?? fileURLToPath(new URL("../apps/cli/dist/cli.js", import.meta.url));
const ACTION = fileURLToPath(new URL("../apps/action/dist/index.js", import.meta.url));

export interface Invocation {
  /** Node's own. */
  args: string[];
  directory: string;
  /** All of it: no real key or provider can be picked up. */
  env: Record<string, string>;
  input?: string;
}

export interface Measurement {
  ms: number;
  /** Of Node and of git together. */
  cpuMs: number;
  /** The peak resident size of the Node process. git's own is not counted. */
  megabytes: number;
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs Node once. */
export async function measure({ args, directory, env, input }: Invocation): Promise<Measurement> {
  const scratch = mkdtempSync(join(tmpdir(), "demur-bench-"));
  const [probe, peak, times] = [join(scratch, "probe.cjs"), join(scratch, "peak"), join(scratch, "times")];
  try {
    writeFileSync(
      probe,
      `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`,
    );
    const start = performance.now();
    // Linux hands a parent's peak size down through exec. Started from a small shell, Node reports only its own.
    const script = '"$@"; code=$?; times > "$0"; exit $code';
    const child = spawn("sh", ["-c", script, times, process.execPath, "--require", probe, ...args], {
      cwd: directory,
      env,
    });
    child.stdin.end(input);
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    const ms = performance.now() - start;
    const spans = [...readFileSync(times, "utf8").matchAll(/(\d+)m([\d.]+)s/g)];
    const cpuMs = spans.reduce(
      (sum, [, minutes, seconds]) => sum + 60_000 * Number(minutes) + 1000 * Number(seconds),
      0,
    );
    return { ms, cpuMs, megabytes: Number(readFileSync(peak, "utf8")) / 1024, code: child.exitCode, stdout, stderr };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The built Action, as a runner starts it after a push to the scene's pull request. */
export function actionJob({ env, pull, repo }: Scene): Invocation {
  const temporary = join(repo.dir, ".git");
  const event = join(temporary, "event.json");
  writeFileSync(event, JSON.stringify({ pull_request: { number: pull.number, head: { sha: pull.head } } }));
  const inputs = { INPUT_GITHUB_TOKEN: tokenOf(), INPUT_STATUS: "true" };
  const job = { GITHUB_EVENT_NAME: "pull_request", GITHUB_EVENT_PATH: event, RUNNER_TEMP: temporary };
  return { args: [ACTION], directory: temporary, env: { ...env, ...inputs, ...job } };
}
