import { createHash } from "node:crypto";
import type { ModelSettings, ProviderSettings, Settings } from "@demur/engine";

/** All that decides where a call goes and what of the user's it carries. This is what a user agrees to. */
export interface ProviderRoute {
  provider: string;
  family: ProviderSettings["family"];
  address: string;
  keyEnv?: string;
  keyFile?: string;
  /** Where a link in the repository takes `keyFile`, since a branch can change that without touching the settings. */
  keyFileTarget?: string;
  keyHeader?: string;
  headers: [name: string, value: string][];
  /** Fields such as `api_base` and `mcp_servers` have a server pass the key or the code on. */
  body: [field: string, value: unknown][];
}

type Routed = Pick<Settings, "providers" | "models">;

/** One for each provider, and one for each model that adds to its provider's requests. */
export function routesOf(settings: Routed): ProviderRoute[] {
  const bare = Object.entries(settings.providers).map(([name, provider]) => routeTo(name, provider));
  return distinct([...bare, ...routesInUse(settings)]);
}

export function routesInUse({ providers, models }: Routed): ProviderRoute[] {
  return distinct(
    Object.values(models).flatMap((model) => {
      const provider = model && providers[model.provider];
      return provider ? [routeTo(model.provider, provider, model)] : [];
    }),
  );
}

function routeTo(name: string, provider: ProviderSettings, model?: ModelSettings): ProviderRoute {
  return {
    provider: name,
    family: provider.family,
    address: provider.base_url,
    keyEnv: provider.key_env,
    keyFile: provider.key_file,
    keyHeader: provider.key_header,
    headers: inOrder(provider.extra_headers),
    // A number or a switch, such as a temperature, names no place.
    body: [...inOrder(provider.extra_body), ...inOrder(model?.extra_body)].filter(
      ([, value]) => typeof value !== "number" && typeof value !== "boolean",
    ),
  };
}

/** Stored as the record of an agreement: a change to what goes in here asks every user again. */
export function digestOf(route: ProviderRoute): string {
  const { provider, family, address, keyEnv, keyFile, keyFileTarget, keyHeader, headers, body } = route;
  const parts = [provider, family, address, keyEnv, keyFile, keyFileTarget, keyHeader, headers, body];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

export function isLoopback({ address }: ProviderRoute): boolean {
  return URL.canParse(address) && /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
}

function inOrder<Value>(table: Record<string, Value> = {}): [string, Value][] {
  return Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));
}

function distinct(routes: readonly ProviderRoute[]): ProviderRoute[] {
  return [...new Map(routes.map((route) => [digestOf(route), route])).values()];
}
