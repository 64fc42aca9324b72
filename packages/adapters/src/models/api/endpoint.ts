import { unescape as percentDecode } from "node:querystring";
import type { ProviderSettings } from "@demur/engine";
import { proxyAwareFetch } from "../../http/fetch.js";
import type { Access } from "../access.js";
import { bypassesProxy } from "../ollama/signs.js";
import { merge, type RequestBody } from "./body.js";

/** Where a model's requests go, and what all of them carry. */
export interface Endpoint extends Access {
  /** What the SDK puts its path after. It has no query or password, so it may be shown. */
  baseUrl: string;
  query: string;
  /** By lower-case name. No other is sent, since the SDKs' environment variables can add anything. */
  headers: Record<string, string>;
  /** The provider's `extra_body`, with the model's laid over it. */
  extra: RequestBody;
  fetch: typeof fetch;
  timeoutMs: number;
}

export interface Addressing {
  /** What is added to `base_url` anyway, and that people copy from a provider's examples all the same. */
  suffix: RegExp;
  keyHeader: string;
  headers?: Record<string, string>;
}

const COMMON_HEADERS = { accept: "application/json", "content-type": "application/json", "user-agent": "demur" };
const SECRET_NAME = /auth|key|token|secret|password|cookie|^sig$|^code$/i;
const SCHEME = /^(?:bearer|basic) /i;
/** Node's own fetch gives up on a silent server after this long. */
const BUILT_IN_TIMEOUT_S = 300;

export function endpointOf(access: Access, sdk: Addressing): Endpoint {
  const { model, provider, key, env } = access;
  const url = new URL(provider.base_url);
  const headers: Endpoint["headers"] = { ...COMMON_HEADERS, ...sdk.headers };
  if (url.username || url.password) headers.authorization = `Basic ${basicCredentials(url)}`;
  if (key) {
    const header = provider.key_header?.toLowerCase() ?? sdk.keyHeader;
    headers[header] = header === "authorization" && !SCHEME.test(key.value) ? `Bearer ${key.value}` : key.value;
  }
  for (const [header, value] of Object.entries(provider.extra_headers ?? {})) headers[header.toLowerCase()] = value;
  const path = url.pathname.replace(/\/+/g, "/").replace(/\/$/, "").replace(sdk.suffix, "");
  return {
    ...access,
    baseUrl: url.origin + path,
    query: url.search,
    headers,
    extra: merge(provider.extra_body ?? {}, model.extra_body ?? {}),
    fetch: proxyAwareFetch(bypassesProxy(access) ? {} : env, { patient: provider.timeout_s >= BUILT_IN_TIMEOUT_S }),
    timeoutMs: Math.ceil(provider.timeout_s * 1000),
  };
}

/** Credentials that were written into `base_url` or `extra_headers` instead of a key. */
export function embeddedSecrets(provider: ProviderSettings): string[] {
  if (provider.base_url === "") return [];
  const url = new URL(provider.base_url);
  const named = [...url.searchParams, ...Object.entries(provider.extra_headers ?? {})]
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value.trim().replace(SCHEME, ""));
  return url.password ? [...named, percentDecode(url.password), basicCredentials(url)] : named;
}

function basicCredentials(url: URL): string {
  return Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString("base64");
}
