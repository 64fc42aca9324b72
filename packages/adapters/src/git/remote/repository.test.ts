import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { join } from "node:path";
import { createRepo, gitEnvironment, serveGit, type TestRepo } from "@demur/testkit/git";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { fetchRepository } from "./repository.js";

const TOKEN = "token-for-the-test";
const BASIC = Buffer.from(`x-access-token:${TOKEN}`).toString("base64");
const OLD_SERVER = { "uploadpack.allowAnySHA1InWant": "false" };

interface Setup {
  settings?: Record<string, string>;
  /** Returns true once it has dealt with the request. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => unknown;
  token?: string;
  proxied?: boolean;
  signal?: AbortSignal;
}

async function connect(origin: TestRepo, { settings, intercept, token = TOKEN, proxied, signal }: Setup = {}) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    if (intercept?.(request, response)) return;
    if (request.headers.authorization === `Basic ${BASIC}`) serveGit(origin.dir, request, response, settings);
    else response.writeHead(401, { "content-type": "text/plain" }).end(`No entry for ${request.headers.authorization}`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const temp = createRepo();
  const env = { ...gitEnvironment(), GIT_TRACE_CURL: join(temp.dir, "trace"), ...(proxied && { HTTP_PROXY: address }) };
  const repository = await fetchRepository({ url: `${address}/acme/shop.git`, token, env, tempDir: temp.dir, signal });
  onTestFinished(async () => {
    await repository.close();
    server.closeAllConnections();
    server.close();
    temp.remove();
  });
  const fetchPull = () =>
    repository.fetchPull({ number: 7, head: origin.git("rev-parse", "feature"), baseRef: "main" });
  return { repository, requests, fetchPull, tempDir: temp.dir };
}

function anOrigin() {
  const repo = createRepo();
  onTestFinished(repo.remove);
  const fork = repo.commit({ "a.ts": "a\n", "untouched.ts": "u\n" });
  repo.git("checkout", "-qb", "feature");
  const head = repo.commit({ "a.ts": "edited\n", "b.ts": "b\n" });
  repo.git("symbolic-ref", "refs/pull/7/head", "refs/heads/feature");
  return { ...repo, fork, head };
}

/** Adds `count` empty commits to a branch. */
function extend(repo: TestRepo, branch: string, count: number) {
  const commit = `commit refs/heads/${branch}\ncommitter Test <> now\ndata ${branch.length}\n${branch}\n`;
  execFileSync("git", ["fast-import", "--quiet", "--date-format=now"], {
    cwd: repo.dir,
    env: gitEnvironment(),
    input: `${commit}from refs/heads/${branch}^0\n${commit.repeat(count - 1)}`,
  });
  return repo.git("rev-parse", branch);
}

function merge(repo: TestRepo, into: string, other: string) {
  repo.git(
    "update-ref",
    `refs/heads/${into}`,
    repo.git("commit-tree", `${into}^{tree}`, "-p", into, "-p", other, "-m", "Merge"),
  );
}

const firstProtocol = (request: IncomingMessage) => void delete request.headers["git-protocol"];

it.each<[string, Setup]>([
  ["filters and fetching by id", {}],
  ["no filters", { settings: { "uploadpack.allowFilter": "false" } }],
  ["no fetching by id", { settings: OLD_SERVER, intercept: firstProtocol }],
  ["neither", { settings: { ...OLD_SERVER, "uploadpack.allowFilter": "false" }, intercept: firstProtocol }],
])("reads a pull request far behind its base from a server with %s", async (_abilities, setup) => {
  const origin = anOrigin();
  const base = extend(origin, "main", 300);
  const { repository, fetchPull } = await connect(origin, setup);
  expect(await fetchPull()).toEqual({ base, mergeBase: origin.fork });
  const patches = await repository.patch(await repository.compare(origin.fork, origin.head), 1000);
  expect(patches).toMatchObject([{ hunks: [{ lines: ["-a", "+edited"] }] }, { hunks: [{ lines: ["+b"] }] }]);
  expect(await repository.readBytes(base, "untouched.ts")).toEqual(Buffer.from("u\n"));
  expect(await repository.readBytes(base, "b.ts")).toBeUndefined();
});

it("does not settle for an older common ancestor that a shallow fetch shows first", async () => {
  const origin = anOrigin();
  const newer = extend(origin, "main", 1);
  merge(origin, "feature", newer);
  origin.git("branch", "side", origin.fork);
  extend(origin, "side", 1);
  extend(origin, "main", 100);
  merge(origin, "main", "side");
  expect((await (await connect(origin)).fetchPull()).mergeBase).toBe(newer);
});

it("downloads no more when the base has gained commits", async () => {
  const origin = anOrigin();
  const head = extend(origin, "feature", 3);
  const download = async () => {
    const sockets = new Set<Socket>();
    const { repository, fetchPull } = await connect(origin, { intercept: ({ socket }) => void sockets.add(socket) });
    const { base, mergeBase } = await fetchPull();
    const answers = [await repository.ancestry(origin.head, head), await repository.ancestry(origin.fork, base)];
    expect([mergeBase, ...answers]).toEqual([origin.fork, "ancestor", "ancestor"]);
    return [...sockets].reduce((sum, { bytesWritten }) => sum + bytesWritten, 0);
  };
  extend(origin, "main", 5);
  const near = await download();
  extend(origin, "main", 1000);
  expect(await download()).toBeLessThan(near * 1.1);
});

it("finds one of git's own merge bases in tangled histories", async () => {
  const origin = anOrigin();
  const steps = fc.sample(fc.tuple(fc.nat(4), fc.nat(12), fc.boolean()), { seed: 3, numRuns: 40 });
  const commits = [origin.fork];
  const back = (count: number) => commits[Math.max(0, commits.length - 1 - count)];
  for (const [index, [first, second, isMerge]] of steps.entries()) {
    const parents = [...new Set([back(first), ...(isMerge ? [back(second)] : [])])].flatMap((id) => ["-p", id]);
    commits.push(origin.git("commit-tree", "main^{tree}", ...parents, "-m", `${index}`));
  }
  for (const [base, head] of fc.sample(fc.tuple(fc.nat(25), fc.nat(25)), { seed: 3, numRuns: 12 })) {
    origin.git("update-ref", "refs/heads/main", back(base));
    origin.git("update-ref", "refs/heads/feature", back(head));
    const { mergeBase } = await (await connect(origin)).fetchPull();
    expect(origin.git("merge-base", "--all", "main", "feature").split("\n")).toContain(mergeBase);
  }
});

it("takes the newest of several merges of the base, though an older one lies nearer the head", async () => {
  const origin = anOrigin();
  const older = extend(origin, "main", 5);
  const newer = extend(origin, "main", 5);
  extend(origin, "main", 5);
  origin.git("branch", "side", older);
  extend(origin, "side", 1);
  merge(origin, "feature", newer);
  extend(origin, "feature", 5);
  merge(origin, "feature", "side");
  expect((await (await connect(origin)).fetchPull()).mergeBase).toBe(newer);
});

it("gives the head as the merge base once it is merged, and none for a stranger", async () => {
  const origin = anOrigin();
  merge(origin, "main", "feature");
  extend(origin, "main", 10);
  expect((await (await connect(origin)).fetchPull()).mergeBase).toBe(origin.head);
  origin.git("update-ref", "refs/heads/feature", origin.git("commit-tree", "main^{tree}", "-m", "Alone"));
  await expect((await connect(origin)).fetchPull()).rejects.toThrow(/no merge base/);
});

it("uses the host's own ref and name", async () => {
  const origin = anOrigin();
  origin.git("update-ref", "refs/merge-requests/3/head", origin.head);
  const { repository } = await connect(origin);
  const pull = { number: 3, baseRef: "main", headRef: "refs/merge-requests/3/head", name: "merge request !3" };
  await expect(repository.fetchPull({ ...pull, head: "f".repeat(40) })).rejects.toThrow(
    "no longer in merge request !3",
  );
});

it("fetches earlier heads on demand, and knows nothing of one that is gone", async () => {
  const origin = anOrigin();
  const rewritten = origin.commit({ "a.ts": "dropped\n" });
  origin.git("reset", "-q", "--hard", origin.head);
  extend(origin, "feature", 100);
  origin.git("update-ref", "refs/heads/main", "feature");
  const head = extend(origin, "feature", 1);
  const { repository, fetchPull } = await connect(origin);
  await fetchPull();
  const answers = [origin.head, rewritten, "f".repeat(40), "main"].map((older) => repository.ancestry(older, head));
  expect(await Promise.all(answers)).toEqual(["ancestor", "diverged", "unknown", "unknown"]);
  expect(await repository.read(rewritten, ["a.ts"])).toEqual(new Map([["a.ts", "dropped\n"]]));
  expect(await repository.read("f".repeat(40), ["a.ts"])).toEqual(new Map());
});

it("asks for all content at once, and writes the token nowhere", async () => {
  const origin = anOrigin();
  const head = origin.commit(Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`${i}.ts`, `${i}\n`])));
  const { repository, fetchPull, requests, tempDir } = await connect(origin);
  await fetchPull();
  expect(await repository.patch(await repository.compare(origin.fork, head), 1e6)).toHaveLength(202);
  expect(requests.filter((url) => url.includes("info/refs"))).toHaveLength(3);
  for (const entry of readdirSync(tempDir, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())) {
    expect(readFileSync(join(entry.parentPath, entry.name), "latin1")).not.toMatch(
      new RegExp(`${TOKEN}|${BASIC}|Authorization`),
    );
  }
});

it("finds renames, and fetches no content for the exact ones", async () => {
  const origin = anOrigin();
  const text = Array.from({ length: 20 }, (_, i) => `line ${i}\n`).join("");
  const start = origin.commit({ "old.ts": text });
  const moved = origin.commit({ "old.ts": null, "moved.ts": text });
  const edited = origin.commit({ "moved.ts": null, "edited.ts": `${text}more\n` });
  const { repository, fetchPull, requests } = await connect(origin);
  await fetchPull();
  await repository.ancestry(start, moved);
  requests.length = 0;
  expect(await repository.compare(start, moved)).toMatchObject([{ path: "moved.ts", oldPath: "old.ts" }]);
  expect(await repository.compare(start, edited, new Set(["a.ts"]))).toHaveLength(2);
  expect(requests).toEqual([]);
  expect(await repository.compare(start, edited)).toMatchObject([{ path: "edited.ts", oldPath: "old.ts" }]);
});

it("says what to do about a refused token, without repeating it", async () => {
  const error = await (await connect(anOrigin(), { token: "wrong" })).fetchPull().catch((error) => error);
  expect(error.message).toContain("may read the repository");
  expect(error.message).not.toContain(Buffer.from("x-access-token:wrong").toString("base64"));
});

it("names a base branch that is gone", async () => {
  const origin = anOrigin();
  origin.git("branch", "-D", "main");
  await expect((await connect(origin)).fetchPull()).rejects.toThrow(/base branch still exist/);
});

it("outlasts a passing fault, but not a lasting one", async () => {
  const origin = anOrigin();
  let faults = 1;
  const { fetchPull, requests } = await connect(origin, {
    intercept: (_, response) => faults-- > 0 && response.writeHead(503).end(),
  });
  expect((await fetchPull()).mergeBase).toBe(origin.fork);
  faults = 100;
  requests.length = 0;
  await expect(fetchPull()).rejects.toThrow(/503.*\nCheck the network/);
  expect(requests).toHaveLength(3);
});

it("goes through the proxy", async () => {
  const { fetchPull, requests } = await connect(anOrigin(), { proxied: true });
  await fetchPull();
  // Only a proxy is sent the whole URL.
  expect(requests[0]).toMatch(/^http:\/\/127/);
});

it("hangs up on a stalled server when cancelled", async () => {
  const controller = new AbortController();
  let closed: Promise<unknown>;
  const intercept = (_: IncomingMessage, response: ServerResponse) => {
    closed = once(response, "close");
    controller.abort(new Error("cancelled"));
    return true;
  };
  const { fetchPull } = await connect(anOrigin(), { intercept, signal: controller.signal });
  await expect(fetchPull()).rejects.toThrow("cancelled");
  await closed;
});
