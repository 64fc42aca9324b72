import type { Message, ModelRequest, StepDown, Usage } from "@demur/engine";
import type * as z from "zod";
import type { ReplyParts } from "../reply.js";
import type { RequestBody } from "./body.js";
import type { Complaint } from "./complaint.js";
import type { Addressing, Endpoint } from "./endpoint.js";

/** How one request is put, after what its server has refused so far. */
export interface RequestForm extends Endpoint {
  /** What step downs have named. Those that are paths of fields are taken out of the body afterwards. */
  refused: ReadonlySet<string>;
  /** The most tokens that the reply may have. */
  cap: number;
  stream: boolean;
}

/** It holds for the rest of the run. */
export interface LastingStepDown extends StepDown {
  /** The most output tokens that may be asked for from now on. */
  cap?: number;
  /** Earlier steps that were guesses, and that this one makes needless. */
  undoes?: readonly string[];
}

export interface Refusal extends RequestForm {
  body: RequestBody;
  complaint: Complaint;
}

export interface GatheredReply extends Omit<ReplyParts, "usage"> {
  /** As the server wrote it. */
  usage: unknown;
  /** It has the shape of a whole reply of this protocol. */
  isReply: boolean;
  /** Text or thinking came. An event that only opens the reply, or keeps it alive, is neither. */
  hasOutput: boolean;
  hasStopReason: boolean;
}

/** All that differs between the provider families that are spoken to over HTTP. */
export interface Family extends Addressing {
  path: string;
  /** Loads the SDK. */
  client(options: SdkOptions): Promise<SdkClient>;
  /** Fields that `extra_body` cannot set, and that are never left out. */
  reserved: readonly string[];
  /** Fields that only `stepDown` may change. Any other is left out when a server objects to it. */
  managed: readonly string[];
  body(request: ModelRequest, form: RequestForm): RequestBody;
  /** For a complaint that may be about a parameter. */
  stepDown(refusal: Refusal): LastingStepDown | undefined;
  /** For any other complaint. */
  reroute?(refusal: Refusal): LastingStepDown | undefined;
  /** Adds up a stream's events. A whole reply counts as one event. */
  read(events: readonly RequestBody[]): GatheredReply;
  usage: z.ZodType<Usage | undefined>;
}

/** With these, an SDK neither retries, logs, nor takes a key or an address from the environment. */
interface SdkOptions {
  baseURL: string;
  apiKey: string;
  defaultHeaders: Endpoint["headers"];
  fetch: typeof fetch;
  timeout: number;
  maxRetries: 0;
  logLevel: "off";
}

interface SdkClient {
  post(path: string, options: { body: RequestBody; signal: AbortSignal }): { asResponse(): Promise<Response> };
}

/** Where the server cannot hold the model to the schema, the system message has to state it. */
export function withSchemaStated({ pass, schema, messages }: ModelRequest): readonly Message[] {
  const stated = JSON.stringify({ title: pass, ...schema });
  const demand = `Reply with one JSON object that follows this JSON Schema, and nothing else:\n${stated}`;
  return messages.map((message, index) =>
    index === 0 ? { ...message, text: `${message.text}\n\n${demand}` } : message,
  );
}

/** The first is what other passes share, and the latest are what the next round repeats. */
export function breakpointsIn(messages: readonly Message[], most: number): Message[] {
  const [first, ...later] = messages.filter(({ cache }) => cache);
  return first ? [first, ...later.slice(1 - most)] : [];
}
