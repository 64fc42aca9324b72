import { describe, expect, it } from "vitest";
import { aModel, aRequest, FAMILIES, named, viaOpenRouter } from "../model.fixture.js";

const asOpenAi = named("gpt-5.4");
const cap = ({ body }) => body.max_tokens ?? body.max_completion_tokens;

describe("a rejected parameter", () => {
  it.each([
    [
      "max_tokens",
      {
        error:
          "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      },
    ],
    ["max_completion_tokens", { error: "Unrecognized request argument supplied: max_completion_tokens" }],
    [
      "max_completion_tokens",
      {
        status: 422,
        body: {
          detail: [{ loc: ["body", "max_completion_tokens"], msg: "Extra inputs are not permitted", input: 8192 }],
        },
      },
    ],
    [
      "store",
      {
        status: 400,
        body: [
          { error: { code: 400, message: 'Invalid JSON payload received. Unknown name "store": Cannot find field.' } },
        ],
      },
    ],
    ["store", { error: "store is not supported" }],
    ["store", { error: { message: "No.", param: "store" } }],
    ["reasoning_effort", { error: "Unsupported value: 'reasoning_effort' does not support 'high' with this model." }],
    ["reasoning_effort", { error: '"llama3" does not support thinking' }],
    ["temperature", { error: "Unsupported value: 'temperature' does not support 0.2 with this model." }],
  ])("%s is sent once, and the cap stays: %j", async (name, refusal) => {
    const { model, server } = await aModel({
      model: 'reasoning_effort = "high"\nextra_body = { temperature = 0.2 }',
      edit: name === "max_tokens" ? undefined : asOpenAi,
    });
    server.respond = ({ body }) => name in body && refusal;
    expect((await model.ask(aRequest())).kind).toBe("complete");
    await model.ask(aRequest());
    expect(server.calls.map(({ body }) => name in body)).toEqual([true, false, false]);
    expect(server.calls.map(cap)).toEqual([8192, 8192, 8192]);
    expect(model.stepDowns?.()).toMatchObject([{ refused: name }]);
  });

  it.each([
    [
      "max_tokens is too large: 8192. This model supports at most 4096 completion tokens, whereas you provided 8192.",
      4096,
    ],
    ["max_tokens: 8192 > 4000, which is the maximum allowed number of output tokens for model-2024-8000", 4000],
    ["Invalid max_tokens value, the valid range of max_tokens is [1, 2,048]", 2048],
    ["max_tokens is too large", 4096],
  ])("lowers the cap after %j", async (error, limit) => {
    const { model, server } = await aModel();
    server.respond = (call) => cap(call) > limit && { error };
    await model.ask(aRequest());
    await model.ask(aRequest());
    await model.ask(aRequest({ maxTokens: 300 }));
    expect(server.calls.map(cap)).toEqual([8192, limit, limit, 300]);
  });

  it("lowers a cap that leaves the prompt no room in the window", async () => {
    const { model, server } = await aModel();
    const error =
      "This model's maximum context length is 32768 tokens. However, you requested 37000 tokens (12000 in the messages, 25000 in the completion).";
    server.respond = (call) => cap(call) > 20_000 && { error };
    expect((await model.ask(aRequest({ maxTokens: 25_000 }))).kind).toBe("complete");
    expect(model.stepDowns?.()).toEqual([{ refused: "an output cap of 25000 tokens", instead: "8192" }]);
  });

  it.each(
    FAMILIES.flatMap((family) => [
      [family, '"tiny" does not support thinking'],
      [family, 'think value "medium" is not supported for this model'],
    ]),
  )("is the reasoning when Ollama says over %s: %s", async (family, error) => {
    const { model, server } = await aModel({ family });
    server.respond = ({ body }) => (body.reasoning_effort || body.reasoning || body.thinking) && { error };
    expect((await model.ask(aRequest())).kind).toBe("complete");
    expect(model.stepDowns?.()).toEqual([{ refused: expect.stringMatching(/reasoning|thinking/) }]);
  });

  it("fails rather than go without a cap", async () => {
    const { model, server } = await aModel();
    server.respond = () => ({ error: "Unsupported parameter: max_tokens, max_completion_tokens" });
    expect(await model.ask(aRequest())).toMatchObject({ kind: "failed", retry: "no", billable: false });
    expect(server.calls.map(cap)).toEqual([8192, 8192]);
  });

  it("steps down from a schema to JSON to nothing, with the schema then in the prompt", async () => {
    const { model, server } = await aModel();
    server.respond = ({ body }) => body.response_format && { error: "This response_format type is unavailable now" };
    expect((await model.ask(aRequest({ pass: "recheck" }))).kind).toBe("complete");
    expect(
      server.calls.map(({ body, text, pass }) => [body.response_format?.type, text.includes('"properties"'), pass]),
    ).toEqual([
      ["json_schema", false, "recheck"],
      ["json_object", true, "recheck"],
      [undefined, true, "recheck"],
    ]);
  });

  it("is adapted one step when many calls meet it at once", async () => {
    const { model, server } = await aModel();
    server.respond = ({ body }) => {
      if ("max_tokens" in body) return { error: "'max_tokens' is not supported. Use 'max_completion_tokens' instead." };
      return body.response_format.type === "json_schema" && { error: "json_schema is not supported" };
    };
    const replies = await Promise.all(Array.from({ length: 6 }, () => model.ask(aRequest())));
    expect(replies.map(({ kind }) => kind)).toEqual(Array(6).fill("complete"));
    expect(server.calls.filter(({ tokens }) => tokens).map(({ body }) => body.response_format.type)).toEqual(
      Array(6).fill("json_object"),
    );
  });

  it("is adapted for an Anthropic model that lacks one feature after another", async () => {
    const { model, server } = await aModel({
      family: "anthropic",
      model: 'reasoning_effort = "high"\nthinking_budget = 2000',
    });
    server.respond = ({ body }) => {
      if (body.thinking?.type === "enabled")
        return {
          error: '"thinking.type.enabled" is not supported. Use "thinking.type.adaptive" and "output_config.effort".',
        };
      if (body.output_config?.effort) return { error: "This model does not support the effort parameter." };
      if (body.output_config) return { error: "output_config.format: Extra inputs are not permitted" };
      return body.system[0].cache_control && { error: "system.0.cache_control: Extra inputs are not permitted" };
    };
    const messages = aRequest().messages.map((message) => ({ ...message, cache: true }));
    expect((await model.ask(aRequest({ messages }))).kind).toBe("complete");
    expect(server.calls).toHaveLength(5);
    expect(server.calls[4]).toMatchObject({
      body: { max_tokens: 8192, thinking: { type: "adaptive" } },
      text: expect.stringContaining('"properties"'),
    });
  });

  it.each([
    "Your prompt was flagged.",
    "Invalid request: could not store the conversation.",
    "Unsupported parameter: 'provider'.",
    "'max_tokens' is too large: 8192. This model's maximum context length is 8192 tokens.",
  ])("is not suspected behind %j", async (error) => {
    const { model, server } = await aModel({
      edit: asOpenAi,
      model: 'extra_body = { provider = { data_collection = "deny" } }',
    });
    server.respond = () => ({ error });
    expect(await model.ask(aRequest())).toMatchObject({ kind: "failed", retry: "no" });
    expect(server.calls).toHaveLength(1);
  });
});

describe("OpenRouter", () => {
  const NO_HOST = { status: 404, error: "No endpoints found that can handle the requested parameters." };

  async function routed(extra, isUnsupported) {
    const { model, server } = await aModel({ edit: viaOpenRouter, model: `extra_body = { ${extra} }` });
    server.respond = ({ body }) => body.provider.require_parameters && isUnsupported(body) && NO_HOST;
    expect((await model.ask(aRequest())).kind).toBe("complete");
    return { ...server.calls.at(-1), refused: model.stepDowns?.().map(({ refused }) => refused) };
  }

  it("is told to honour the schema, beside the user's own rules", async () => {
    const { body } = await routed('provider = { data_collection = "deny" }', () => false);
    expect(body.provider).toEqual({ require_parameters: true, data_collection: "deny" });
  });

  it("gives up a temperature before the reasoning", async () => {
    const { body, refused } = await routed("temperature = 0", (sent) => "temperature" in sent);
    expect([refused, body.reasoning_effort]).toEqual([["temperature"], "medium"]);
  });

  it("gives up the reasoning before the schema", async () => {
    const { body, refused } = await routed("", (sent) => sent.reasoning_effort);
    expect([refused, body.provider]).toEqual([["reasoning_effort"], { require_parameters: true }]);
  });

  it("lets any host serve when none takes the schema, and then reasons again", async () => {
    const { body, text, refused } = await routed(
      'provider = { data_collection = "deny" }',
      (sent) => sent.response_format,
    );
    expect([refused, body.provider, body.reasoning_effort]).toEqual([
      ["provider.require_parameters"],
      { data_collection: "deny" },
      "medium",
    ]);
    expect(text).toContain('"properties"');
  });

  it("keeps require_parameters where the user wrote it", async () => {
    const { body } = await routed("provider = { require_parameters = true }", (sent) => sent.response_format);
    expect([body.provider, body.response_format]).toEqual([{ require_parameters: true }, undefined]);
  });
});
