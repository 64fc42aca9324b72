import { overridesFrom } from "@demur/engine";
import { flaw, soundLines } from "@demur/testkit/github";
import { describe, expect, it } from "vitest";
import { start } from "./scene.fixture.js";

const sharing = (DEMUR_SETTINGS) => ({ overrides: overridesFrom({}, { DEMUR_SETTINGS }) });

describe("while the base's file is invalid", () => {
  it("a repair is judged, and reviewed, with the shared settings", async () => {
    const { repo, model, run } = await start({ files: { ".demur.toml": "nonsense\n" } });
    repo.commit({ ".demur.toml": "[models.deep]\ninput_price = 1\n" });
    const { review } = await run(sharing(model.settings));
    expect([review.verdict, review.models]).toEqual(["approve", ["loopback/test-model"]]);
  });

  it("a repair passes if the shared settings need its provider", async () => {
    const { repo, model, run } = await start({ files: { ".demur.toml": "nonsense\n" } });
    const [provider, deep] = model.settings.split("\n\n");
    repo.commit({ ".demur.toml": provider });
    expect((await run(sharing(deep))).passed).toBe(true);
  });
});

it("passes nothing under invalid shared settings, and does not blame the base's file", async () => {
  const { repo, run } = await start();
  repo.commit({ ".demur.toml": "" });
  await expect(run(sharing("nonsense = 1"))).rejects.toThrow(/^DEMUR_SETTINGS, line 1: [^\n]*$/);
});

it("masks a secret in a shared header", async () => {
  const { repo, model, run } = await start();
  repo.commit({ "a.ts": 'const word = "correct-horse-battery";\n' });
  await run(sharing('providers.loopback.extra_headers.x-gateway-token = "correct-horse-battery"'));
  expect(model.calls[0].text).toContain('const word = "[masked]"');
});

describe("with no model in the base's file", () => {
  it.each([
    ["holds a fork whose DEMUR_SETTINGS came empty", true, { DEMUR_SETTINGS: "" }, "incomplete"],
    ["passes a fork whose workflow has no such variable", true, {}, "approve"],
    ["passes Dependabot, which is given variables", false, { DEMUR_SETTINGS: "" }, "approve"],
  ])("%s", async (_what, isFork, variables, verdict) => {
    const { repo, pull, env, run } = await start({ files: { ".demur.toml": "" } });
    repo.commit({ "a.ts": soundLines("a", 1) });
    if (isFork) pull.headRepository = null;
    const { review } = await run({ env: { ...env, ...variables }, isUnprivileged: () => true });
    expect(review.verdict).toBe(verdict);
  });
});

describe("a fork's run, which is not given the shared settings", () => {
  async function blockedFork(shared, severity) {
    const { repo, pull, run } = await start();
    pull.headRepository = null;
    repo.commit({ "a.ts": flaw("twice", severity) });
    expect((await run(sharing(shared))).passed).toBe(false);
    return { thread: pull.threads[0], rerun: () => run({ isUnprivileged: () => true, publish: false }) };
  }

  it("does not let the author dismiss where they forbid it", async () => {
    const { thread, rerun } = await blockedFork('dismissal.by = "not-author"');
    thread.resolvedBy = "ada";
    await expect(rerun()).rejects.toThrow("stays blocked");
  });

  it("does not pass a warning that they make block", async () => {
    const { rerun } = await blockedFork('block_on.severities = ["blocker", "warning"]', "warning");
    await expect(rerun()).rejects.toThrow("stays blocked");
  });

  it("passes after a dismissal where they have no say in that", async () => {
    const { thread, rerun } = await blockedFork('language = "French"');
    thread.resolvedBy = "ada";
    expect((await rerun()).passed).toBe(true);
  });
});
