// What the settings alone tell about Ollama. Nothing here sends a request.
import { isOwnMachine, isOwnNetwork } from "../../http/own-network.js";
import type { Access } from "../access.js";

type ModelAddress = Pick<Access, "model" | "provider">;

const PORT = "11434";

/** "perhaps" rests on the model's name alone, since other servers take names with a tag too. */
export function isOllama({ model, provider }: ModelAddress): "yes" | "perhaps" | "no" {
  const url = new URL(provider.base_url);
  if (url.port === PORT || /ollama/i.test(`${model.provider} ${url.hostname} ${url.pathname}`)) return "yes";
  return isOwnNetwork(url) && /^[\w./-]+:[a-z\d][\w.-]+$/i.test(model.name) ? "perhaps" : "no";
}

/** Ollama runs a model with a cloud tag on its own metered servers, even when it is asked through localhost. */
export function isOllamaCloud({ model, provider }: ModelAddress): boolean {
  return /[:-]cloud$/i.test(model.name) || /(?:^|\.)ollama\.com\.?$/.test(new URL(provider.base_url).hostname);
}

/** Undefined for any other server, a gateway that only has Ollama in its name included: that may sell other models. */
export function ollamaBilling(address: ModelAddress): "free" | "metered" | undefined {
  if (isOllamaCloud(address)) return "metered";
  const url = new URL(address.provider.base_url);
  if (address.model.provider !== "ollama" && url.port !== PORT) return undefined;
  return isOwnNetwork(url) ? "free" : "metered";
}

/** A proxy would be handed the code, and would then look for Ollama on its own machine. */
export function bypassesProxy(address: ModelAddress): boolean {
  return isOllama(address) === "yes" && isOwnMachine(new URL(address.provider.base_url));
}
