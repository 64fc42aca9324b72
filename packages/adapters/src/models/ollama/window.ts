import type { Model } from "@demur/engine";
import * as z from "zod";
import { parseJson } from "../api/body.js";
import type { Endpoint } from "../api/endpoint.js";
import { receive } from "../api/framing.js";
import { MAX_REPLY_BYTES } from "../reply.js";
import { isOllama, isOllamaCloud } from "./signs.js";

/** A GET without a body, or else a POST. Undefined for anything but a JSON answer with a successful status. */
type OllamaApi = (route: string, body?: object, timeoutMs?: number) => Promise<unknown>;

/** What Ollama gives a model on a machine with less than 24 GiB of video memory. */
const DEFAULT_WINDOW = 4096;
const PROMPT_ANSWER_MS = 10_000;
/** Where memory holds one model, each of a run's three may push another out before it has been listed. */
const MAX_LOADS = 3;

const tokens = z.int().positive().optional().catch(undefined);
const running = z.object({
  models: z.array(z.object({ name: z.string().optional(), model: z.string().optional(), context_length: tokens })),
});
const description = z.object({
  remote_host: z.string().optional(),
  parameters: z.string().optional(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});

/** Ollama cuts a prompt to its window and answers as if it had read all. Undefined for a server with no sign of it. */
export function ollamaWindow(endpoint: Endpoint): Model["servedWindow"] {
  if (isOllama(endpoint) === "no") return undefined;
  let learnt: { window?: number } | undefined;
  return async (signal) => {
    learnt ??= { window: await windowOf(endpoint, apiAt(endpoint, signal)) };
    return learnt.window;
  };
}

async function windowOf(endpoint: Endpoint, api: OllamaApi): Promise<number | undefined> {
  const { name, context_window: configured } = endpoint.model;
  const isCloud = isOllamaCloud(endpoint);
  const assumed = configured === undefined && !isCloud ? DEFAULT_WINDOW : undefined;
  if (!isCloud && !running.safeParse(await api("ps")).success)
    return isOllama(endpoint) === "yes" ? assumed : undefined;

  const {
    remote_host: remote,
    parameters,
    model_info,
  } = description.safeParse(await api("show", { model: name })).data ?? {};
  const trained = tokens.parse(model_info?.[`${model_info["general.architecture"]}.context_length`]);
  // Ollama's own servers give a model all that it can hold.
  if (isCloud || remote) return trained;

  const fromModelfile = tokens.parse(Number(/^num_ctx +(\d+)/m.exec(parameters ?? "")?.[1]));
  const window = (await loadedWindow(name, api, endpoint.timeoutMs)) ?? fromModelfile ?? assumed;
  return window && Math.min(window, trained ?? window);
}

/** It is loaded even if it is listed: another program may have asked for a window that our requests would not keep. */
async function loadedWindow(name: string, api: OllamaApi, loadMs: number): Promise<number | undefined> {
  for (let loads = 1; ; loads++) {
    // Without a prompt, this only loads the model.
    const isLoaded = (await api("generate", { model: name, stream: false }, loadMs)) !== undefined;
    const models = running.safeParse(await api("ps")).data?.models ?? [];
    const listed = models.find((each) => fullName(each.name ?? each.model ?? "") === fullName(name));
    if (listed || !isLoaded || loads === MAX_LOADS) return listed?.context_length;
  }
}

function fullName(name: string): string {
  const short = name.toLowerCase().replace(/^(?:registry\.ollama\.ai\/)?(?:library\/)?/, "");
  return /:[^/]+$/.test(short) ? short : `${short}:latest`;
}

function apiAt({ baseUrl, query, headers, timeoutMs, fetch }: Endpoint, cancel?: AbortSignal): OllamaApi {
  return async (route, body, patienceMs = Math.min(timeoutMs, PROMPT_ANSWER_MS)) => {
    const deadline = AbortSignal.timeout(patienceMs);
    try {
      const response = await fetch(`${baseUrl.replace(/\/v1$/, "")}/api/${route}${query}`, {
        ...(body && { method: "POST", body: JSON.stringify(body) }),
        headers,
        redirect: "error",
        signal: AbortSignal.any(cancel ? [cancel, deadline] : [deadline]),
      });
      const received = await receive(response, MAX_REPLY_BYTES);
      if (received?.fault) throw received.fault;
      return response.ok && received ? parseJson(received.text) : undefined;
    } catch {
      // The first pass meets the same fault, and reports it.
      cancel?.throwIfAborted();
      return undefined;
    }
  };
}
