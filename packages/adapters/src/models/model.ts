import type { Model, ModelReply, ModelRequest, Price, ProviderSettings } from "@demur/engine";
import { anthropic } from "./anthropic.js";
import { complaintOf, errorIn } from "./complaint.js";
import { adapt } from "./dialect.js";
import { exchange } from "./exchange.js";
import { finalBody, merge, preferredDialect } from "./extra-body.js";
import { garbledFailure, refusalFailure, transportFailure } from "./failures.js";
import { openai } from "./openai.js";
import type { Target } from "./protocol.js";

interface ModelOptions extends Target {
  provider: ProviderSettings;
  price: Price;
  contextWindow?: number;
  secrets: readonly string[];
  fetch: typeof fetch;
}

const MAX_DETAIL_LENGTH = 600;

export function createModel(options: ModelOptions): Model {
  const { model, provider, endpoint, price, contextWindow, fetch } = options;
  const protocol = provider.family === "anthropic" ? anthropic : openai;
  const extra = merge(provider.extra_body ?? {}, model.extra_body ?? {});
  const secrets = options.secrets.toSorted((a, b) => b.length - a.length);
  let learnt = preferredDialect(protocol.dialect(options), extra);

  // A refused parameter costs nothing, so sending the request again in another form is still one paid attempt.
  async function attempt(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply> {
    const send = await protocol.load();
    for (;;) {
      const dialect = learnt;
      const maxTokens = Math.min(request.maxTokens, dialect.capLimit ?? request.maxTokens);
      const body = finalBody(protocol.body({ ...request, maxTokens }, dialect, options), extra, dialect, maxTokens);
      const outcome = await exchange((client) => send(body, client), { endpoint, fetch, signal });
      if (outcome.kind !== "answered") return transportFailure(outcome, options);

      const json = parseJson(outcome.text);
      if (outcome.status < 300 && errorIn(json) === undefined) {
        return protocol.read(json) ?? garbledFailure(outcome.text, options);
      }
      const complaint = complaintOf(outcome.status, json, outcome.text);
      const next = adapt(dialect, body, complaint);
      if (!next) return refusalFailure(complaint, outcome.headers, options);
      // A call running beside this one may have learnt the same, or more. Its dialect is then the one to try.
      if (learnt === dialect) learnt = next;
    }
  }

  /** Masked before it is shortened, since half a key would no longer be recognised. */
  function presentable(detail: string): string {
    const masked = secrets.reduce((text, secret) => text.replaceAll(secret, "[masked]"), detail);
    const line = masked.replace(/[\s\p{Cc}]+/gu, " ").trim();
    return line.length > MAX_DETAIL_LENGTH ? `${line.slice(0, MAX_DETAIL_LENGTH)}…` : line;
  }

  return {
    name: `${model.provider}/${model.name}`,
    price,
    contextWindow,
    async ask(request, signal) {
      const reply = await attempt(request, signal);
      return reply.kind === "complete" ? reply : { ...reply, detail: presentable(reply.detail) };
    },
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
