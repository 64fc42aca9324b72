import { execFileSync } from "node:child_process";

export function git(repository: string, ...args: string[]): string {
  return execFileSync("git", ["-c", "core.quotePath=false", "--literal-pathspecs", ...args], {
    cwd: repository,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: "pipe",
  });
}
