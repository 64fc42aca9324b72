import type { Message, ModelReply, ModelRequest, ModelSettings } from "@demur/engine";
import type { Dialect } from "./dialect.js";
import type { Endpoint } from "./endpoint.js";

export type Body = Record<string, unknown>;

export interface Target {
  model: ModelSettings;
  endpoint: Endpoint;
}

/** What an SDK client is given, so that it neither retries, logs, nor takes a key or address from the environment. */
export interface ClientOptions {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
  timeout: number;
  maxRetries: 0;
  logLevel: "off";
}

/** All that differs between the provider families. */
export interface Protocol {
  /** The form of request to try first. */
  dialect(target: Target): Dialect;
  /** `request.maxTokens` is already within the dialect's limit. */
  body(request: ModelRequest, dialect: Dialect, target: Target): Body;
  /** Loads the SDK, and gives a function that makes one request with it. */
  load(): Promise<(body: Body, options: ClientOptions) => Promise<unknown>>;
  /** Undefined when the JSON is no reply of this protocol. */
  read(json: unknown): ModelReply | undefined;
}

/** Where the server cannot hold the model to the schema, the system message has to state it. */
export function messagesFor(request: ModelRequest, dialect: Dialect): readonly Message[] {
  if (dialect.format === "json_schema") return request.messages;
  const schema = JSON.stringify({ title: request.pass, ...request.schema });
  const demand = `Reply with one JSON object that follows this JSON Schema, and nothing else:\n${schema}`;
  return request.messages.map((message, index) =>
    index === 0 ? { ...message, text: `${message.text}\n\n${demand}` } : message,
  );
}
