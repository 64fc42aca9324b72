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
  const env = { ...gitEnvironment(), HOME: join(dir, ".git") };
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [join(ROOT, "apps/cli/dist/cli.js"), ...args],
      { cwd: dir, env },
      (error, stdout, stderr) => resolve({ code: error ? Number(error.code ?? Number.NaN) : 0, stdout, stderr }),
    );
  });
}
