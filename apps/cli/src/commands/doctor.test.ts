import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "@demur/testkit/models";
import { expect, it, onTestFinished } from "vitest";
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

async function doctorOf(family, script, { model = "", edit = (toml) => toml } = {}) {
  const server = await startModelServer({ family, respond: script });
  onTestFinished(() => server.close());
  const { demur } = await createWorld({ ".demur.toml": edit(server.settings) + model });
  return demur(["doctor"], { env: server.env });
}

it.each([
  ["anthropic", /Messages route.*ignored the schema.*family = "openai".*\[providers\.loopback\].*\/v1/s],
  ["openai-responses", /Responses route.*ignored the schema.*family = "openai"/s],
  ["openai", /Chat Completions route.*ignored the schema.*json_object.*\[providers\.loopback\]/s],
])("blames a route of the %s family that ignores the schema, and says what to set", async (family, advice) => {
  // A model that can follow instructions, but is never shown the schema.
  const obeying = ({ text }) => ({ content: text.includes("findings") ? '{"findings":[]}' : '{"issues":[]}' });
  expect(await doctorOf(family, obeying)).toMatchObject({ code: 2, stdout: expect.stringMatching(advice) });
});

it.each([
  ["the settings", () => ({ content: "Hello." }), 'extra_body = { response_format = { type = "text" } }'],
  [
    "a refusal",
    ({ body }) => (body.response_format ? { error: "No response_format here." } : { content: "Hello." }),
    "",
  ],
])("blames the model once the prompt has stated the schema, because of %s", async (_cause, script, model) => {
  expect((await doctorOf("openai", script, { model })).stdout).toContain("Choose a model");
});

it("asks the fallback model too", async () => {
  const model = '[models.fallback]\nprovider = "loopback"\nname = "spare"\ninput_price = 1\noutput_price = 1';
  const { code, stdout } = await doctorOf("openai", ({ body }) => body.model === "spare" && { status: 529 }, { model });
  expect([code, stdout]).toEqual([2, expect.stringMatching(/✓ model.*\n✗ model +loopback\/spare, the fallback/)]);
});

it("shows the window that prompts to an Ollama are fitted to, and how to raise it", async () => {
  const edit = (toml) => toml.replace("loopback]", "ollama]").replace('"loopback"', '"ollama"');
  const { code, stdout } = await doctorOf("openai", undefined, { edit });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/! window .*4096 tokens.*OLLAMA_CONTEXT_LENGTH/s)]);
});
