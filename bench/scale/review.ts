import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestRepo } from "@demur/testkit/git";
import { startModelServer } from "@demur/testkit/models";
import { CLI, type Measurement, measure } from "../measure.js";

export interface MeasuredReview extends Measurement {
  gitProcesses: number;
  calls: number;
}

/** Runs `demur review` on the last commit, against a loopback model that finds nothing and says so at once. */
export async function measureReview(
  repo: TestRepo,
  { settings = "", nodeFlags = [] }: { settings?: string; nodeFlags?: string[] } = {},
): Promise<MeasuredReview> {
  const server = await startModelServer();
  const home = join(repo.dir, ".git/home");
  const [config, gitLog] = [join(home, "demur.toml"), join(home, "git.log")];
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  mkdirSync(home, { recursive: true });
  writeFileSync(config, `${server.settings}[budget]\nunlimited = true\n${settings}`);
  writeFileSync(gitLog, "");
  writeFileSync(join(home, "git"), `#!/bin/sh\necho >> "${gitLog}"\nexec "${git}" "$@"\n`, { mode: 0o755 });

  const measured = await measure({
    args: [...nodeFlags, CLI, "review", "HEAD~1..HEAD", "--config", config, "--format", "json"],
    directory: repo.dir,
    env: { ...server.env, HOME: home, PATH: `${home}${delimiter}${process.env.PATH}` },
  }).finally(server.close);
  return { ...measured, gitProcesses: readFileSync(gitLog).length, calls: server.calls.length };
}
