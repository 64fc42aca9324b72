import type { ModelReply } from "@demur/engine";
import { withCharge } from "../openrouter.js";
import { billed, failure, NOTHING_BILLED, replyOf } from "../reply.js";
import { isTable, parseJson } from "./body.js";
import { type Complaint, complaintOf, errorIn } from "./complaint.js";
import { refusalFailure } from "./failures.js";
import type { Family, RequestForm } from "./family.js";
import type { ReceivedBody } from "./framing.js";

/** What came of one request. */
export interface ProviderAnswer {
  /** What the engine is told, unless the request is sent again in another form. */
  reply: ModelReply;
  /** The model had begun to think or write, so the request is paid for whatever came of it. */
  begun?: boolean;
  complaint?: Complaint;
  /** It is a stream whose events do not add up to a reply, and not just because they stopped on the way. */
  isUnreadable?: boolean;
}

/** Throws the body's fault, unless what came before it is answer enough. */
export function answerOf(
  { ok, status, headers }: Response,
  body: ReceivedBody,
  family: Family,
  form: RequestForm,
): ProviderAnswer {
  const { events, text, isFramed, isDamaged, isClosed, fault } = body;
  const document = isFramed ? undefined : parseJson(text);
  const isOneDocument = document !== undefined && !(Array.isArray(document) && document.length > 1);
  const isLabelledStream = form.stream && ok && !/\/json|html/i.test(headers.get("content-type") ?? "");
  const isStream = !isOneDocument && (isFramed || isLabelledStream || events.length > 1);
  if (fault && !isOneDocument && !isStream) throw fault;

  const { hasOutput: begun, hasStopReason, ...gathered } = family.read(isStream ? events : [document].filter(isTable));
  const reported = withCharge(family.usage.safeParse(gathered.usage).data, gathered.usage, form);
  // Some servers count as they go, and what they said before they broke off is less than was billed.
  const usage = hasStopReason ? reported : undefined;

  // The event or document that would hold an error.
  const suspect = isStream ? events.find(errorIn) : document;
  const stoppedEarly = isStream && begun && !hasStopReason && !isClosed && !suspect;
  if (stoppedEarly && fault) throw fault;
  if (!ok || errorIn(suspect)) {
    const complaint = complaintOf(status, suspect, text);
    const failed = refusalFailure(complaint, { headers, begun, isStream }, form);
    return { reply: failed.billable ? { ...failed, usage } : failed, begun, complaint };
  }

  const remedy = `Check base_url and family under [providers.${form.model.provider}].`;
  if (isStream && (isDamaged || !(hasStopReason || stoppedEarly))) {
    const detail = `${form.baseUrl} sent a stream that could not be read. ${remedy}`;
    const reply = begun ? { ...billed("later", detail), usage } : failure("later", detail);
    return { reply, begun, isUnreadable: true };
  }
  if (!isStream && !gathered.isReply) {
    const detail = `${form.baseUrl} answered with ${kindOf(text)} instead of a model's reply. ${remedy}`;
    return { reply: billed("later", detail) };
  }

  const reply = replyOf({ ...gathered, usage: isStream ? usage : reported });
  // Without any usage, it would be charged at its worst case.
  const isRefusedOutright = reply.kind === "unfinished" && reply.refused && !begun;
  return { reply: isRefusedOutright ? { ...reply, usage: reply.usage ?? NOTHING_BILLED } : reply };
}

/** What a body is that is no reply: a sign-in page, another API, half a document. */
function kindOf(text: string): string {
  if (text.trim() === "") return "an empty body";
  return text.trimStart().startsWith("<") ? "a web page" : "something else";
}
