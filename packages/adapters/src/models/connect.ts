import { isDeepStrictEqual } from "node:util";
import {
  DemurError,
  type Model,
  type ModelSettings,
  type Models,
  type ProviderSettings,
  type Settings,
} from "@demur/engine";
import type { Environment } from "../environment.js";
import { embeddedSecrets } from "./api/endpoint.js";
import { isInstalled, NOT_INSTALLED, TOKEN_VARIABLE } from "./families/claude-code/program.js";
import { type Key, keyFilePaths, readKey } from "./keys.js";
import { priceOf } from "./prices.js";

interface ConnectOptions {
  env: Environment;
  /** What `key_file` is relative to. The current directory by default. */
  root?: string;
  /** The models are wanted for their prices alone, so a missing key is no obstacle. */
  keyless?: boolean;
}

interface Connection {
  models: Models;
  /** Every provider's credentials, whether or not it is in use: none may reach a prompt, log or comment. */
  secrets: string[];
  /** Every provider's `key_file`, relative to the root where it lies inside. */
  keyFiles: string[];
  /** Names the variable or file that holds no key, or the program that is not installed. The models are then unavailable. */
  missingKey?: string;
}

/** Shorter values are stand-ins such as "none" or "ollama", and masking them would garble ordinary text. */
const MIN_SECRET_LENGTH = 8;

/** Finds the keys and prices of the configured models. Sends nothing, and loads no SDK until a model is asked. */
export async function connectModels(settings: Settings, options: ConnectOptions): Promise<Connection> {
  const { env, root = ".", keyless = false } = options;
  const keys = new Map<string, Key>();
  const credentials = new Set([env[TOKEN_VARIABLE]?.trim() ?? ""]);
  const keyFiles = new Set<string>();
  for (const [name, provider] of Object.entries(settings.providers)) {
    const key = await readKey(name, provider, { env, root });
    keys.set(name, key);
    if ("value" in key) credentials.add(key.value);
    for (const secret of embeddedSecrets(provider)) credentials.add(secret);
    for (const path of await keyFilePaths(provider, { env, root })) keyFiles.add(path);
  }
  const secrets = [...credentials].filter((secret) => secret.length >= MIN_SECRET_LENGTH);
  const guarded = { secrets, keyFiles: [...keyFiles] };

  const { deep, triage = deep, fallback } = settings.models;
  if (!deep || !triage) return { ...guarded, models: { kind: "none" } };

  for (const model of keyless ? [] : [deep, triage, ...(fallback ? [fallback] : [])]) {
    const key = keys.get(model.provider);
    if (key?.kind === "unusable") throw new DemurError(key.message);
    const lacksProgram = providerOf(settings, model).family === "claude-code" && !isInstalled(env);
    const reason = key?.kind === "missing" ? key.message : lacksProgram && NOT_INSTALLED;
    if (reason) return { ...guarded, models: { kind: "unavailable", reason }, missingKey: reason };
  }

  const { createModel } = await import("./model.js");
  const connected = new Map<ModelSettings, Model>();
  // Roles that name the same model share one, and with it what has been learnt about its server.
  const connect = async (model: ModelSettings, role: keyof Settings["models"]): Promise<Model> => {
    for (const [earlier, same] of connected) if (isDeepStrictEqual(earlier, model)) return same;
    const provider = providerOf(settings, model);
    const key = keys.get(model.provider);
    const listing = await priceOf({ model, role, provider, settings });
    const made = createModel({ model, provider, key: key?.kind === "found" ? key : undefined, env }, listing, secrets);
    connected.set(model, made);
    return made;
  };
  const choice = {
    deep: await connect(deep, "deep"),
    triage: await connect(triage, "triage"),
    ...(fallback && { fallback: await connect(fallback, "fallback") }),
  };
  return { ...guarded, models: { kind: "ready", ...choice } };
}

function providerOf(settings: Settings, model: ModelSettings): ProviderSettings {
  const provider = Object.hasOwn(settings.providers, model.provider) ? settings.providers[model.provider] : undefined;
  if (provider) return provider;
  throw new DemurError(`No provider is called "${model.provider}". Describe it under [providers.${model.provider}].`);
}
