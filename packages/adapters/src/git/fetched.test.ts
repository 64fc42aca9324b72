import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createRepo, gitEnvironment, serveGit, type TestRepo } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { fetchRepository } from "./fetched.js";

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
  expect(requests.filter((url) => url.includes("info/refs"))).toHaveLength(2);
  for (const entry of readdirSync(tempDir, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())) {
    expect(readFileSync(join(entry.parentPath, entry.name), "latin1")).not.toMatch(
      new RegExp(`${TOKEN}|${BASIC}|Authorization`),
    );
  }
});

it("says what to do about a refused token, without repeating it", async () => {
  const error = await (await connect(anOrigin(), { token: "wrong" })).fetchPull().catch((error) => error);
  expect(error.message).toContain("contents: read");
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
