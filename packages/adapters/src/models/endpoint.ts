import { unescape as percentDecode } from "node:querystring";
import type { ProviderSettings } from "@demur/engine";

/** Where a provider's requests go, and what they carry besides a body. */
export interface Endpoint {
  /** The provider's name in the settings. */
  name: string;
  /** What the SDK puts its path after. It has no query or password, so it may be shown. */
  baseUrl: string;
  query: string;
  /** By lower-case name. They replace an SDK's own, to which its environment variables can add anything. */
  headers: Record<string, string>;
  /** The variable or file that the key came from. */
  keySource?: string;
  timeoutMs: number;
}

/** The SDKs add these themselves, and people copy them from a provider's examples all the same. */
const SDK_PATH = { openai: /\/chat\/completions$/, anthropic: /\/v1(?:\/messages)?$/ };
const COMMON_HEADERS = { accept: "application/json", "content-type": "application/json", "user-agent": "demur" };
/** The version of the API whose requests and replies `anthropic.ts` knows. */
const ANTHROPIC_VERSION = "2026-10-21";
const SECRET_NAME = /auth|key|token|secret|password|cookie|^sig$|^code$/i;

export function endpointOf(
  name: string,
  provider: ProviderSettings,
  key?: { value: string; source: string },
): Endpoint {
  const url = new URL(provider.base_url);
  const headers: Record<string, string> = { ...COMMON_HEADERS };
  if (provider.family === "anthropic") headers["anthropic-version"] = ANTHROPIC_VERSION;
  if (url.username || url.password) headers.authorization = `Basic ${basicCredentials(url)}`;
  if (key) {
    const header = (
      provider.key_header ?? (provider.family === "openai" ? "authorization" : "x-api-key")
    ).toLowerCase();
    headers[header] =
      header === "authorization" && !/^(?:bearer|basic) /i.test(key.value) ? `Bearer ${key.value}` : key.value;
  }
  for (const [header, value] of Object.entries(provider.extra_headers ?? {})) headers[header.toLowerCase()] = value;
  const path = url.pathname
    .split("/")
    .filter(Boolean)
    .map((part) => `/${part}`)
    .join("");
  return {
    name,
    baseUrl: url.origin + path.replace(SDK_PATH[provider.family], ""),
    query: url.search,
    headers,
    keySource: key?.source,
    timeoutMs: Math.ceil(provider.timeout_s * 1000),
  };
}

/** Credentials that were written into `base_url` or `extra_headers` instead of a key. */
export function embeddedSecrets(provider: ProviderSettings): string[] {
  const url = new URL(provider.base_url);
  const named = [...url.searchParams, ...Object.entries(provider.extra_headers ?? {})]
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value.trim().replace(/^(?:bearer|basic) /i, ""));
  return url.password ? [...named, percentDecode(url.password), basicCredentials(url)] : named;
}

function basicCredentials(url: URL): string {
  return Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString("base64");
}
