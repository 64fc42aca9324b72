import { readFileSync } from "node:fs";
import { startModelServer } from "@demur/testkit/models";
import { expect, it, onTestFinished } from "vitest";
import { connectModels } from "./connect.js";
import { aRequest, settingsOf } from "./model.fixture.js";

const page = readFileSync(new URL("../../../../docs/providers.md", import.meta.url), "utf8");
const recipes = Array.from(page.matchAll(/```toml\n(.*?)```/gs), ([, toml]) => toml);

it.each([
  ["bedrock", "AWS_BEARER_TOKEN_BEDROCK", "/openai/v1/chat/completions", "authorization"],
  ["bedrock-claude", "AWS_BEARER_TOKEN_BEDROCK", "/anthropic/v1/messages", "x-api-key"],
  [
    "vertex",
    "VERTEX_TOKEN",
    "/v1/projects/PROJECT/locations/REGION/endpoints/openapi/chat/completions",
    "authorization",
  ],
  ["azure", "AZURE_TOKEN", "/openai/v1/chat/completions", "authorization"],
])("the manual's recipe for %s gets an answer, with only its host changed", async (name, variable, url, header) => {
  const recipe = recipes.find((toml) => toml.includes(`[providers.${name}]`)) ?? "";
  const server = await startModelServer({
    family: name === "bedrock-claude" ? "anthropic" : "openai",
    respond: ({ body }) => body.output_config && { error: "output_config.format: Extra inputs are not permitted" },
  });
  onTestFinished(() => server.close());
  const toml = `${recipe.replace(/https:\/\/[^/]+/, new URL(server.url).origin)}input_price = 1\noutput_price = 1`;
  const { models } = await connectModels(settingsOf(toml), { env: { [variable]: `${server.key}\n` } });

  expect(await models.deep.ask(aRequest({ maxTokens: 25_000 }))).toMatchObject({
    kind: "complete",
    text: '{"findings":[]}',
  });
  const key = header === "authorization" ? `Bearer ${server.key}` : server.key;
  expect(server.calls.at(-1)).toMatchObject({ url, headers: { [header]: key } });
});
