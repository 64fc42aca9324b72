import { execFileSync } from "node:child_process";
import { createRepo, gitEnvironment, type TestRepo } from "@demur/testkit/git";

const COMMITS = 50_000;
const REMOTE_BRANCHES = 2000;
export const TOPICS = 200;

function topicFile(topic: number): string {
  return `export function topic${topic}(order) {\n  chargeTwice(order, ${topic});\n  return receiptFor(order);\n}\n`;
}

/**
 * A clone without a commit graph. Its remote has `main`, `develop`, 20 releases and topics cut from all over the history.
 * The local branches `topic-N` were cut from its last 2,000 commits.
 */
export function largeClone(settings: string): TestRepo {
  const repo = createRepo();
  const dates = [1_500_000_000];
  const commit = (ref: string, mark: number, parent: number, path: string, text: string): string => {
    dates[mark] = (dates[parent] ?? 0) + 1;
    return (
      `commit ${ref}\nmark :${mark}\ncommitter Test <test@example.invalid> ${dates[mark]} +0000\ndata 5\nWork\n` +
      `${parent > 0 ? `from :${parent}\n` : ""}M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`
    );
  };
  const stream = [commit("refs/remotes/origin/main", 1, 0, ".demur.toml", settings)];
  for (let at = 2; at <= COMMITS; at++) {
    stream.push(commit("refs/remotes/origin/main", at, at - 1, `src/${at % 20}/${at % 500}.ts`, `step(${at});\n`));
  }
  let mark = COMMITS;
  const branch = (ref: string, parent: number, path: string, text: string): void => {
    stream.push(commit(ref, ++mark, parent, path, text));
  };
  for (let each = 1; each < REMOTE_BRANCHES - 1; each++) {
    const name = each % 100 === 0 ? `release/${each / 100}.0` : `team/${each}`;
    branch(`refs/remotes/origin/${name}`, (each * COMMITS) / REMOTE_BRANCHES, "team.ts", `team(${each});\n`);
  }
  branch("refs/remotes/origin/develop", COMMITS - 100, "next.ts", "next();\n");
  const develop = mark;
  branch("refs/remotes/origin/develop", develop, "next.ts", "later();\n");
  for (let topic = 0; topic < TOPICS; topic++) {
    branch(`refs/heads/topic-${topic}`, COMMITS - 10 * (topic + 1), `topic${topic}.ts`, topicFile(topic));
  }
  stream.push(commit("refs/heads/from-develop", ++mark, develop, "mine.ts", "mine();\n"));
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.dir, env: gitEnvironment(), input: stream.join("") });
  repo.git("remote", "add", "origin", "https://example.invalid/shop.git");
  repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main");
  repo.git("pack-refs", "--all");
  repo.git("checkout", "--quiet", "topic-0");
  return repo;
}
