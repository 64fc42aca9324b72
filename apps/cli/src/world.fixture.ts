import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { createRepo, type Files, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import { type ModelServer, startModelServer } from "@demur/testkit/models";
import { onTestFinished } from "vitest";
import { openTerminal } from "./output/terminal.js";
import { runProgram } from "./program.js";

export interface Run {
  code: number;
  stdout: string;
  stderr: string;
}

interface TerminalInput {
  env?: Record<string, string>;
  /** Makes the streams a terminal, on which this has been typed. */
  typed?: string;
  piped?: string;
}

export interface World {
  /** On the branch `feature`, with settings for `model` committed to `main`. */
  repo: TestRepo;
  model: ModelServer;
  /** An empty folder outside the repository. */
  outside: string;
  env: Record<string, string>;
  demur(args: string[], options?: TerminalInput): Promise<Run>;
}

export const FLAWED = { "pay.ts": "export function pay(order) {\n  charge(order);\n  charge(order);\n}\n" };
export const BLOCKER = {
  path: "pay.ts",
  start_line: 3,
  end_line: 3,
  quote: "charge(order);",
  severity: "blocker",
  message: "The order is charged twice",
  harm: "Customers pay double.",
};

export async function createWorld(files: Files = {}, settings = ""): Promise<World> {
  const model = await startModelServer();
  const repo = createRepo();
  const outside = mkdtempSync(join(tmpdir(), "demur-outside-"));
  const state = mkdtempSync(join(tmpdir(), "demur-state-"));
  onTestFinished(async () => {
    await model.close();
    repo.remove();
    for (const folder of [outside, state]) rmSync(folder, { recursive: true });
  });
  repo.commit({ ".demur.toml": `${model.settings}\n${settings}\n`, ...files });
  repo.git("checkout", "-qb", "feature");
  const env = { ...gitEnvironment(), ...model.env, XDG_STATE_HOME: state };
  const demur = (args: string[], options: TerminalInput = {}): Promise<Run> =>
    run(["-C", repo.dir, ...args], { ...options, env: { ...env, ...options.env } });
  return { repo, model, outside, env, demur };
}

async function run(args: string[], { env = {}, typed, piped }: TerminalInput): Promise<Run> {
  const stream = (): PassThrough =>
    Object.assign(new PassThrough(), { isTTY: typed !== undefined, cursorTo() {}, moveCursor() {}, clearLine() {} });
  const [stdin, stdout, stderr] = [stream(), stream(), stream()];
  if (typed === undefined) stdin.end(piped);
  else stdin.write(typed);
  const output = Promise.all([text(stdout), text(stderr)]);
  const terminal = openTerminal({ stdin, stdout, stderr, env });
  const code = await runProgram(args, {
    env,
    terminal,
    self: ["/opt/my node/node", "cli.js"],
    signal: new AbortController().signal,
  });
  stdout.end();
  stderr.end();
  const [printed, told] = await output;
  return { code, stdout: printed, stderr: told };
}
