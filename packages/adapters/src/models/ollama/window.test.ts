import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { connectModels } from "../connect.js";
import { FAMILIES, settingsOf } from "../model.fixture.js";

const listing = (name, context_length) => ({
  models: [
    { name: "other:latest", context_length: 99 },
    { name, context_length },
  ],
});
const trained = (tokens) => ({ model_info: { "general.architecture": "llama", "llama.context_length": tokens } });

/** Each route gives its answer from the number of loads so far. One that gives none is a 404, and null never answers. */
async function anOllama(routes, { provider = "ollama", name = "coder", family = "openai", model = "", env = {} } = {}) {
  const asked: string[] = [];
  const server = createServer(async (request, response) => {
    await text(request);
    asked.push(request.url);
    const answer = routes[request.url.replace("/api/", "")]?.(asked.filter((url) => url === "/api/generate").length);
    if (answer !== null) response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer ?? { error: "not found" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const toml = `[providers.${provider}]\nfamily = "${family}"\nbase_url = "http://127.0.0.1:${server.address().port}/v1/"\ntimeout_s = 2
    [models.deep]\nprovider = "${provider}"\nname = "${name}"\n${model}\n[budget]\nunlimited = true`;
  const { models } = await connectModels(settingsOf(toml), { env });
  return { window: (signal?) => models.deep.servedWindow?.(signal), asked };
}

const serving = (name, window) => ({
  generate: () => ({ done: true }),
  ps: (loads) => (loads > 0 ? listing(name, window) : { models: [] }),
});

it.each(FAMILIES)("loads the model and asks for its window once, over the %s family", async (family) => {
  const { window, asked } = await anOllama(serving("coder:latest", 8192), { family });
  expect([await window(), await window()]).toEqual([8192, 8192]);
  expect(asked).toEqual(["/api/ps", "/api/show", "/api/generate", "/api/ps"]);
});

it.each([
  ["Coder:Latest", "coder:latest"],
  ["coder:7b", "Coder:7B"],
  ["registry.ollama.ai/library/coder", "coder:latest"],
  ["hub.example:5000/team/coder", "hub.example:5000/team/coder:latest"],
])("finds %s listed as %s", async (name, listed) => {
  expect(await (await anOllama(serving(listed, 8192), { name })).window()).toBe(8192);
});

it.each([
  ["another program loaded it with more", { ps: (loads) => listing("coder:latest", loads ? 8192 : 65_536) }, 8192],
  ["another model pushed it out", { ps: (loads) => listing(loads > 1 ? "coder:latest" : "triage", 8192) }, 8192],
  ["only another tag is listed", serving("coder:70b", 8192), 4096],
  ["the list gives no window", serving("coder:latest", undefined), 4096],
  ["it cannot be loaded", { generate: undefined, ps: () => ({ models: [] }) }, 4096],
  [
    "only its Modelfile tells",
    { ps: () => ({ models: [] }), show: () => ({ parameters: "top_k 1\nnum_ctx   6000" }) },
    6000,
  ],
  ["it holds less than the default", { ps: () => ({ models: [] }), show: () => trained(2048) }, 2048],
  ["it is a cloud model under another name", { show: () => ({ remote_host: "cloud", ...trained(131_072) }) }, 131_072],
  ["a proxy hides Ollama's own routes", { ps: undefined }, 4096],
  ["the server is silent", { ps: () => null }, 4096],
])("knows what to fit a prompt to when %s", async (_when, routes, tokens) => {
  expect(await (await anOllama({ ...serving("coder:latest", 8192), ...routes })).window()).toBe(tokens);
});

it("leaves a configured window standing where Ollama tells none", async () => {
  expect(await (await anOllama({}, { model: "context_window = 32768" })).window()).toBeUndefined();
});

it("neither loads a cloud model nor assumes a small window for it", async () => {
  const { window, asked } = await anOllama({}, { name: "coder:120b-cloud" });
  expect([await window(), asked]).toEqual([undefined, ["/api/show"]]);
});

it.each([
  [{ provider: "my-Ollama" }, serving("coder:latest", 8192), 8192, 4],
  [{ provider: "gpu", name: "coder:7b" }, serving("coder:7b", 8192), 8192, 4],
  [{ provider: "gpu", name: "coder:7b" }, {}, undefined, 1],
  [{ provider: "gpu" }, serving("coder:latest", 8192), undefined, 0],
])("asks %j only as far as it shows signs of being Ollama", async (setup, routes, tokens, requests) => {
  const { window, asked } = await anOllama(routes, setup);
  expect([await window(), asked.length]).toEqual([tokens, requests]);
});

it("reaches an Ollama on this machine without the proxy", async () => {
  const { window } = await anOllama(serving("coder:latest", 8192), { env: { HTTP_PROXY: "not a proxy:" } });
  expect(await window()).toBe(8192);
});

it("throws when the run is cancelled, and remembers nothing of that", async () => {
  const { window } = await anOllama(serving("coder:latest", 8192));
  await expect(window(AbortSignal.abort(new Error("Cancelled.")))).rejects.toThrow("Cancelled.");
  expect(await window()).toBe(8192);
});
