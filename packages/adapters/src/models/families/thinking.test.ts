import { describe, expect, it } from "vitest";
import { aModel, aRequest, FAMILIES, named } from "../model.fixture.js";

const request = aRequest({ maxTokens: 25_000 });
const ADAPTIVE = { type: "adaptive" };
const BUDGET = { type: "enabled", budget_tokens: 10_000 };

describe.each([
  ["openai", (body) => body.reasoning_effort],
  ["openai-responses", (body) => body.reasoning?.effort],
] as const)("the effort in the %s family", (family, effortIn) => {
  it.each([
    ["gpt-5.4", "", "medium"],
    ["unheard-of", "", "medium"],
    ["gpt-5.4", 'reasoning_effort = "none"', "none"],
    ["gpt-5.4", "thinking_budget = 0", undefined],
    ["gpt-4.1-mini", "", undefined],
    ["openai/gpt-4o", "", undefined],
    ["gpt-5.4", 'extra_body = { reasoning = { summary = "auto" } }', "medium"],
    ["qwen3", "extra_body = { reasoning = { enabled = false } }", undefined],
    ["qwen3", "extra_body = { chat_template_kwargs = { enable_thinking = false } }", undefined],
  ])("for %s with %j is %s", async (name, lines, effort) => {
    const { model, server } = await aModel({ family, model: lines, edit: named(name) });
    await model.ask(request);
    expect(effortIn(server.calls[0]?.body)).toBe(effort);
  });

  it.each([
    ["max", "Unsupported value: 'reasoning.effort' does not support 'max' with this model.", "high"],
    ["none", "Invalid reasoning_effort. Supported values are: 'low', 'medium' and 'high'.", "low"],
    ["max", "Unsupported parameter: 'reasoning.effort' is not supported with this model.", undefined],
  ])("goes from %s after %j to %s", async (wanted, error, effort) => {
    const { model, server } = await aModel({ family, model: `reasoning_effort = "${wanted}"` });
    server.respond = ({ body }) => effortIn(body) === wanted && { error };
    await model.ask(request);
    expect(server.calls.map(({ body }) => effortIn(body))).toEqual([wanted, effort]);
    expect(model.stepDowns?.()).toHaveLength(1);
  });
});

describe("Claude's thinking", () => {
  it.each([
    ["claude-opus-4-8", "", ADAPTIVE],
    ["claude-sonnet-5-6", "", ADAPTIVE],
    ["unheard-of", "", ADAPTIVE],
    ["claude-haiku-4-5", "", BUDGET],
    ["anthropic.claude-sonnet-4-20250514-v1:0", "", BUDGET],
    ["claude-3-7-sonnet-latest", "", BUDGET],
    ["claude-3-5-haiku-latest", "", undefined],
    ["claude-opus-4-8", 'reasoning_effort = "none"', undefined],
    ["claude-opus-5", "thinking_budget = 0", { type: "disabled" }],
    ["claude-opus-4-5", 'extra_body = { thinking = { type = "disabled" } }', { type: "disabled" }],
  ])("for %s with %j is %j", async (name, lines, thinking) => {
    const { model, server } = await aModel({ family: "anthropic", model: lines, edit: named(name) });
    await model.ask(request);
    expect(server.calls[0]?.body.thinking).toEqual(thinking);
  });

  it.each([
    [["adaptive"], [ADAPTIVE, BUDGET], [{ refused: "adaptive thinking", instead: "a thinking budget" }]],
    [["adaptive", "enabled"], [ADAPTIVE, BUDGET, undefined], [{ refused: "thinking" }]],
  ])("steps down where %j is refused", async (types, sent, disclosed) => {
    const { model, server } = await aModel({ family: "anthropic" });
    server.respond = ({ body }) =>
      types.includes(body.thinking?.type) && { error: `thinking.type: ${body.thinking.type} is not supported` };
    expect((await model.ask(request)).kind).toBe("complete");
    expect(server.calls.map(({ body }) => body.thinking)).toEqual(sent);
    expect(model.stepDowns?.()).toEqual(disclosed);
  });
});

it.each(FAMILIES)(
  "a temperature that the %s family refuses beside reasoning goes, and the reasoning stays",
  async (family) => {
    const { model, server } = await aModel({ family, model: "extra_body = { temperature = 0 }" });
    const error = "`temperature` may only be set to 1 when thinking is enabled, or reasoning_effort is not none.";
    server.respond = ({ body }) => "temperature" in body && { error };
    await model.ask(request);
    const { temperature, ...rest } = server.calls[0]?.body ?? {};
    expect([temperature, server.calls[1]?.body]).toEqual([0, rest]);
    expect(model.stepDowns?.()).toEqual([{ refused: "temperature" }]);
  },
);
