import { connectModels } from "@demur/adapters/models";
import { learn, parseSettings } from "@demur/engine";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { PullRequest } from "../../../packages/engine/tests/kit/index.js";
import type { Daemon } from "../daemon.js";
import { MODEL_SERVERS, settingsFor } from "./servers.js";
import { linesOfCode, RATES } from "./shop.js";
import { tinyModel } from "./tiny-model.js";

const PAY = linesOfCode("card", 10);
const SAYS = {
  findings: [{}],
  results: [{}],
  rules: [{}],
  path: "src/pay.ts",
  quote: PAY[6],
  message: "A retry charges twice",
  severity: "blocker",
  status: "unsure",
  reply: "Each attempt charges again.",
  context_requests: ["file:src/rates.ts"],
};
const IGNORING_ROUTES = { "llama-server": ["openai-responses", "anthropic"], Ollama: ["anthropic"] };

/** A pull request whose models are the real clients, and what they were asked and answered. */
async function connected(settings: string) {
  const pull = new PullRequest(RATES, settings);
  const { models } = await connectModels(parseSettings(settings).settings, { env: {} });
  const exchanges = [];
  const ask = async (request, signal) => {
    const reply = await models.deep.ask(request, signal);
    exchanges.push({ ...request, reply });
    return reply;
  };
  const model = { ...models.deep, ask };
  pull.ports = { models: { kind: "ready", deep: model, triage: model } };
  return { pull, exchanges };
}

describe.each(Object.keys(MODEL_SERVERS))("%s", (name) => {
  let server: Daemon;
  beforeAll(async () => {
    server = await MODEL_SERVERS[name](await tinyModel(SAYS), 32_768);
  });
  afterAll(() => server?.stop());

  it.each([true, false])("applies the schema of every pass, with retrieval %s", async (retrieval) => {
    const lenses = "[lenses]\nsecurity = false\nperformance = false\n";
    const { pull, exchanges } = await connected(
      `profile = "deep"\n${settingsFor(server.url)}${lenses}[retrieval]\nenabled = ${retrieval}\n`,
    );
    const first = await pull.push({ "src/pay.ts": PAY.join("\n"), "web/cart.ts": linesOfCode("cart", 10).join("\n") });
    expect(first).toMatchObject({ verdict: "request_changes", coverage: { owed: [] } });
    const { fingerprint } = first.findings[0];
    await pull.push({ "src/pay.ts": PAY.join("\n").replace("charge(order.customer", "charge(order.payer") });
    await pull.review({ refresh: { question: { fingerprint, comments: [{ author: "author", body: "Why?" }] } } });
    const [finding] = first.marker.findings;
    const dismissals = [
      { finding, by: "lead", reason: "Never retried.", pull: { name: "#7", url: "https://git.example/7" } },
    ];
    const { settings } = parseSettings(settingsFor(server.url));
    await learn({ settings, base: first.marker.base, dismissals }, { ...pull.ports, repository: pull.repository });

    const passes = new Set(exchanges.map(({ pass }) => pass));
    expect([...passes].sort()).toEqual(["answer", "cross_examine", "learn", "recheck", "review", "verify"]);
    for (const { schema, reply } of exchanges) {
      // The model writes nothing at all where the schema is not applied.
      expect(reply).toMatchObject({ kind: "complete", usage: { inputTokens: expect.any(Number) } });
      expect(Object.keys(JSON.parse(reply.text))).toEqual(schema.required);
    }
    const asking = exchanges.filter(({ schema }) => schema.required.includes("context_requests"));
    passes.delete("learn");
    expect(new Set(asking.map(({ pass }) => pass))).toEqual(retrieval ? passes : new Set());
  });

  it.each(IGNORING_ROUTES[name])("fails a review through its %s route, which ignores the schema", async (family) => {
    const { pull, exchanges } = await connected(settingsFor(server.url, family));
    const review = await pull.push({ "src/pay.ts": PAY.join("\n") });
    expect(review).toMatchObject({ verdict: "incomplete", coverage: { reviewed: [], owed: [{ path: "src/pay.ts" }] } });
    // The model did run: a request that the server turned down would prove nothing.
    expect(exchanges.at(-1).reply.usage.inputTokens).toBeGreaterThan(0);
  });
});
