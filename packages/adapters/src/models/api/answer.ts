import { parseJson, type RequestBody } from "./body.js";
import { errorIn } from "./complaint.js";
import type { ReceivedBody } from "./framing.js";

export interface ProviderAnswer {
  kind: "answered";
  status: number;
  headers: Headers;
  text: string;
  /** For a stream, its error, or else the reply that its events add up to. */
  json: unknown;
  /** That sum in any case, which may tell what was used before an error. */
  gathered: unknown;
  /** The model had begun to think or write, so the request is paid for whatever came of it. */
  begun: boolean;
  /** "unreadable": its events do not add up to a reply, and not just because they stopped on the way. */
  form: "document" | "stream" | "unreadable";
}

export interface Gathered {
  /** The reply that a plain request would have had. */
  json: unknown;
  /** Text or thinking came. An event that only opens the reply, or keeps it alive, is neither. */
  hasOutput: boolean;
  hasStopReason: boolean;
}

/** Adds up a stream's events. A whole reply counts as one event. */
export type Gather = (events: readonly RequestBody[]) => Gathered;

/** Throws the body's fault, unless what came before it is answer enough. */
export function answerOf(
  response: Response,
  body: ReceivedBody,
  gather: Gather,
  wantedStream: boolean,
): ProviderAnswer {
  const { status, headers } = response;
  const { events, text, isFramed, isDamaged, isClosed, fault } = body;
  const { json, hasOutput: begun, hasStopReason } = gather(events);
  const answered = { kind: "answered", status, headers, text, begun, gathered: json } as const;

  const document = isFramed ? undefined : parseJson(text);
  const isLabelledStream = wantedStream && response.ok && !/\/json|html/i.test(headers.get("content-type") ?? "");
  const isOneDocument = document !== undefined && !(Array.isArray(document) && document.length > 1);
  if (isOneDocument || !(isFramed || isLabelledStream || events.length > 1)) {
    if (fault && !isOneDocument) throw fault;
    return { ...answered, json: document, form: "document" };
  }

  const failure = events.find(errorIn);
  if (failure) return { ...answered, json: failure, form: "stream" };
  const stoppedEarly = begun && !hasStopReason && !isClosed;
  if (stoppedEarly && fault) throw fault;
  const isReadable = (hasStopReason || stoppedEarly) && !isDamaged;
  return { ...answered, json, form: isReadable ? "stream" : "unreadable" };
}
