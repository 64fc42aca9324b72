import { execFileSync } from "node:child_process";
import { createRepo, gitEnvironment } from "@demur/testkit/git";
import type { Case, CaseCommit } from "./cases.js";

export interface Stage {
  directory: string;
  /** One for each push. */
  ranges: string[];
  remove(): void;
}

/** Fixed, so that commit ids and the date that a model is told are the same on every run. */
export const DATE = "2026-01-01T00:00:00Z";

export function stage({ source }: Case): Stage {
  if (source.kind === "range") return { directory: source.repository, ranges: [source.range], remove: (): void => {} };

  const repo = createRepo();
  const env = { ...gitEnvironment(), GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE };
  const commit = ({ files, message }: CaseCommit): string => {
    repo.write(files);
    repo.git("add", "--all");
    execFileSync("git", ["commit", "--quiet", "--allow-empty", "--message", message], { cwd: repo.dir, env });
    return repo.git("rev-parse", "HEAD");
  };
  commit(source.base);
  repo.git("switch", "--quiet", "--create", "topic");
  return { directory: repo.dir, ranges: source.pushes.map((push) => `main..${commit(push)}`), remove: repo.remove };
}
