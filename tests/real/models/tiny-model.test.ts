import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Daemon } from "../daemon.js";
import { startLlamaServer } from "./llama-server.js";
import { tinyModel } from "./tiny-model.js";

let server: Daemon;
beforeAll(async () => {
  server = await startLlamaServer(await tinyModel({ items: [{}], word: "two words" }), 4_096);
});
afterAll(() => server?.stop());

const post = async (path, body) =>
  (await fetch(`${server.url}${path}`, { method: "POST", body: JSON.stringify(body) })).json();
const reply = async (fields) =>
  (await post("/v1/chat/completions", { messages: [{ role: "user", content: "Hello" }], ...fields })).choices[0].message
    .content;
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });

it("is silent without a schema", async () => {
  expect(await reply({})).toBe("");
});

it("says what it was given wherever a schema has the field, and little else", async () => {
  const item = object({ word: { type: "string" }, other: { type: "string" }, count: { type: "integer" } });
  const schema = object({ items: { type: "array", items: item }, others: { type: "array", items: item } });
  expect(JSON.parse(await reply({ response_format: { type: "json_schema", json_schema: { schema } } }))).toEqual({
    items: [{ word: "two words", other: "", count: 1 }],
    others: [],
  });
});

it.each([
  ["code", "typescript/lib/lib.es5.d.ts"],
  ["English", "typescript/LICENSE.txt"],
])("takes three to four bytes of other people's %s for a token", async (_, file) => {
  const content = readFileSync(createRequire(import.meta.url).resolve(file), "utf8");
  const bytes = Buffer.byteLength(content) / (await post("/tokenize", { content })).tokens.length;
  expect(bytes).toBeGreaterThan(3);
  expect(bytes).toBeLessThan(4);
});
