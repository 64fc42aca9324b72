import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse, request as send } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface ProxiedRequest {
  method: string;
  /** With its query, such as `/api/v1/repos/owner/shop-1/pulls/1`. Git's lack the `/api/`. */
  path: string;
  /** Parsed, if it is JSON. */
  body: unknown;
}

/** What the client gets in place of the server's answer: an error of that status, or a closed connection. */
export type ProxyFault = number | "hang-up";

/** The request takes effect only if `forward` is called. Returning nothing forwards it, once, and relays the answer. */
export type ProxyIntercept = (
  request: ProxiedRequest,
  forward: () => Promise<unknown>,
) => ProxyFault | undefined | Promise<ProxyFault | undefined>;

export interface RecordingProxy {
  url: string;
  requests: ProxiedRequest[];
  intercept?: ProxyIntercept;
  /** Fails the next request whose `METHOD path` matches, before the server sees it or after it has taken effect. */
  failOnce(pattern: RegExp, when: "before" | "after", fault?: ProxyFault): void;
  stop(): Promise<void>;
}

/** Stands in front of the server at `target`. It runs in this process, so a synchronous git must go around it. */
export async function startProxy(target: string): Promise<RecordingProxy> {
  const failures = new Set<{ pattern: RegExp; when: "before" | "after"; fault: ProxyFault }>();
  const failAsPlanned: ProxyIntercept = async ({ method, path }, forward) => {
    const failure = [...failures].find(({ pattern }) => pattern.test(`${method} ${path}`));
    if (!failure) return undefined;
    failures.delete(failure);
    if (failure.when === "after") await forward();
    return failure.fault;
  };

  const relay = async (incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> => {
    const { method = "", url: path = "", headers } = incoming;
    const sent = await buffer(incoming);
    const isJson = sent.length > 0 && headers["content-type"]?.includes("json");
    const request = { method, path, body: isJson ? JSON.parse(sent.toString()) : undefined };
    proxy.requests.push(request);

    const exchange = async (): Promise<{ reply: IncomingMessage; content: Buffer }> => {
      const [reply] = await once(send(target, { method, path, headers, agent: false }).end(sent), "response");
      return { reply, content: await buffer(reply) };
    };
    let exchanged: ReturnType<typeof exchange> | undefined;
    const forward = (): ReturnType<typeof exchange> => (exchanged ??= exchange());
    const fault = (await failAsPlanned(request, forward)) ?? (await proxy.intercept?.(request, forward));
    if (fault === "hang-up") outgoing.destroy();
    else if (fault) outgoing.writeHead(fault, { "content-type": "application/json" }).end('{"message":"Proxy fault"}');
    else {
      const { reply, content } = await forward();
      outgoing.writeHead(reply.statusCode ?? 502, reply.headers).end(content);
    }
  };

  const server = createServer((incoming, outgoing) => {
    relay(incoming, outgoing).catch((error) => outgoing.writeHead(502).end(`${error}`));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy: RecordingProxy = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    failOnce: (pattern, when, fault = 502) => void failures.add({ pattern, when, fault }),
    async stop(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  return proxy;
}
