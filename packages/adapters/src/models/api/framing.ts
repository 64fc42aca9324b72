import { createParser } from "eventsource-parser";
import { MAX_REPLY_BYTES } from "../reply.js";
import { isTable, parseJson, type RequestBody } from "./body.js";
import { errorIn } from "./complaint.js";

/** What a response's body held. Its content type is not asked, since gateways often give the wrong one. */
export interface ReceivedBody {
  /** Its JSON objects in order, whether they came as server-sent events or one to a line. */
  events: RequestBody[];
  /** Its lines outside any event: all of a body that is no stream. */
  text: string;
  isFramed: boolean;
  /** An event before the last is no JSON, so a part of the reply may be missing. */
  isDamaged: boolean;
  /** It said that nothing follows. */
  isClosed: boolean;
  /** Why it could not be read to its end. */
  fault?: unknown;
}

const LAST_EVENT = /^(?:message_stop|response\.(?:completed|done|incomplete|failed))$/;
/** A proxy may frame a stream a second time, and llama.cpp has a field of its own for errors. */
const LABEL = /^\s*(?:data:|error:)/;

/**
 * The SDKs' own readers throw at a keep-alive that is no JSON, pass over events that have no name, and wait for the
 * connection to close after the last one.
 *
 * Undefined for a body that, once inflated, is over `maxBytes`, or has a line or an event over the limit on a reply.
 */
export async function receive(response: Response, maxBytes: number): Promise<ReceivedBody | undefined> {
  const body: ReceivedBody = { events: [], text: "", isFramed: false, isDamaged: false, isClosed: false };
  let hasGap = false;
  let bytes = 0;
  let partStart = 0;

  const take = (data: string, name?: string): void => {
    if (body.isClosed) return;
    const json = parseJson(data);
    if (json === undefined && data.includes("\n")) {
      // The server left out the blank lines between its events.
      for (const line of data.split("\n")) take(line);
    } else if (name === "error") {
      add({ error: errorIn(json) ?? json ?? data });
    } else if (json === undefined) {
      body.isClosed = data.trim() === "[DONE]";
      hasGap ||= /[{}]/.test(data);
    } else {
      for (const event of [json].flat().filter(isTable)) add({ type: name, ...event });
    }
  };
  const add = (event: RequestBody): void => {
    const failure = event.type === "error" && !event.error ? { error: event } : undefined;
    body.events.push(failure ?? event);
    body.isDamaged = hasGap;
    body.isClosed = body.isFramed && (LAST_EVENT.test(String(event.type)) || Boolean(failure ?? errorIn(event)));
  };
  const parser = createParser({
    onEvent({ data, event }) {
      partStart = bytes;
      body.isFramed = true;
      take(data.replace(LABEL, ""), event);
    },
    onError({ line = "" }) {
      partStart = bytes;
      body.text += `${line}\n`;
      take(line.replace(LABEL, ""), line.startsWith("error:") ? "error" : undefined);
    },
  });

  const decoder = new TextDecoder();
  try {
    for await (const chunk of response.body ?? []) {
      bytes += chunk.length;
      if (bytes > Math.min(maxBytes, partStart + MAX_REPLY_BYTES)) return undefined;
      parser.feed(decoder.decode(chunk, { stream: true }));
      if (body.isClosed) return body;
    }
  } catch (fault) {
    body.fault = fault;
  }
  // Many servers end without the blank line that completes their last event.
  parser.feed(`${decoder.decode()}\n\n`);
  return body;
}
