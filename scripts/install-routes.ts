import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { createRepo, gitEnvironment } from "@demur/testkit/git";
import { flaw, startScene, tokenOf } from "@demur/testkit/github";
import { startGitLab, startHostedScene } from "@demur/testkit/gitlab";
import { librariesIn } from "./readme-examples.js";

/** Gets demur from `clone` into the empty folder `dir`, and throws unless it then works. */
type Route = (clone: string, dir: string) => Promise<void>;

export const INSTALL_ROUTES = new Map<string, Route>([
  ["start", start],
  ["tarball", tarball],
  ["git", (clone, dir): Promise<void> => installLocally(gitUrl(clone, "main"), dir)],
  ["git-global", (clone, dir): Promise<void> => installGlobally(gitUrl(clone, "main"), dir)],
  ["libraries", libraries],
  ["release", release],
]);

/** Runs a program as a stranger would: without what `npm run` and this checkout add to the environment. */
export async function sh(cwd: string, command: string, ...args: string[]): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name));
  const path = process.env.PATH?.split(delimiter).filter((folder) => !folder.endsWith(".bin"));
  const env = { ...Object.fromEntries(inherited), ...gitEnvironment(), PATH: path?.join(delimiter) };
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

function gitUrl(repository: string, branch: string): string {
  return `git+${pathToFileURL(repository)}#${branch}`;
}

/** npm 12 refuses one unless it is allowed. */
function isGitUrl(source: string): boolean {
  return source.startsWith("git+");
}

async function assertReviews(cwd: string, command: string, ...args: string[]): Promise<void> {
  const repo = createRepo();
  repo.commit({ "a.ts": "export const a = 1;\n" });
  repo.commit({ "a.ts": "export const a = 2;\n" });
  const report = await sh(cwd, command, ...args, "review", "-C", repo.dir, "HEAD~1", "--format=json").finally(
    repo.remove,
  );
  assert.deepEqual(JSON.parse(report).coverage.reviewed, ["a.ts"]);
}

async function installLocally(source: string, dir: string): Promise<void> {
  writeFileSync(join(dir, "package.json"), "{}");
  if (isGitUrl(source)) writeFileSync(join(dir, ".npmrc"), "allow-git=root\n");
  await sh(dir, "npm", "install", "--save-dev", source);
  // As the next person to clone that project would.
  await sh(dir, "npm", "ci");
  await assertReviews(dir, "npx", "--no", "demur");
  assert.match(readFileSync(join(dir, "node_modules/demur/apps/cli/dist/THIRD-PARTY-NOTICES.txt"), "utf8"), /^zod /m);
}

async function installGlobally(source: string, dir: string): Promise<void> {
  await sh(
    dir,
    "npm",
    "install",
    "--global",
    "--prefix",
    dir,
    ...(isGitUrl(source) ? ["--allow-git=all"] : []),
    source,
  );
  await assertReviews(dir, join(dir, "bin/demur"));
}

function start(clone: string): Promise<void> {
  return assertReviews(clone, "npm", "start", "--");
}

async function tarball(clone: string, dir: string): Promise<void> {
  const file = join(dir, (await sh(clone, "npm", "pack", "--pack-destination", dir)).trim());
  await installLocally(file, dir);
  await installGlobally(file, dir);
}

async function libraries(clone: string, dir: string): Promise<void> {
  await sh(clone, "npm", "run", "pack:libraries", "--", dir);
  const { devDependencies } = JSON.parse(readFileSync(join(clone, "package.json"), "utf8"));
  const tools = ["typescript", "@types/node"].map((name) => `${name}@${devDependencies[name]}`);
  const tarballs = readdirSync(dir);
  for (const {
    name,
    examples: [example = ""],
  } of librariesIn(clone)) {
    // Each goes into a project of its own, beside only the siblings that it declares.
    const needed = new Set([name]);
    for (const each of needed) {
      const { dependencies = {} } = JSON.parse(readFileSync(join(clone, "packages", each, "package.json"), "utf8"));
      for (const key of Object.keys(dependencies)) if (key.startsWith("@demur/")) needed.add(key.slice(7));
    }
    const files = tarballs.filter((file) => needed.has(file.split("-")[1] ?? "")).map((file) => join(dir, file));
    const project = createRepo();
    try {
      project.commit({ "package.json": "{}", "example.mts": example });
      await sh(project.dir, "npm", "install", ...files, ...tools);
      assert.ok(example && existsSync(join(project.dir, "node_modules/@demur", name, "LICENSE")), name);
      await sh(project.dir, "npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2023", "example.mts");
      await sh(project.dir, process.execPath, "example.mjs");
    } finally {
      project.remove();
    }
  }
}

async function release(clone: string, dir: string): Promise<void> {
  const [remote, action] = [join(dir, "remote.git"), join(dir, "action")];
  await sh(dir, "git", "clone", "--quiet", "--bare", "--single-branch", "--no-tags", clone, remote);
  writeFileSync(join(clone, ".changeset/trial.md"), '---\n"@demur/cli": patch\n---\n\nA trial release.\n');
  await sh(clone, "npm", "run", "release:version");
  await sh(clone, "git", "add", "--all");
  await sh(clone, "git", "commit", "--quiet", "--message", "Set the next version");
  await sh(clone, "npm", "run", "release", "--", remote);
  const { version } = JSON.parse(readFileSync(join(clone, "package.json"), "utf8"));
  const branch = `v${Number.parseInt(version, 10)}`;
  await installLocally(gitUrl(remote, branch), mkdtempSync(join(dir, "project-")));
  await installGlobally(gitUrl(remote, branch), dir);
  assert.ok((await sh(dir, join(dir, "bin/demur"), "--version")).includes(version));
  await sh(dir, "git", "clone", "--quiet", "--branch", branch, remote, action);
  await assertActionReviews(action, dir);
  await assertGitLabJobReviews(gitUrl(remote, branch), dir);
  const packed = readFileSync(join(action, (await sh(action, "npm", "pack")).trim()));
  const server = createServer((_, response) => response.end(packed));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await assertGitLabJobReviews(`http://127.0.0.1:${port}/demur.tgz`, dir).finally(() => server.close());
}

async function assertActionReviews(action: string, dir: string): Promise<void> {
  const main = /^ +main: (.+)$/m.exec(readFileSync(join(action, "action.yml"), "utf8"))?.[1] ?? "";
  const [event, output] = [join(dir, "event.json"), join(dir, "output")];
  writeFileSync(event, JSON.stringify({ pull_request: { number: 7 } }));
  writeFileSync(output, "");
  const scene = await startScene();
  try {
    scene.repo.commit({ "pay.ts": flaw("twice") });
    const job = {
      GITHUB_EVENT_NAME: "pull_request",
      GITHUB_EVENT_PATH: event,
      GITHUB_OUTPUT: output,
      RUNNER_TEMP: dir,
    };
    const env = { ...scene.env, ...job, INPUT_GITHUB_TOKEN: tokenOf() };
    await assert.rejects(promisify(execFile)(process.execPath, [join(action, main)], { cwd: dir, env }), { code: 1 });
    assert.match(readFileSync(output, "utf8"), /^request_changes$/m);
    assert.equal(scene.pull.reviews.length, 1);
  } finally {
    await scene.close();
  }
}

/** Has the installed command write the job, and runs its script as a runner would: in an empty folder, without demur. */
async function assertGitLabJobReviews(source: string, dir: string): Promise<void> {
  const { repo, host: gitlab, env, close } = await startHostedScene({}, startGitLab);
  try {
    await sh(repo.dir, join(dir, "bin/demur"), "init", "--gitlab", "--source", source);
    const job = readFileSync(join(repo.dir, ".gitlab-ci.yml"), "utf8");
    const script = job.slice(job.indexOf("\n  script:")).match(/(?<=^ {4}- ).+/gm) ?? [];
    repo.commit({ "pay.ts": flaw("twice") });
    const runner = mkdtempSync(join(dir, "runner-"));
    const variables = {
      ...env,
      ...gitlab.pipelineEnv(),
      DEMUR_SOURCE: JSON.parse(/DEMUR_SOURCE: (.+)/.exec(job)?.[1] ?? ""),
      HOME: runner,
      npm_config_prefix: runner,
      PATH: [join(runner, "bin"), process.env.PATH].join(delimiter),
    };
    await assert.rejects(promisify(execFile)("sh", ["-ec", script.join("\n")], { cwd: runner, env: variables }), {
      code: 1,
    });
    assert.ok(existsSync(join(runner, "bin/demur")), `The job did not install ${source}.`);
    assert.equal(JSON.parse(readFileSync(join(runner, "gl-code-quality-report.json"), "utf8")).length, 1);
    assert.equal(gitlab.mergeRequest.threads.length, 1);
  } finally {
    await close();
  }
}
