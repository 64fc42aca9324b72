import type { Message } from "@demur/engine";
import { afterEach, describe, expect, it, vi } from "vitest";
import { aModel, aRequest, FAMILIES, named, viaOpenRouter } from "../model.fixture.js";

afterEach(() => vi.unstubAllEnvs());

describe.each(FAMILIES)("a model of the %s family", (family) => {
  const capField = family === "openai-responses" ? "max_output_tokens" : "max_tokens";

  it("asks for the pass's schema within the cap, and sets no temperature", async () => {
    const { model, server } = await aModel({ family });
    const reply = await model.ask(aRequest({ pass: "verify", maxTokens: 32_000 }));
    expect(reply).toMatchObject({
      kind: "complete",
      text: '{"results":[]}',
      usage: { inputTokens: 8, outputTokens: 4 },
    });
    expect(server.calls).toMatchObject([{ pass: "verify", body: { model: "test-model", [capField]: 32_000 } }]);
    expect(server.calls[0]?.body).not.toHaveProperty("temperature");
  });

  it("has a second round paid for by the first one's cache", async () => {
    const { model } = await aModel({ family });
    const first: Message[] = [
      { role: "system", text: "Review." },
      { role: "user", text: "+ line\n".repeat(2000), cache: true },
    ];
    const second: Message[] = [...first, { role: "assistant", text: "{}" }, { role: "user", text: "More." }];
    await model.ask(aRequest({ messages: first }));
    const reply = await model.ask(aRequest({ messages: second }));
    expect(reply).toMatchObject({ usage: { inputTokens: 3505, cachedTokens: family === "anthropic" ? 3502 : 3456 } });
  });

  it("reads only the text among the parts of a reply", async () => {
    const { model, server } = await aModel({ family });
    const thought = { type: "thinking", thinking: "Hm.", text: "Hm." };
    server.queue({ content: [thought, { type: "text", text: "{" }, null, { type: "text", text: "}" }] });
    expect(await model.ask(aRequest())).toMatchObject({ kind: "complete", text: "{}" });
  });

  it("takes nothing from the SDK's own environment variables", async () => {
    for (const prefix of ["OPENAI", "ANTHROPIC"]) {
      for (const name of ["API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"])
        vi.stubEnv(`${prefix}_${name}`, "stray");
      vi.stubEnv(`${prefix}_CUSTOM_HEADERS`, "x-team: stray\nuser-agent: stray\nanthropic-version: stray");
      vi.stubEnv(`${prefix}_BASE_URL`, "http://127.0.0.1:1");
    }
    const { model, server } = await aModel({ family, open: true, edit: (toml) => toml.replace(/key_env.*/, "") });
    expect((await model.ask(aRequest())).kind).toBe("complete");
    const headers = server.calls[0]?.headers ?? {};
    expect(JSON.stringify(headers)).not.toContain("stray");
    expect([headers.authorization, headers["x-api-key"]]).toEqual([undefined, undefined]);
  });

  it("lays the model's extra_body over the provider's, but never over the prompt or the cap", async () => {
    const { model, server } = await aModel({
      family,
      provider: "extra_body = { seed = 1, route = { a = 1, b = 1 }, max_tokens = 99999, n_predict = -1, n = 5 }",
      model: `extra_body = { route = { b = 2 }, stream = true, ${family === "openai-responses" ? "input" : "messages"} = [], model = "dearer" }`,
    });
    await model.ask(aRequest());
    const body = server.calls[0]?.body;
    expect(body).toMatchObject({
      seed: 1,
      route: { a: 1, b: 2 },
      [capField]: 8192,
      n_predict: 8192,
      model: "test-model",
    });
    expect([body.n, body.stream]).toEqual([undefined, undefined]);
    expect(server.calls[0]?.text).toContain("eval(input)");
  });
});

describe("why generation stopped", () => {
  it.each([
    ["openai", "length", /cut off.*max_tokens/],
    ["openai", "content_filter", /filter/],
    ["openai", "content_filter: PROHIBITED_CONTENT", /filter/],
    ["openai", "tool_calls", /tool/],
    ["openai", "constructor", /unknown reason/],
    ["openai", null, /did not say/],
    ["openai-responses", "max_output_tokens", /cut off/],
    ["openai-responses", "content_filter", /filter/],
    ["openai-responses", "reasoning_deadline_exceeded", /time to think/],
    ["anthropic", "max_tokens", /cut off/],
    ["anthropic", "model_context_window_exceeded", /context window/],
    ["anthropic", "refusal", /refused/],
    ["anthropic", "pause_turn", /tool/],
    ["anthropic", "schema_enforcement_failed", /schema/],
  ] as const)("%s's %s is paid for, but no answer", async (family, finish, detail) => {
    const { model, server } = await aModel({ family });
    server.queue({ finish });
    expect(await model.ask(aRequest())).toMatchObject({
      kind: "unfinished",
      detail: expect.stringMatching(detail),
      usage: { inputTokens: 8 },
      cutOff: /^(length|max_)/.test(finish ?? ""),
      refused: /filter|refusal|window/.test(finish ?? ""),
    });
  });

  it("charges for a refusal only once the model has written", async () => {
    const { model, server } = await aModel({ family: "anthropic" });
    server.queue({ finish: "refusal", content: "" }, { finish: "refusal", content: "{" });
    expect((await model.ask(aRequest())).usage).toMatchObject({ inputTokens: 8, usd: 0 });
    expect((await model.ask(aRequest())).usage).not.toHaveProperty("usd");
  });

  it("notices a refusal beside an ordinary stop", async () => {
    const { model, server } = await aModel();
    server.queue({ body: { choices: [{ finish_reason: "stop", message: { content: null, refusal: "Not that." } }] } });
    expect(await model.ask(aRequest())).toMatchObject({
      kind: "unfinished",
      detail: expect.stringContaining("Not that."),
    });
  });
});

describe("usage", () => {
  it.each([
    null,
    { prompt_tokens: 0, completion_tokens: 0 },
    { prompt_tokens: -5 },
    { completion_tokens: -5 },
    { completion_tokens: null },
    { prompt_tokens: "many" },
    { prompt_tokens: 1e300 },
    { prompt_tokens_details: { cached_tokens: 9 } },
  ])("is unknown when reported as %j", async (usage) => {
    const { model, server } = await aModel();
    server.queue({ usage });
    expect(await model.ask(aRequest())).toEqual({ kind: "complete", text: '{"findings":[]}' });
  });

  it.each(FAMILIES)("is settled at what OpenRouter charged, over the %s family", async (family) => {
    const { model, server } = await aModel({ family, edit: viaOpenRouter });
    const ownKey = { cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 1 } };
    const charges = [];
    for (const usage of [{ cost: 0.5 }, { cost: 0 }, ownKey, { ...ownKey, cost_details: null }, { cost: -1 }]) {
      server.queue({ usage });
      charges.push((await model.ask(aRequest({ maxTokens: 25_000 }))).usage.usd);
    }
    expect(charges).toEqual([0.5, 0, 1.25, undefined, undefined]);
  });

  it("takes no other server's word for the cost", async () => {
    const { model, server } = await aModel();
    server.queue({ usage: { cost: 0 } });
    expect((await model.ask(aRequest())).usage).not.toHaveProperty("usd");
  });

  it.each([
    [{ finish: "content_filter", content: null, usage: null }, 0],
    [{ body: { promptFeedback: { blockReason: "SAFETY" } } }, 0],
    [{ finish: "content_filter", content: "{", usage: null }, undefined],
  ])("of a refusal that reports none is nothing unless there was output: %j", async (script, inputTokens) => {
    const { model, server } = await aModel();
    server.queue(script);
    const reply = await model.ask(aRequest());
    expect([reply.refused, reply.usage?.inputTokens]).toEqual([true, inputTokens]);
  });

  it("counts thinking that only the total shows", async () => {
    const { model, server } = await aModel();
    server.queue({
      usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 115, prompt_tokens_details: null },
    });
    expect(await model.ask(aRequest())).toMatchObject({ usage: { outputTokens: 105, cachedTokens: 0 } });
  });

  it("adds up Anthropic's three input counts", async () => {
    const { model, server } = await aModel({ family: "anthropic" });
    server.queue({ usage: { input_tokens: 0, cache_read_input_tokens: 20, cache_creation_input_tokens: 300 } });
    expect(await model.ask(aRequest())).toMatchObject({
      usage: { inputTokens: 320, cachedTokens: 20, cacheWriteTokens: 300 },
    });
  });
});

describe("Chat Completions", () => {
  it("gives OpenAI's own models the newer cap, and asks not to be stored", async () => {
    const { model, server } = await aModel({
      model: 'reasoning_effort = "low"',
      edit: (toml) => toml.replace("test-model", "gpt-5.4"),
    });
    await model.ask(aRequest());
    expect(server.calls[0]?.body).toMatchObject({ max_completion_tokens: 8192, store: false, reasoning_effort: "low" });
  });

  it("lets extra_body name the cap's field and lower it", async () => {
    const { model, server } = await aModel({ model: "extra_body = { max_completion_tokens = 500 }" });
    await model.ask(aRequest());
    expect(Object.keys(server.calls[0]?.body)).toEqual([
      "model",
      "messages",
      "response_format",
      "max_completion_tokens",
      "reasoning_effort",
    ]);
    expect(server.calls[0]?.body.max_completion_tokens).toBe(500);
  });

  it("reaches an Azure deployment by its query and key header", async () => {
    const { model, server } = await aModel({
      provider: 'key_header = "Api-Key"\nextra_headers = { X-Team = "review" }',
      edit: (toml) => toml.replace("/v1", "/openai/deployments/d/?api-version=2026-01-01&tag=a&tag=b"),
    });
    await model.ask(aRequest());
    expect(server.calls[0]).toMatchObject({
      url: "/openai/deployments/d/chat/completions?api-version=2026-01-01&tag=a&tag=b",
      headers: { "api-key": server.key, "x-team": "review" },
    });
    expect(server.calls[0]?.headers.authorization).toBeUndefined();
  });
});

describe("Messages", () => {
  it("keeps the first cache breakpoint and the latest three", async () => {
    const { model, server } = await aModel({ family: "anthropic" });
    const roles = ["system", "user", "assistant", "user", "assistant", "user"] as const;
    await model.ask(aRequest({ messages: roles.map((role, index) => ({ role, text: `${index}`, cache: true })) }));
    const body = server.calls[0]?.body;
    const blocks = [...body.system, ...body.messages.map(({ content }) => content[0])];
    expect(blocks.filter((block) => block.cache_control).map(({ text }) => text)).toEqual(["0", "3", "4", "5"]);
  });

  it.each([
    [2000, 8192, { type: "enabled", budget_tokens: 2000 }],
    [50_000, 8192, { type: "enabled", budget_tokens: 6144 }],
    [10, 8192, { type: "enabled", budget_tokens: 1024 }],
    [2000, 1000, undefined],
    [0, 8192, undefined],
  ])("fits a thinking budget of %i into a cap of %i", async (budget, maxTokens, thinking) => {
    const { model, server } = await aModel({ family: "anthropic", model: `thinking_budget = ${budget}` });
    expect((await model.ask(aRequest({ maxTokens }))).kind).toBe("complete");
    expect(server.calls[0]?.body.thinking).toEqual(thinking);
  });

  it("accepts a base_url that already ends in /v1", async () => {
    const { model, server } = await aModel({ family: "anthropic", edit: (toml) => toml.replace(/(:\d+)"/, '$1/v1/"') });
    await model.ask(aRequest());
    expect(server.calls[0]?.url).toBe("/v1/messages");
  });
});

describe("Responses", () => {
  it("names the schema, reasons, and asks not to be stored", async () => {
    const { model, server } = await aModel({
      family: "openai-responses",
      model: 'extra_body = { truncation = "auto" }',
    });
    await model.ask(aRequest());
    expect(server.calls[0]).toMatchObject({
      url: "/v1/responses",
      body: {
        store: false,
        reasoning: { effort: "medium" },
        text: { format: { type: "json_schema", name: "review", strict: true } },
      },
    });
    expect(server.calls[0]?.body).not.toHaveProperty("truncation");
  });

  it.each([
    [{ content: [{ type: "refusal", refusal: "Not that." }] }, "unfinished", /refused.*Not that/],
    [{ body: { status: "queued", output: [] } }, "unfinished", /queued/],
    [{ body: { status: "failed", error: { code: "server_error", message: "Broke." }, output: [] } }, "failed", /Broke/],
  ])("takes %j for no answer", async (script, kind, detail) => {
    const { model, server } = await aModel({ family: "openai-responses" });
    server.queue(script);
    expect(await model.ask(aRequest())).toMatchObject({ kind, detail: expect.stringMatching(detail) });
  });

  it("is named to someone who asks such a model over Chat Completions", async () => {
    const { model, server } = await aModel();
    server.queue({
      status: 404,
      error: "This model is only supported in v1/responses and not in v1/chat/completions.",
    });
    expect(await model.ask(aRequest())).toMatchObject({
      retry: "give-up",
      detail: expect.stringContaining('"openai-responses"'),
    });
  });
});

describe.each([
  ["openai", "messages", "text"],
  ["openai-responses", "input", "input_text"],
] as const)("cache breakpoints in the %s family", (family, field, type) => {
  const roles = ["system", "user", "assistant", "user", "assistant", "user"] as const;
  const request = aRequest({
    messages: roles.map((role, at) => ({ role, text: `${at}`, cache: role !== "assistant" })),
  });
  const marked = ({ body }) =>
    body[field].map(({ content }) => content[0]).filter((part) => part.prompt_cache_breakpoint);

  it.each([
    ["gpt-5.6-sol", ["0", "3", "5"]],
    ["gpt-6-luna", ["0", "3", "5"]],
    ["gpt-5.4", []],
    ["gpt-35-turbo", []],
    ["qwen3", []],
  ])("of %s are %j", async (name, texts) => {
    const { model, server } = await aModel({ family, edit: named(name) });
    await model.ask(request);
    expect(marked(server.calls[0])).toEqual(
      texts.map((text) => ({ type, text, prompt_cache_breakpoint: { mode: "explicit" } })),
    );
    expect(server.calls[0].body.prompt_cache_options).toEqual(texts.length > 0 ? { mode: "explicit" } : undefined);
  });

  it("are left out where they are refused", async () => {
    const { model, server } = await aModel({ family, edit: named("gpt-6-sol") });
    server.respond = (call) =>
      marked(call).length > 0 && { error: `Unknown parameter: '${field}[0].content[0].prompt_cache_breakpoint'.` };
    expect((await model.ask(request)).kind).toBe("complete");
    expect(model.stepDowns?.()).toEqual([{ refused: "prompt_cache_breakpoint" }]);
    expect(server.calls[1].body).not.toHaveProperty("prompt_cache_options");
  });

  it("stay where only the explicit mode is refused", async () => {
    const { model, server } = await aModel({ family, edit: named("gpt-6-sol") });
    server.respond = ({ body }) => body.prompt_cache_options && { error: "Unknown parameter: 'prompt_cache_options'." };
    expect((await model.ask(request)).kind).toBe("complete");
    expect(marked(server.calls[1])).toHaveLength(3);
  });

  it("are Claude's own on OpenRouter, until they are refused", async () => {
    const { model, server } = await aModel({
      family,
      edit: (toml) => viaOpenRouter(named("anthropic/claude-opus-5")(toml)),
    });
    server.queue({ error: "cache_control is not supported" });
    expect((await model.ask(request)).kind).toBe("complete");
    const marks = ({ body }) => body[field].filter(({ content }) => content[0].cache_control?.type === "ephemeral");
    expect([server.calls.map((call) => marks(call).length), model.price.cacheWrite]).toEqual([[3, 0], 3.75]);
  });
});
