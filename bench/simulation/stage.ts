import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openRepository } from "@demur/adapters/git";
import type { Repository } from "@demur/engine";
import type { FileChange } from "@demur/scope";
import type { Commit } from "./branch.js";
import { PatchPool } from "./patch-pool.js";
import { render } from "./render.js";

/** A real repository that holds the commits of several histories, which are played side by side. */
export interface Stage {
  idOf(commit: Commit): string;
  /** The git adapter, as it is once these commits have been thrown away. */
  without(gone: ReadonlySet<Commit>): Repository;
  /** Each history must say when it is over, as the others wait for it. */
  leave(): void;
  close(): Promise<void>;
}

export async function openStage(histories: readonly { commits: readonly Commit[] }[]): Promise<Stage> {
  const commits = histories.flatMap((history) => history.commits);
  const dir = mkdtempSync(join(tmpdir(), "demur-simulation-"));
  const env = { PATH: process.env.PATH, HOME: dir, GIT_CONFIG_NOSYSTEM: "1" };
  execFileSync("git", ["init", "--quiet", "--template=", dir], { env });
  const input = importScript(commits);
  const ids = execFileSync("git", ["fast-import", "--quiet"], { cwd: dir, env, input, encoding: "utf8" }).split("\n");
  const idByCommit = new Map(commits.map((commit, index) => [commit, ids[index] ?? ""]));
  const idOf = (commit: Commit): string => idByCommit.get(commit) ?? "";

  const adapter = await openRepository(dir, { env });
  const ancestry = remembering(adapter.ancestry);
  const compare = remembering(adapter.compare);
  const read = remembering(adapter.read);
  const pool = new PatchPool(adapter, histories.length);
  const patch = remembering((changes: readonly FileChange[]) => pool.patch(changes));
  return {
    idOf,
    leave: () => pool.leave(),
    without(gone: ReadonlySet<Commit>): Repository {
      // Asking git for an id that it never had spares each history a repository of its own to prune.
      const goneIds = new Set([...gone].map(idOf));
      const masked = (id: string): string => (goneIds.has(id) ? "f".repeat(id.length) : id);
      return {
        ancestry: (older, newer) => ancestry(masked(older), masked(newer)),
        compare: (from, to) => compare(masked(from), masked(to)),
        read: (revision, paths) => read(masked(revision), paths),
        patch: (changes) => patch(changes),
      };
    },
    async close(): Promise<void> {
      await adapter.close();
      rmSync(dir, { recursive: true });
    },
  };
}

/** Makes `git fast-import` write the commits and print their ids. */
function importScript(commits: readonly Commit[]): string {
  const marks = new Map(commits.map((commit, index) => [commit, `:${index + 1}`]));
  const commands = commits.flatMap((commit, index) => [
    "reset refs/heads/main",
    "commit refs/heads/main",
    `mark ${marks.get(commit)}`,
    `committer Simulation <> ${index} +0000`,
    "data 0",
    ...commit.parents.map((parent, order) => `${order === 0 ? "from" : "merge"} ${marks.get(parent)}`),
    "deleteall",
    ...render(commit.tree).files.map(({ path, lines, crlf }) => {
      const text = [...lines, ""].join(crlf ? "\r\n" : "\n");
      return `M 100644 inline ${path}\ndata ${text.length}\n${text}`;
    }),
    "",
    `get-mark ${marks.get(commit)}`,
  ]);
  return `${commands.join("\n")}\n`;
}

/** Starting git is most of a run's cost, and what it says of given objects never changes. */
function remembering<Arguments extends unknown[], Result>(
  ask: (...args: Arguments) => Promise<Result>,
): (...args: Arguments) => Promise<Result> {
  const answers = new Map<string, Result>();
  return async (...args: Arguments): Promise<Result> => {
    const question = JSON.stringify(args);
    const answer = answers.get(question) ?? (await ask(...args));
    answers.set(question, answer);
    return structuredClone(answer);
  };
}
