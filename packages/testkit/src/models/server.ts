import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { anthropic } from "./anthropic.js";
import { countTokens, type Json, type Tokens } from "./family.js";
import { openai } from "./openai.js";
import { responses } from "./responses.js";

export interface ModelCall {
  /** The schema's name: "review", "cross_examine", "recheck" or "verify". */
  pass: string;
  /** Every message's text, the system message first. */
  text: string;
  body: Json;
  bytes: number;
  url: string;
  headers: IncomingHttpHeaders;
  /** What the call was billed, once it has had a model's reply. */
  tokens?: Tokens;
}

/** What to do with one call. Whatever is left out is as a model that finds nothing would have it. */
export interface Scripted {
  /** The answer: `{ findings: [...] }` or `{ results: [...] }`. These two keys may also be given directly. */
  json?: unknown;
  findings?: unknown[];
  results?: unknown[];
  context_requests?: string[];
  /** The message's content as it stands: text, parts or null. */
  content?: unknown;
  /** The stop reason, in the family's own words. */
  finish?: string | null;
  /** Laid over the usage, in the family's own words. Null reports none. */
  usage?: object | null;
  /** An error in the family's shape, with `status` or else 400. */
  error?: string | { message: string; code?: string | number; type?: string; param?: string };
  status?: number;
  headers?: Record<string, string>;
  /** The whole HTTP body as it stands. */
  body?: unknown;
  /** Whether to answer with a stream, whatever was asked for. */
  stream?: boolean;
  /** Gives other events for a stream. */
  events?: (events: Json[]) => Json[];
  /** Gives another text for a stream. */
  frame?: (text: string) => string;
  /** What follows a stream's text, in place of a proper end. */
  ending?: "stall" | "reset";
  fault?: "stall" | "stall-body" | "stall-stream" | "reset" | "endless";
}

type Respond = (call: ModelCall) => Scripted | undefined | false | Promise<Scripted | undefined | false>;

export interface ModelServer {
  /** The provider's `base_url`. */
  url: string;
  /** Holds the key, under the name that `settings` gives. */
  env: { MODEL_KEY: string };
  key: string;
  /** A `.demur.toml` that ends with `[models.deep]`, at $3 and $15 for a million tokens. */
  settings: string;
  calls: ModelCall[];
  /** Decides each call that the queue does not. May be replaced at any time. */
  respond?: Respond;
  /** Scripts the next calls, one each. */
  queue(...replies: Scripted[]): void;
  close(): Promise<void>;
}

interface ServerOptions {
  family?: keyof typeof FAMILIES;
  respond?: Respond;
  /** Lets in requests with any key, or none. */
  open?: boolean;
}

const FAMILIES = { openai, "openai-responses": responses, anthropic };
const KEY = "loopback-model-key-5f0e81b3";

/** A model provider on loopback. It refuses what the real one would, and bills four bytes to a token. */
export async function startModelServer(options: ServerOptions = {}): Promise<ModelServer> {
  const { family: familyName = "openai" } = options;
  const family = FAMILIES[familyName];
  const cache = family.cache();
  const queued: Scripted[] = [];

  async function decide(call: ModelCall): Promise<Scripted> {
    if (!family.path.test(call.url.split("?")[0] ?? "")) return { status: 404, error: "No such route." };
    if (!options.open && family.key(call.headers) !== KEY) return { status: 401, error: "That key is not known." };
    const objection = family.objection(call.body, call.headers);
    return objection ? { error: objection } : (queued.shift() ?? ((await server.respond?.(call)) || {}));
  }

  function bodyFor(call: ModelCall, script: Scripted): unknown {
    if ("body" in script) return script.body;
    const { error = script.status && script.status >= 300 ? "Something went wrong." : undefined } = script;
    if (error) return typeof error === "string" ? family.error(error) : family.error(error.message, error);
    const content = "content" in script ? script.content : JSON.stringify(script.json ?? answerFor(call, script));
    const output = countTokens(typeof content === "string" ? content : JSON.stringify(content));
    call.tokens = { input: countTokens(call.text), output, ...cache(family.blocks(call.body), call.body) };
    const usage = script.usage === null ? undefined : { ...family.usage(call.tokens), ...script.usage };
    return family.reply({ model: call.body.model, content, finish: script.finish, usage });
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = await buffer(request);
    const body: Json = JSON.parse(raw.toString() || "{}");
    const text = family
      .blocks(body)
      .map((block) => block.text)
      .join("\n");
    const pass = family.schemaName(body) ?? /\{"title":"(\w+)"/.exec(text)?.[1] ?? "review";
    const call: ModelCall = { pass, text, body, bytes: raw.length, url: request.url ?? "", headers: request.headers };
    server.calls.push(call);
    const script = await decide(call);
    if (script.fault) return misbehave(script.fault, response);
    const reply = bodyFor(call, script);
    if (call.tokens && (script.stream ?? body.stream)) {
      const events = family.events(reply, body);
      response.writeHead(200, { "content-type": "text/event-stream", ...script.headers });
      const sent = (script.events?.(events) ?? events).map(serverSent).join("");
      response.write(script.frame?.(sent) ?? sent, () => script.ending === "reset" && response.socket?.end());
      return void (script.ending ?? response.end());
    }
    response.writeHead(script.status ?? (script.error ? 400 : 200), {
      "content-type": "application/json",
      ...script.headers,
    });
    response.end(typeof reply === "string" || reply instanceof Uint8Array ? reply : JSON.stringify(reply));
  }

  const http = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    handle(request, response).catch((error) =>
      response.writeHead(400).end(`The model server's script failed: ${error}`),
    );
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}${familyName === "anthropic" ? "" : "/v1"}`;
  const server: ModelServer = {
    url,
    env: { MODEL_KEY: KEY },
    key: KEY,
    settings: [
      `[providers.loopback]\nfamily = "${familyName}"\nbase_url = "${url}"\nkey_env = "MODEL_KEY"\n`,
      `[models.deep]\nprovider = "loopback"\nname = "test-model"\ninput_price = 3.0\noutput_price = 15.0\n`,
    ].join("\n"),
    calls: [],
    respond: options.respond,
    queue: (...replies) => void queued.push(...replies),
    async close() {
      const closed = new Promise((resolve) => http.close(resolve));
      http.closeAllConnections();
      await closed;
    },
  };
  return server;
}

function answerFor({ pass }: ModelCall, { findings = [], results = [], context_requests }: Scripted): object {
  return pass === "recheck" || pass === "verify" ? { results, context_requests } : { findings, context_requests };
}

function serverSent(event: Json): string {
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

function misbehave(fault: NonNullable<Scripted["fault"]>, response: ServerResponse): void {
  if (fault === "reset") response.destroy();
  if (fault === "stall-body" || fault === "endless")
    response.writeHead(200, { "content-type": "application/json" }).write("{");
  if (fault === "stall-stream") response.writeHead(200, { "content-type": "text/event-stream" }).write(": hm\n\n");
  if (fault !== "endless") return;
  const spaces = Buffer.alloc(64 * 1024, " ");
  response.on("drain", () => response.write(spaces)).write(spaces);
}
