// What a one-line push downloads through git, as the base moves on. The repository is served on loopback.
// Usage: npx tsx bench/download/run.ts REPOSITORY
// REPOSITORY is a full clone with a README.md and a year of history. It is only read.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { resolve } from "node:path";
import { fetchRepository } from "@demur/adapters/git";
import { parseSettings, review, SETTINGS_FILE } from "@demur/engine";
import { encodeMarker } from "@demur/marker";
import { createRepo, gitEnvironment, serveGit } from "@demur/testkit/git";
import { rounded } from "../figures.js";

const DAYS_BEHIND = [1, 7, 30, 365];
const MAX_RATIO = 2;

const [source] = process.argv.slice(2);
const parsed = parseSettings(undefined);
if (source === undefined || parsed.kind !== "valid") {
  console.error("Usage: npx tsx bench/download/run.ts REPOSITORY");
  process.exit(2);
}
const { settings } = parsed;

const origin = createRepo();
origin.write({ ".git": null });
origin.git("clone", "--quiet", "--bare", "--shared", "--single-branch", "--no-tags", resolve(source), ".git");
const tip = origin.git("rev-parse", "HEAD");

const sockets: Socket[] = [];
const server = createServer((request, response) => serveGit(origin.dir, request, response));
server.on("connection", (socket) => sockets.push(socket)).listen(0, "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/acme/shop.git`;

/** A commit with the files of `files`, and these lines added to its README. */
function commit(files: string, lines: string[], parents: string[]): string {
  const feed = (input: string, ...args: string[]): string =>
    execFileSync("git", args, { cwd: origin.dir, env: gitEnvironment(), input, encoding: "utf8" }).trim();
  const text = [origin.git("show", `${files}:README.md`), ...lines, ""].join("\n");
  const blob = feed(text, "hash-object", "-w", "--stdin");
  const tree = feed(`${origin.git("ls-tree", files)}\n`.replace(/\w+(?=\tREADME\.md\n)/, blob), "mktree");
  return origin.git("commit-tree", tree, ...parents.flatMap((id) => ["-p", id]), "-m", "Add a line");
}

/** Reads a pull request as the Action does, with the built-in checks for a reviewer. */
async function run(base: string, head: string, earlier?: string): Promise<{ kb: number; body: string }> {
  origin.git("update-ref", "refs/heads/target", base);
  sockets.length = 0;
  const repository = await fetchRepository({ url, token: "", env: gitEnvironment() });
  try {
    const commits = await repository.fetchPull({ number: 7, head, baseRef: "target" });
    if (commits.mergeBase !== origin.git("merge-base", base, head)) throw new Error("The merge base is not git's.");
    await repository.readBytes(base, SETTINGS_FILE);
    const reviews = earlier === undefined ? [] : [{ body: earlier, tampered: false }];
    const { marker, coverage } = await review(
      { ...commits, head, baseRef: "target", settings },
      { repository, models: { kind: "none" }, history: () => Promise.resolve({ reviews, threads: [] }) },
    );
    if (coverage.reviewed.join() !== "README.md") throw new Error(`It read ${coverage.reviewed.length} files.`);
    return { kb: sockets.reduce((sum, { bytesWritten }) => sum + bytesWritten, 0) / 1000, body: encodeMarker(marker) };
  } finally {
    await repository.close();
  }
}

try {
  const rows = [];
  for (const days of DAYS_BEHIND) {
    const before = Number(origin.git("log", "-1", "--format=%ct", tip)) - days * 86_400;
    const fork = origin.git("rev-list", "-1", "--first-parent", `--before=${before}`, tip);
    const first = commit(fork, ["one"], [fork]);
    const pushed = commit(fork, ["one", "two"], [first]);
    const { body } = await run(fork, first);
    const upToDate = (await run(fork, pushed, body)).kb;
    const behind = (await run(tip, pushed, body)).kb;
    const merged = (await run(tip, commit(tip, ["one", "two"], [first, tip]), body)).kb;
    const rebased = (await run(tip, commit(tip, ["one", "two"], [tip]), body)).kb;
    rows.push({
      days,
      "commits gained": Number(origin.git("rev-list", "--count", `${fork}..${tip}`)),
      "up to date KB": Math.round(upToDate),
      "behind KB": Math.round(behind),
      "merged in KB": Math.round(merged),
      "rebased KB": Math.round(rebased),
      "worst ratio": rounded(Math.max(behind, merged, rebased) / upToDate),
    });
  }
  console.log(`Target: at most ${MAX_RATIO} times the up-to-date figure.`);
  console.table(rows);
  if (rows.some((row) => row["worst ratio"] > MAX_RATIO)) process.exitCode = 1;
} finally {
  server.close();
  origin.remove();
}
