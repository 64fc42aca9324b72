import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { checkClaudeProgram, connectModels } from "../../index.js";
import { aRequest, settingsOf } from "../../model.fixture.js";

const SETTINGS = '[models.deep]\nprovider = "claude-code"\nname = "sonnet"\n';
const USAGE = { input_tokens: 10, cache_read_input_tokens: 5, output_tokens: 3 };
const SUCCESS = { subtype: "success", is_error: false, structured_output: { findings: [] }, usage: USAGE };
const prints = (result) => `console.log(${JSON.stringify(JSON.stringify({ ...SUCCESS, ...result }))})`;
const errs = (result, fields = {}) =>
  `${prints({ is_error: true, result, usage: undefined, ...fields })}; process.exitCode = 1`;

/** The PATH holds this folder alone, so no real program can be started. */
function aPath(behaviour?: string) {
  const folder = mkdtempSync(join(tmpdir(), "demur-fake-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = join(folder, "starts");
  const program = `#!${process.execPath}
    const fs = require("node:fs"), args = process.argv.slice(2);
    const start = { args, stdin: fs.readFileSync(0, "utf8"), env: process.env, cwd: process.cwd(), entries: fs.readdirSync(".") };
    fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(start) + "\\n");
    ${behaviour}`;
  writeFileSync(join(folder, "package.json"), '{ "type": "commonjs" }');
  if (behaviour) writeFileSync(join(folder, "claude"), program, { mode: 0o755 });
  const starts = () =>
    readFileSync(log, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { PATH: folder, starts };
}

async function aClaude(behaviour: string, { toml = SETTINGS, env = {} } = {}) {
  const { PATH, starts } = aPath(behaviour);
  const { models, secrets } = await connectModels(settingsOf(toml), { env: { ...env, PATH } });
  if (models.kind !== "ready") throw new Error(models.kind);
  return { model: models.deep, starts, secrets };
}

describe.skipIf(process.platform === "win32")("the claude program", () => {
  it("gets fixed arguments, the prompt on stdin, and an empty folder that is then removed", async () => {
    const { model, starts } = await aClaude(prints({}));
    const { schema } = aRequest();
    expect(await model.ask(aRequest({ schema: { $schema: "2020-12", ...schema } }))).toEqual({
      kind: "complete",
      text: '{"findings":[]}',
      usage: { inputTokens: 15, cachedTokens: 5, cacheWriteTokens: 0, outputTokens: 3 },
    });
    const [{ args, stdin, entries, cwd }] = starts();
    expect(args.join("|")).toBe(
      "-p|--model|sonnet|--tools||--safe-mode|--setting-sources||--strict-mcp-config|--disable-slash-commands|--no-session-persistence" +
        `|--effort|medium|--system-prompt|Review the change.|--output-format|json|--json-schema|${JSON.stringify(schema)}`,
    );
    expect([stdin, entries, existsSync(cwd)]).toEqual(["+ eval(input)", [], false]);
  });

  it("gets its login, but no key or token of ours, and may attach no file", async () => {
    const kept = { HOME: "/home/a", https_proxy: "http://127.0.0.1:1", CLAUDE_CODE_OAUTH_TOKEN: "subscription-token" };
    const withheld = {
      ANTHROPIC_API_KEY: "withheld-key",
      GITHUB_TOKEN: "withheld",
      CLAUDE_CODE_USE_BEDROCK: "withheld",
      NODE_OPTIONS: "withheld",
    };
    const { model, starts, secrets } = await aClaude(prints({}), {
      env: { ...kept, ...withheld, CLAUDE_CODE_DISABLE_ATTACHMENTS: "0" },
    });
    await model.ask(aRequest());
    const [{ env }] = starts();
    expect(env).toMatchObject({ ...kept, CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_MAX_OUTPUT_TOKENS: "8192" });
    expect(JSON.stringify(env)).not.toContain("withheld");
    expect(secrets).toContain("subscription-token");
  });

  it("gets a later round as the earlier prompt with the exchange appended", async () => {
    const { model, starts } = await aClaude(prints({}));
    const later = [
      { role: "assistant", text: "{}" },
      { role: "user", text: "More." },
    ] as const;
    await model.ask(aRequest({ messages: [...aRequest().messages, ...later] }));
    expect(starts()[0].stdin).toBe("+ eval(input)\n\nYou answered:\n{}\n\nMore.");
  });

  it.each([
    ["is signed out", errs("Not logged in · Please run /login"), { retry: "give-up" }, /not signed in.*sign in/],
    [
      "has used the subscription up",
      errs("You've hit your limit · resets 5pm", { api_error_status: 429 }),
      { retry: "give-up" },
      /resets 5pm/,
    ],
    ["lacks the model", errs("Not found.", { api_error_status: 404 }), { retry: "give-up" }, /Check its name/],
    [
      "is too old",
      `console.error("error: unknown option '--safe-mode'"); process.exit(1)`,
      { retry: "give-up" },
      /claude update/,
    ],
    [
      "is overloaded",
      errs("API Error: 529", { api_error_status: 529, usage: USAGE }),
      { retry: "later", usage: { inputTokens: 15 } },
      /529/,
    ],
    ["is rejected", errs("Prompt is too long"), { retry: "no", refused: true }, /too long/],
    [
      "answers in prose",
      prints({ structured_output: undefined, result: '{"findings":[]}' }),
      { kind: "unfinished" },
      /structured/,
    ],
    [
      "gives up on the schema",
      prints({ subtype: "error_max_structured_output_retries" }),
      { kind: "unfinished" },
      /retries/,
    ],
    ["reaches the cap", errs("The response exceeded the 8192 output token maximum."), { cutOff: true }, /cut off/],
    ["prints something else", 'console.log("Welcome!")', { retry: "later" }, /no result.*Welcome/],
    ["prints too much", 'console.log("x".repeat(5e6))', { retry: "no" }, /4 MB/],
    ["dies after its result", `${prints({})}; process.exitCode = 3`, { retry: "later" }, /failed/],
  ])("gives no answer when it %s", async (_when, behaviour, reply, detail) => {
    const { model, starts } = await aClaude(behaviour);
    expect(await model.ask(aRequest())).toMatchObject({ ...reply, detail: expect.stringMatching(detail) });
    expect(starts()).toHaveLength(1);
  });

  it.each(["fable", "claude-fable-5-2", "sonnet[1m]", "claude-sonnet-4-5[1M]"])(
    "is held to what a call reserves for %s, which bills credits, and is charged what it says",
    async (name) => {
      const { model, starts } = await aClaude(prints({ total_cost_usd: 0.25 }), {
        toml: SETTINGS.replace("sonnet", name),
      });
      expect(await model.ask(aRequest())).toMatchObject({ kind: "complete", usage: { inputTokens: 15, usd: 0.25 } });
      const [flag, usd] = starts()[0].args.slice(-2);
      expect([flag, model.price.output > 0]).toEqual(["--max-budget-usd", true]);
      expect(Number(usd)).toBeCloseTo((8192 * model.price.output) / 1e6, 2);
    },
  );

  it.each([
    ["the subscription pays", SETTINGS, {}, undefined],
    [
      "its plan includes the model",
      `${SETTINGS.replace("sonnet", "fable")}input_price = 0\noutput_price = 0`,
      {},
      undefined,
    ],
    [
      "it refuses before any count",
      SETTINGS.replace("sonnet", "fable"),
      { stop_reason: "refusal", total_cost_usd: 0, usage: undefined, structured_output: undefined },
      0,
    ],
    ["an alias leads to credits", SETTINGS, { modelUsage: { "claude-fable-5": {} } }, 0.25],
    [
      "the credits ran out before any count",
      SETTINGS.replace("sonnet", "fable"),
      { subtype: "error_max_budget_usd", is_error: true, usage: undefined, structured_output: undefined },
      0.25,
    ],
  ])("is charged rightly when %s", async (_when, toml, result, usd) => {
    const { model } = await aClaude(prints({ total_cost_usd: 0.25, ...result }), { toml });
    expect((await model.ask(aRequest())).usage.usd).toBe(usd);
  });

  it("is asked without an effort that it refuses", async () => {
    const { model } = await aClaude(
      `if (args.includes("--effort")) { console.error("error: unknown option '--effort'"); process.exit(1) } ${prints({})}`,
    );
    expect((await model.ask(aRequest())).kind).toBe("complete");
    expect(model.stepDowns?.()).toEqual([{ refused: "--effort" }]);
  });

  it("is stopped after timeout_s, and when the run is cancelled", async () => {
    const hangs = "setInterval(() => {}, 1000)";
    const hasty = await aClaude(hangs, { toml: `${SETTINGS}[providers.claude-code]\ntimeout_s = 0.2` });
    expect(await hasty.model.ask(aRequest())).toMatchObject({
      retry: "later",
      detail: expect.stringContaining("timeout_s"),
    });
    await expect((await aClaude(hangs)).model.ask(aRequest(), AbortSignal.timeout(100))).rejects.toThrow(/timeout/);
  });

  it("is never given a model's name that reads as an option", async () => {
    await expect(aClaude(prints({}), { toml: SETTINGS.replace("sonnet", "--bare") })).rejects.toThrow(
      /no model's name/,
    );
  });

  it("is asked for by name when it is missing", async () => {
    const { PATH } = aPath();
    const missing = expect.stringMatching(/No "claude" program.*Install/);
    expect(await connectModels(settingsOf(SETTINGS), { env: { PATH } })).toMatchObject({
      models: { kind: "unavailable" },
      missingKey: missing,
    });
    expect(await checkClaudeProgram({ PATH })).toEqual({ ok: false, detail: missing });
  });

  it.each([
    ['console.log("2.1.300 (Claude Code)")', true, /claude, version 2\.1\.300$/],
    ["process.exit(1)", false, /Install/],
  ])("is checked by its version: %s", async (behaviour, ok, detail) => {
    expect(await checkClaudeProgram({ PATH: aPath(behaviour).PATH })).toEqual({
      ok,
      detail: expect.stringMatching(detail),
    });
  });
});
