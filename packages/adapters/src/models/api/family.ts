import type { Message, ModelReply, ModelRequest, ModelSettings } from "@demur/engine";
import type { RequestBody } from "./body.js";
import type { Addressing, Endpoint } from "./endpoint.js";
import type { Sdk } from "./exchange.js";
import type { LastingStepDown, Refusal } from "./step-down.js";

export interface ModelTarget {
  model: ModelSettings;
  endpoint: Endpoint;
  /** The provider's `extra_body`, with the model's laid over it. */
  extra: RequestBody;
}

/** How this request is to be put, after what its server has refused so far. */
export interface RequestForm {
  stream: boolean;
  /** What step downs have named. Those that are paths of fields are taken out of the body afterwards. */
  refused: ReadonlySet<string>;
}

/** All that differs between the provider families that are spoken to over HTTP. */
export interface Family extends Addressing, Sdk {
  /** Fields that `extra_body` cannot set, and that are never left out. */
  reserved: readonly string[];
  /** Fields that only `stepDown` may change. Any other is left out when a server objects to it. */
  managed: readonly string[];
  body(request: ModelRequest, target: ModelTarget, form: RequestForm): RequestBody;
  /** For a complaint that may be about a parameter. */
  stepDown(refusal: Refusal, target: ModelTarget): LastingStepDown | undefined;
  /** For any other complaint. */
  reroute?(refusal: Refusal, target: ModelTarget): LastingStepDown | undefined;
  /** Undefined when the JSON is no reply of this protocol. */
  read(json: unknown, target: ModelTarget): ModelReply | undefined;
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
