import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export interface ApiRequest {
  method: string;
  /** Beneath the repository ("/pulls/7"), or "/graphql". */
  path: string;
  body: Record<string, unknown>;
  /** Whose token it carries. */
  login: string;
}

/** "hang-up" closes the connection without an answer. */
export type ApiReply = { status: number; body: unknown; headers?: Record<string, string> } | "hang-up";

/** Answers in the host's place. The request takes effect only if `proceed` is called. */
export type Intercept = (request: ApiRequest, proceed: () => Promise<ApiReply>) => ApiReply | Promise<ApiReply>;

/** Listens on a free loopback port. What `route` throws becomes a 500. */
export async function startApiServer(
  route: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
): Promise<{ url: string; close(): Promise<void> }> {
  const server = createServer((request, response) => {
    route(request, response).catch((error) => respond(response, { status: 500, body: { message: `${error}` } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** What follows the scheme of an Authorization header. For Basic, that is `name:password`. */
export function credentialsOf({ headers: { authorization = "" } }: IncomingMessage): string {
  const credentials = authorization.slice(authorization.indexOf(" ") + 1);
  return /^basic /i.test(authorization) ? Buffer.from(credentials, "base64").toString() : credentials;
}

export function respond(response: ServerResponse, reply: ApiReply): void {
  if (reply === "hang-up") response.destroy();
  else {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body));
  }
}
