import { formatUsd, type Model, type Settings } from "@demur/engine";
import type { ValueSource } from "./value-sources.js";

export interface DoctorCheck {
  name: string;
  status: "ok" | "warning" | "failed";
  detail: string;
  /** Of the settings, those that are not defaults. */
  values?: ValueSource[];
}

type ModelRole = keyof Settings["models"];

const PATIENCE_S = 90;
/** Holds a whole cluster, its guidelines and a reply with some thinking. */
const AMPLE_WINDOW = 32_768;
const ROUTES = { openai: "Chat Completions", "openai-responses": "Responses", anthropic: "Messages" };
/** Only the schema names its field, so a reply without that field was written without the schema. */
const PROBE = {
  pass: "review",
  messages: [
    { role: "system", text: "This is a test of the connection. Reply in JSON." },
    { role: "user", text: "There is no change to review, so report nothing." },
  ],
  schema: {
    type: "object",
    properties: { findings: { type: "array", items: { type: "string" } } },
    required: ["findings"],
    additionalProperties: false,
  },
} as const;

export function uncalledModel(model: Model, role: ModelRole): DoctorCheck {
  return { name: "model", status: "ok", detail: `${model.name}${aside(role)} was not called. ${pricing(model)}` };
}

/** Asks as a review would, structured output and reply limit included, since those are what servers refuse. */
export async function checkModel(
  model: Model,
  role: ModelRole,
  settings: Settings,
  signal: AbortSignal,
): Promise<DoctorCheck[]> {
  const answer = await probe(model, role, settings, signal);
  const window = answer.status === "ok" ? await model.servedWindow?.(signal) : undefined;
  const warnings = (model.stepDowns?.() ?? []).map(({ refused, instead }): DoctorCheck => {
    const detail = `${model.name} refused ${refused}, so reviews will ${instead ? `send ${instead} instead` : "leave that out"}.`;
    return { name: "model", status: "warning", detail };
  });
  return [answer, ...warnings, ...(window ? [windowCheck(model, window)] : [])];
}

async function probe(model: Model, role: ModelRole, settings: Settings, signal: AbortSignal): Promise<DoctorCheck> {
  const patience = AbortSignal.timeout(PATIENCE_S * 1000);
  const said = (status: DoctorCheck["status"], what: string): DoctorCheck => ({
    name: "model",
    status,
    detail: `${model.name}${aside(role)} ${what}`,
  });
  try {
    const request = { ...PROBE, maxTokens: settings.limits.max_tokens };
    const reply = await model.ask(request, AbortSignal.any([signal, patience]));
    if (reply.kind !== "complete") return said("failed", `gave no answer. ${reply.detail}`);
    if (/"findings"\s*:\s*\[/.test(reply.text)) return said("ok", `answers. ${pricing(model)}`);
    return said("failed", `answered, but ${whyOffSchema(model, role, settings)}`);
  } catch (error) {
    if (!patience.aborted) throw error;
    return said("failed", `did not answer within ${PATIENCE_S} s.\nCheck its provider's base_url, and any proxy.`);
  }
}

/** No model can stray from a schema that its server applies. It is at fault only if the prompt stated the schema. */
function whyOffSchema(model: Model, role: ModelRole, { models, providers }: Settings): string {
  const { provider = "", extra_body: own } = models[role] ?? {};
  const { family = "openai", extra_body: shared } = providers[provider] ?? {};
  const isSetToState =
    family !== "anthropic" && /"json_object"|"text"/.test(JSON.stringify({ ...shared, ...own }.response_format));
  const isStated = isSetToState || model.stepDowns?.().some(({ instead }) => instead?.includes("schema"));
  if (isStated || family === "claude-code")
    return "not with the JSON that was asked for.\nChoose a model that can follow a JSON schema.";

  const remedy =
    family === "openai"
      ? `Set extra_body = { response_format = { type = "json_object" } } under [providers.${provider}], which puts the schema in the prompt.`
      : `Set family = "openai" under [providers.${provider}], with the server's Chat Completions address as base_url. It usually ends in /v1.`;
  return `the ${ROUTES[family]} route of its server ignored the schema.\n${remedy}`;
}

function windowCheck({ name, contextWindow }: Model, served: number): DoctorCheck {
  const isCapped = contextWindow !== undefined && contextWindow < served;
  const detail = isCapped
    ? `${name} is served with ${served} tokens. Prompts are fitted to its context_window of ${contextWindow}.`
    : `Prompts to ${name} are fitted to its server's window of ${served} tokens.`;
  if (isCapped || served >= AMPLE_WINDOW) return { name: "window", status: "ok", detail };
  const remedy = `Each pass then sees little code, and has little room to think. Start Ollama with OLLAMA_CONTEXT_LENGTH=${AMPLE_WINDOW} if memory allows.`;
  return { name: "window", status: "warning", detail: `${detail}\n${remedy}` };
}

function aside(role: ModelRole): string {
  return role === "fallback" ? ", the fallback," : "";
}

function pricing({ price }: Model): string {
  if (price.input + price.output === 0) return "It counts as free.";
  return `${formatUsd(price.input)} in and ${formatUsd(price.output)} out, per million tokens.`;
}
