import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DemurError } from "@demur/engine";
import { describe, expect, it, onTestFinished } from "vitest";
import { connectModels } from "./connect.js";
import { settingsOf } from "./model.fixture.js";

const deep = (provider, name, rest = "") => `[models.deep]\nprovider = "${provider}"\nname = "${name}"\n${rest}\n`;
const PRICED = "input_price = 4\noutput_price = 20";
const withKeyFile = (path) =>
  settingsOf(`${deep("own", "m", PRICED)}[providers.own]\nbase_url = "http://127.0.0.1"\nkey_file = "${path}"`);

function aFolder() {
  const folder = mkdtempSync(join(tmpdir(), "demur-keys-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function modelsOf(toml) {
  const { models } = await connectModels(settingsOf(toml), { env: {}, keyless: true });
  if (models.kind !== "ready") throw new Error(models.kind);
  return models;
}

describe("keys", () => {
  it("are gathered from every provider, trimmed, even with no model", async () => {
    const connection = await connectModels(settingsOf(""), {
      env: { OPENAI_API_KEY: " first-secret\n", GEMINI_API_KEY: "x" },
    });
    expect(connection).toEqual({ models: { kind: "none" }, secrets: ["first-secret"], keyFiles: [] });
  });

  it("are asked for by the variable's name", async () => {
    const connection = await connectModels(settingsOf(deep("anthropic", "m", PRICED)), {
      env: { ANTHROPIC_API_KEY: " " },
    });
    expect(connection).toMatchObject({
      models: { kind: "unavailable" },
      missingKey: expect.stringContaining("ANTHROPIC_API_KEY"),
    });
  });

  it.each([
    ["secret-one\nsecret-two", /line break at position 11/],
    ["secret\u200bkey", /cannot carry at position 7/],
  ])("are not echoed when a header cannot hold them", async (key, message) => {
    const error = await connectModels(settingsOf(deep("openai", "m", PRICED)), { env: { OPENAI_API_KEY: key } }).catch(
      (thrown) => thrown,
    );
    expect(error).toBeInstanceOf(DemurError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain("secret");
  });

  it.each(["utf8", "utf16le"] as const)("are read from a %s file under ~", async (encoding) => {
    const home = aFolder();
    writeFileSync(join(home, "key"), "\ufefffile-secret\r\n", encoding);
    const connection = await connectModels(withKeyFile("~/key"), { env: { HOME: home }, root: aFolder() });
    expect(connection).toMatchObject({ models: { kind: "ready" }, secrets: ["file-secret"] });
    expect(connection.keyFiles).toContain(join(home, "key"));
  });

  it("give both names of a linked file, relative to the root", async () => {
    const root = aFolder();
    writeFileSync(join(root, "real"), "file-secret");
    symlinkSync("real", join(root, "link"));
    expect((await connectModels(withKeyFile("./link"), { env: {}, root })).keyFiles).toEqual(["link", "real"]);
  });

  it("are asked for by the file's name", async () => {
    expect((await connectModels(withKeyFile("absent"), { env: {}, root: aFolder() })).missingKey).toMatch(
      /absent does not exist/,
    );
  });
});

describe("prices", () => {
  it.each([
    ["from settings", deep("openai", "gpt-4o", PRICED), [4, 4, 4, 20]],
    [
      "with Anthropic's dearer cache writes",
      deep("anthropic", "m", `${PRICED}\ncached_input_price = 0.4`),
      [4, 0.4, 5, 20],
    ],
    ["from the table", deep("openai", "gpt-4o"), [2.5, 1.25, 2.5, 10]],
    ["from both", deep("openai", "gpt-4o", "input_price = 1"), [1, 1, 1, 10]],
    ["at the tier for short prompts", deep("anthropic", "claude-sonnet-4-5"), [3, 0.3, 3.75, 15]],
    [
      "at the tier that retrieval could reach",
      `${deep("anthropic", "claude-sonnet-4-5")}[retrieval]\nenabled = true\nmax_kb = 1000`,
      [6, 0.6, 7.5, 22.5],
    ],
    ["for a gateway", `${deep("own", "gpt-4o")}[providers.own]\nbase_url = "http://127.0.0.1"`, [2.5, 1.25, 2.5, 10]],
    ["as free for ollama", deep("ollama", "gpt-4o"), [0, 0, 0, 0]],
    ...["gpu", "gpu.local", "host.docker.internal", "192.168.1.9", "100.101.1.2", "[::1]", "[fd00::2]", "0.0.0.0"].map(
      (host) => [
        `as free for an Ollama at ${host}`,
        `${deep("own", "m")}[providers.own]\nbase_url = "http://${host}:11434/v1"`,
        [0, 0, 0, 0],
      ],
    ),
    ["from settings for Ollama's cloud", deep("ollama", "gpt-oss:120b-cloud", PRICED), [4, 4, 4, 20]],
    ["as free for claude-code", deep("claude-code", "claude-sonnet-4-5"), [0, 0, 0, 0]],
    ["from settings for claude-code", deep("claude-code", "sonnet", PRICED), [4, 4, 5, 20]],
    ["with the dearer cache writes of OpenAI's newer models", deep("openai", "gpt-6.2-sol", PRICED), [4, 4, 5, 20]],
    ["as free when unknown and unlimited", `${deep("openai", "unheard-of")}[budget]\nunlimited = true`, [0, 0, 0, 0]],
  ])("are taken %s", async (_how, toml, [input, cachedInput, cacheWrite, output]) => {
    expect((await modelsOf(toml)).deep.price).toEqual({ input, cachedInput, cacheWrite, output });
  });

  it.each([
    deep("openai", "unheard-of"),
    deep("ollama", "gpt-oss:120b-cloud"),
    deep("ollama", "glm-4.6:cloud"),
    ...[
      "ollama.com",
      "gpu.example.com:11434",
      "203.0.113.7:11434",
      "172.32.0.1",
      "[2001:db8::1]",
      "10.example.com",
    ].map((host) => `${deep("ollama", "gpt-4o")}[providers.ollama]\nbase_url = "https://${host}/v1"`),
  ])("must be known under a budget: %j", async (toml) => {
    await expect(modelsOf(toml)).rejects.toThrow(/is not known.*input_price.*\[models.deep\].*Action's inputs/s);
  });
});

it("gives one model for both roles unless they differ", async () => {
  const same = await modelsOf(deep("ollama", "large"));
  const different = await modelsOf(`${deep("ollama", "large")}[models.triage]\nprovider = "ollama"\nname = "small"`);
  expect(same.triage).toBe(same.deep);
  expect(different.triage.name).toBe("ollama/small");
});

describe("the fallback model", () => {
  const withFallback = (provider, name) =>
    `${deep("ollama", "large")}[models.fallback]\nprovider = "${provider}"\nname = "${name}"`;

  it("has its own price, and is the deep model itself where it names that", async () => {
    expect((await modelsOf(withFallback("openai", "gpt-4o"))).fallback).toMatchObject({ price: { output: 10 } });
    const same = await modelsOf(withFallback("ollama", "large"));
    expect(same.fallback).toBe(same.deep);
  });

  it("needs its key and its price before it is needed", async () => {
    const { missingKey } = await connectModels(settingsOf(withFallback("openai", "gpt-4o")), { env: {} });
    expect(missingKey).toContain("OPENAI_API_KEY");
    await expect(modelsOf(withFallback("openai", "unheard-of"))).rejects.toThrow("[models.fallback]");
  });
});
