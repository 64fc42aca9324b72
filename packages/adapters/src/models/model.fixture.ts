import { type Model, type ModelRequest, parseSettings, type Settings } from "@demur/engine";
import { type ModelServer, startModelServer } from "@demur/testkit/models";
import { onTestFinished } from "vitest";
import { connectModels } from "./connect.js";

export const FAMILIES = ["openai", "openai-responses", "anthropic"] as const;

export function settingsOf(toml: string): Settings {
  const parsed = parseSettings(toml);
  if (parsed.kind === "invalid") throw new Error(parsed.message);
  return parsed.settings;
}

export function aRequest(overrides: Partial<ModelRequest> = {}): ModelRequest {
  return {
    pass: "review",
    messages: [
      { role: "system", text: "Review the change." },
      { role: "user", text: "+ eval(input)" },
    ],
    schema: {
      type: "object",
      properties: { findings: { type: "array", items: { type: "string" } } },
      required: ["findings"],
      additionalProperties: false,
    },
    maxTokens: 8192,
    ...overrides,
  };
}

interface ModelSetup {
  family?: (typeof FAMILIES)[number];
  /** Lines of TOML for the provider's table, and for the model's. */
  provider?: string;
  model?: string;
  edit?: (toml: string) => string;
  open?: boolean;
  env?: Record<string, string>;
}

/** A model behind a loopback server that lasts as long as the test. */
export async function aModel(setup: ModelSetup = {}): Promise<{ model: Model; server: ModelServer }> {
  const server = await startModelServer(setup);
  onTestFinished(() => server.close());
  const toml = `${server.settings.replace("[models.deep]", `${setup.provider ?? ""}\n[models.deep]`)}${setup.model ?? ""}`;
  const { models } = await connectModels(settingsOf(setup.edit?.(toml) ?? toml), {
    env: { ...server.env, ...setup.env },
  });
  if (models.kind !== "ready") throw new Error(`The models are ${models.kind}.`);
  return { model: models.deep, server };
}

/** For `edit`: gives the model another name. */
export function named(name: string): (toml: string) => string {
  return (toml) => toml.replace("test-model", name);
}

/** For `edit`: the server stands for OpenRouter. */
export function viaOpenRouter(toml: string): string {
  return toml.replace("loopback]", "openrouter]").replace('"loopback"', '"openrouter"');
}
