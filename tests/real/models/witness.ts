import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import type { Daemon } from "../daemon.js";

/** How Ollama logs that it dropped messages, cut a prompt, or pushed its start out to make room for the reply. */
const CUT = /truncating input|context limit hit/;

export interface WitnessedCall {
  pass: string;
  messages: string[];
  outcome: "read" | "cut" | "refused";
}

export interface Witness {
  url: string;
  /** The requests to Chat Completions. */
  calls: WitnessedCall[];
  /** Those of `lines` that were in no review that the server read whole. */
  unread(lines: readonly string[]): string[];
  stop(): Promise<void>;
}

/**
 * Passes requests on to a model server, one at a time, so that the server's log tells what became of each. On a given
 * `port` it takes both of localhost's addresses, so that no request can reach a server of the user's instead.
 */
export async function startWitness(daemon: Daemon, port = 0): Promise<Witness> {
  const calls: WitnessedCall[] = [];
  const relay = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const [body, logged] = [await text(request), daemon.log().length];
    const reply = await fetch(`${daemon.url}${request.url}`, { method: request.method, body: body || null });
    const answer = await reply.text();
    await setImmediate();
    // Ollama turns down the first request to a model that cannot think, and demur sends it again without the effort.
    if (request.url === "/v1/chat/completions" && !answer.includes("does not support thinking")) {
      const { messages, response_format: format } = JSON.parse(body);
      calls.push({
        pass: format?.json_schema?.name,
        messages: messages.map(({ content }: { content: string }) => content),
        outcome: !reply.ok ? "refused" : CUT.test(daemon.log().slice(logged)) ? "cut" : "read",
      });
    }
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") ?? "" }).end(answer);
  };
  let turn = Promise.resolve();
  const servers: Server[] = [];
  const stop = async (): Promise<void> => {
    await turn;
    for (const server of servers) server.close().closeAllConnections();
  };
  for (const host of port ? ["127.0.0.1", "::1"] : ["127.0.0.1"]) {
    const server = createServer((request, response) => {
      turn = turn.then(() => relay(request, response)).catch((error) => void response.destroy(error));
    });
    servers.push(server);
    await once(server.listen(port, host), "listening").catch(async (error) => {
      const lacksIpv6 = host === "::1" && ["EADDRNOTAVAIL", "EAFNOSUPPORT"].includes(error.code);
      if (lacksIpv6) return;
      await stop();
      throw new Error(`This test needs port ${port} to itself. Stop what listens there.`, { cause: error });
    });
  }
  return {
    url: `http://127.0.0.1:${(servers[0]?.address() as AddressInfo | undefined)?.port}`,
    calls,
    unread(lines: readonly string[]): string[] {
      const read = calls.filter(({ pass, outcome }) => pass === "review" && outcome === "read");
      const prompts = read.flatMap(({ messages }) => messages).join("\n");
      return lines.filter((line) => !prompts.includes(line));
    },
    stop,
  };
}
