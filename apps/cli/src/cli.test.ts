import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { version } from "../package.json";
import { BLOCKER, createWorld, FLAWED, type World } from "./world.fixture.js";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const bundle = mkdtempSync(join(tmpdir(), "demur-bundle-"));

beforeAll(async () => {
  const tsup = here("../../../node_modules/tsup/dist/cli-default.js");
  const build = spawn(process.execPath, [tsup, "--out-dir", bundle, "--silent"], { cwd: here(".."), stdio: "inherit" });
  expect(await once(build, "exit")).toEqual([0, null]);
  writeFileSync(join(bundle, "package.json"), '{ "type": "module" }');
});
afterAll(() => rmSync(bundle, { recursive: true }));

function start({ repo, env, outside }: World, ...args: string[]) {
  const options = { cwd: repo.dir, env: { ...env, TMPDIR: outside } };
  const child = spawn(process.execPath, [join(bundle, "cli.js"), ...args], options);
  return { child, code: once(child, "close").then(([code]) => code), stderr: text(child.stderr) };
}

it("runs with no node_modules beside it", async () => {
  const { child, code } = start(await createWorld(), "--version");
  expect([await text(child.stdout), await code]).toEqual([`${version}\n`, 0]);
});

it("exits 2 for every mistake in the arguments, with no stack trace", async () => {
  const world = await createWorld();
  const mistakes = [[], ["reviw"], ["review", "--format", "xml"], ["review", "a", "b"], ["review", "-C", "absent"]];
  for (const args of mistakes) {
    const { code, stderr } = start(world, ...args);
    expect([args, await code]).toEqual([args, 2]);
    expect(await stderr).not.toMatch(/\n\s+at |unexpectedly/);
  }
});

it("delivers a result larger than a pipe, and keeps its exit code when nobody reads it", async () => {
  const world = await createWorld();
  world.repo.commit(FLAWED);
  const findings = Array.from({ length: 90 }, (_, index) => ({
    ...BLOCKER,
    message: `Case x${index} fails`,
    harm: "harm ".repeat(200),
    suggestion: "fix();\n".repeat(200),
  }));
  world.model.respond = ({ pass }) => pass === "review" && { findings };

  const read = start(world, "review", "--format", "json");
  const output = await text(read.child.stdout);
  expect(output.length).toBeGreaterThan(65_536);
  expect([JSON.parse(output).findings.length, await read.code]).toEqual([90, 1]);

  const unread = start(world, "review", "--format", "json");
  unread.child.stdout.destroy();
  expect(await unread.code).toBe(1);
  expect(await unread.stderr).not.toContain("EPIPE");
});

it("leaves no state and no temporary files after Ctrl-C", async () => {
  const world = await createWorld();
  world.repo.commit(FLAWED);
  const { child, code, stderr } = start(world, "review", "--state", join(world.outside, "state"));
  world.model.respond = () => child.kill("SIGINT") && { fault: "stall" };
  expect([await text(child.stdout), await code, await stderr]).toEqual([
    "",
    130,
    expect.stringMatching(/^demur: reviewing .*\ndemur: cancelled\n$/),
  ]);
  expect(readdirSync(world.outside)).toEqual([]);
});

it("stops a real push through the hook that it installed, though it is not on the PATH", async () => {
  const world = await createWorld();
  const { repo, model, outside, env } = world;
  repo.git("init", "-q", "--bare", join(outside, "remote"));
  await start(world, "init", "--hook").code;
  repo.commit(FLAWED);
  model.queue({ findings: [BLOCKER] });
  const push = spawn("git", ["push", join(outside, "remote"), "feature"], { cwd: repo.dir, env });
  expect(await text(push.stdout)).toContain("Blocked by 1 finding");
  expect(repo.git("ls-remote", join(outside, "remote"))).toBe("");
});

it("names the Node that it needs on an older one", async () => {
  const older = `data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.9.0"})`;
  const child = spawn(process.execPath, ["--import", older, join(bundle, "cli.js"), "review"]);
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual([
    expect.stringMatching(/20\.9\.0.*needs 20\./),
    [2, null],
  ]);
});
