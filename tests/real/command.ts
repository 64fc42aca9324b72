import { execFile } from "node:child_process";
import { join } from "node:path";
import { gitEnvironment } from "@demur/testkit/git";
import { ROOT } from "../../scripts/workspace.mjs";

export interface CommandRun {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs the built command in a repository, with no settings or keys of the user's. */
export function demur(dir: string, ...args: string[]): Promise<CommandRun> {
  return demurWith({}, dir, ...args);
}

/** The same, with some variables of the test's own. */
export function demurWith(variables: Record<string, string>, dir: string, ...args: string[]): Promise<CommandRun> {
  const env = { ...gitEnvironment(), HOME: join(dir, ".git"), ...variables };
  return runProgram(process.execPath, [join(ROOT, "apps/cli/dist/cli.js"), ...args], dir, env);
}

export function runProgram(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<CommandRun> {
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? Number.NaN) : 0, stdout, stderr }),
    );
  });
}
