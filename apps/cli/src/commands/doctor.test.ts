import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createWorld } from "../world.fixture.js";

it("passes a sound set-up with one call to the model, or none on a dry run", async () => {
  const { model, demur } = await createWorld();
  const { code, stdout } = await demur(["doctor"]);
  expect([code, stdout.match(/^✓ \w+/gm)]).toEqual([0, ["✓ git", "✓ settings", "✓ keys", "✓ model"]]);
  await demur(["doctor", "--dry-run"]);
  expect(model.calls).toHaveLength(1);
});

it.each([
  ["settings", "[retrieval]\nmax_round = 2", {}, "max_rounds"],
  ["keys", "", { MODEL_KEY: "" }, "MODEL_KEY"],
  ["model", "", { MODEL_KEY: "a-key-that-is-wrong" }, "401"],
])("fails the %s check, and says what to mend", async (name, settings, env, advice) => {
  const { demur } = await createWorld({}, settings);
  const { code, stdout } = await demur(["doctor", "--format", "json"], { env });
  expect(code).toBe(2);
  expect(JSON.parse(stdout).checks.at(-1)).toEqual({ name, status: "failed", detail: expect.stringContaining(advice) });
});

it("goes on to the settings outside a repository", async () => {
  const { outside, demur } = await createWorld();
  const { code, stdout } = await demur(["doctor", "-C", outside]);
  expect([code, stdout.match(/^\S \w+/gm)]).toEqual([2, ["✗ git", "✓ settings", "! model"]]);
});

it("checks the claude program where a model needs it", async () => {
  const { repo, outside, demur } = await createWorld({ ".demur.toml": null });
  // With git alone on the PATH, an installed claude cannot be started.
  symlinkSync(join(repo.git("--exec-path"), "git"), join(outside, "git"));
  const doctor = () => demur(["doctor", "--dry-run", "--model", "claude-code/sonnet"], { env: { PATH: outside } });
  expect(await doctor()).toMatchObject({ code: 2, stdout: expect.stringContaining("✗ claude") });
  writeFileSync(join(outside, "claude"), "#!/bin/sh\necho 2.1.0\n", { mode: 0o755 });
  expect(await doctor()).toMatchObject({ code: 0, stdout: expect.stringMatching(/✓ claude .*version 2\.1\.0/) });
});
