import { DemurError } from "@demur/engine";
import type { Environment } from "../environment.js";

interface HttpOptions {
  /** Lifts Node's limit of five minutes on a silent server. The caller must then bring its own deadline. */
  patient?: boolean;
}

/**
 * A `fetch` that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, in either letter case. Node itself adds the
 * certificates of `NODE_EXTRA_CA_CERTS` to every connection. undici is loaded at the first request, and only where
 * the built-in `fetch` will not do.
 */
export function proxyAwareFetch(env: Environment, options: HttpOptions = {}): typeof fetch {
  let chosen: Promise<typeof fetch> | undefined;
  return async (input, init) => {
    chosen ??= chooseFetch(env, options);
    return (await chosen)(input, init);
  };
}

async function chooseFetch(env: Environment, options: HttpOptions): Promise<typeof fetch> {
  const httpProxy = proxyUrl(env, "HTTP_PROXY");
  const httpsProxy = proxyUrl(env, "HTTPS_PROXY");
  if (!httpProxy && !httpsProxy && !options.patient) return fetch;

  // undici is CommonJS, and a bundle that splits it off keeps only its default export.
  const { default: undici } = (await import("undici")) as unknown as { default: typeof import("undici") };
  // Each value is a string, even if empty: given undefined, the agent would look in process.env instead.
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    noProxy: variable(env, "NO_PROXY"),
    ...(options.patient && { headersTimeout: 0, bodyTimeout: 0 }),
  });
  // The package's Request and Response types are copies of Node's, which TypeScript holds to be different.
  const send = undici.fetch as unknown as (input: unknown, init: object) => Promise<Response>;
  return (input, init) => send(input, { ...init, dispatcher });
}

function variable(env: Environment, name: string): string {
  return env[name.toLowerCase()]?.trim() || env[name]?.trim() || "";
}

function proxyUrl(env: Environment, name: string): string {
  const value = variable(env, name);
  // curl and git take a bare host:port, so people write one.
  const url = value === "" || value.includes("://") ? value : `http://${value}`;
  if (url === "" || URL.canParse(url)) return url;
  // The value is not shown, since it may hold a password.
  throw new DemurError(`${name} is not a URL, so no request was sent. Set it to the form http://HOST:PORT.`);
}
