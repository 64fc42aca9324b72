import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { type ModelServer, startModelServer } from "@demur/testkit/models";

export const CLI = process.env.DEMUR_CLI ?? fileURLToPath(new URL("../../apps/cli/dist/cli.js", import.meta.url));

interface Invocation {
  directory: string;
  args: string[];
  env: Record<string, string>;
  heapMb?: number;
}

export interface Measurement {
  ms: number;
  /** The peak resident size of the Node process. git's own is not counted. */
  megabytes: number;
  gitProcesses: number;
  calls: number;
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs `demur review` against a loopback model that answers at once. By default it finds nothing in the last commit. */
export async function measureReview(
  directory: string,
  options: { settings?: string; heapMb?: number; args?: string[]; respond?: ModelServer["respond"] } = {},
): Promise<Measurement> {
  const server = await startModelServer({ respond: options.respond });
  const config = join(directory, ".demur.toml");
  writeFileSync(config, `${server.settings}[budget]\nunlimited = true\n${options.settings ?? ""}`);
  const command = {
    directory,
    args: ["review", ...(options.args ?? ["HEAD~1..HEAD"]), "--config", config],
    env: server.env,
    heapMb: options.heapMb,
  };
  return measure(command, server).finally(server.close);
}

/** Runs the built command with `--format json`. */
export async function measure(command: Invocation, server: ModelServer): Promise<Measurement> {
  const scratch = mkdtempSync(join(tmpdir(), "demur-bench-"));
  const file = (name: string, content: string): string => {
    writeFileSync(join(scratch, name), content, { mode: 0o755 });
    return join(scratch, name);
  };
  try {
    const gitLog = file("git.log", "");
    const peak = file("peak", "");
    const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
    file("git", `#!/bin/sh\necho >> "${gitLog}"\nexec "${git}" "$@"\n`);
    const probe = file(
      "probe.cjs",
      `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`,
    );
    const node = ["--require", probe, ...(command.heapMb ? [`--max-old-space-size=${command.heapMb}`] : [])];
    const env = { ...command.env, HOME: scratch, PATH: `${scratch}${delimiter}${process.env.PATH}` };

    const start = performance.now();
    const args = [...node, CLI, ...command.args, "--format", "json"];
    // Linux hands a parent's peak size down through exec. Started from a small shell, Node reports only its own.
    const child = spawn("sh", ["-c", '"$@"; exit $?', "sh", process.execPath, ...args], {
      cwd: command.directory,
      env,
    });
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return {
      ms: performance.now() - start,
      megabytes: Number(readFileSync(peak, "utf8")) / 1024,
      gitProcesses: readFileSync(gitLog).length,
      calls: server.calls.length,
      code: child.exitCode,
      stdout,
      stderr,
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
