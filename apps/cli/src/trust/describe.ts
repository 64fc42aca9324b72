import { looksLikeKey, plainText } from "@demur/engine";
import type { ProviderRoute } from "./routes.js";

const SECRET_NAME = /auth|key|token|secret|pass|cookie|credential|session|signature|^(?:sig|code)$/i;

/** Routes as lines for a person to judge. Each value is the repository's text, so none can act or start a line. */
export function describeRoutes(routes: readonly ProviderRoute[]): string {
  return routes.map(describeRoute).join("\n");
}

function describeRoute(route: ProviderRoute): string {
  const { provider, family, address, keyEnv, keyFile, keyFileTarget, keyHeader, headers, body } = route;
  const facts = [
    ["address:", family === "claude-code" ? "the installed claude program" : shownAddress(address)],
    ["key variable:", keyEnv],
    ["key file:", keyFileTarget ? `${keyFile}, which is a link to ${keyFileTarget}` : keyFile],
    ["key:", keyEnv || keyFile || family === "claude-code" ? undefined : "none"],
    ["key header:", keyHeader],
    ...headers.map(([name, value]) => ["header:", `${name}: ${shown(name, value)}`]),
    ...body.map(([field, value]) => ["extra_body:", JSON.stringify({ [field]: value }, shownInJson)]),
  ];
  const lines = facts.flatMap(([label = "", value]) => (value === undefined ? [] : [`  ${label} ${plainText(value)}`]));
  return [`Provider ${plainText(JSON.stringify(provider))} (${family})`, ...lines].join("\n");
}

/** As it is parsed, so that "https://api.openai.com@example.net" and look-alike letters show their real host. */
function shownAddress(address: string): string {
  const { origin, pathname, searchParams, username, password } = new URL(address);
  const query = [...searchParams].map(([name, value]) => `${name}=${shown(name, value)}`).join("&");
  return `${origin}${pathname}${query && `?${query}`}${username || password ? " (with a login)" : ""}`;
}

function shownInJson(name: string, value: unknown): unknown {
  return typeof value === "string" ? shown(name, value) : value;
}

/** An address is never hidden for its looks, as it is what the user has to judge. */
function shown(name: string, value: string): string {
  if (SECRET_NAME.test(name)) return "[masked]";
  if (/^https?:\/\//i.test(value) && URL.canParse(value)) return shownAddress(value.replace(/\?.*/s, ""));
  return looksLikeKey(value) || /^(?:bearer|basic) /i.test(value) ? "[masked]" : value;
}
