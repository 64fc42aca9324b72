import type { Model } from "@demur/engine";
import { proxyAwareFetch } from "../../http/fetch.js";
import type { Access, Caller } from "../access.js";
import { bypassesProxy } from "../ollama/signs.js";
import { ollamaWindow } from "../ollama/window.js";
import { merge, without } from "./body.js";
import { complaintOf, errorIn } from "./complaint.js";
import { endpointOf } from "./endpoint.js";
import { exchange } from "./exchange.js";
import { capIn, withExtra } from "./extra-body.js";
import { garbledFailure, refusalFailure, transportFailure } from "./failures.js";
import type { Family, ModelTarget } from "./family.js";
import {
  dropSampling,
  type LastingStepDown,
  leaveOut,
  lowerCap,
  makeRoomForPrompt,
  mayBeAboutParameter,
  type Refusal,
  shouldStream,
  switchStreaming,
} from "./step-down.js";

/** Node's own fetch gives up on a silent server after this long. */
const BUILT_IN_TIMEOUT_S = 300;

/** A refused parameter costs nothing, so sending the request again in another form is still one paid attempt. */
export function overHttp(family: Family, access: Access): Caller {
  const { model, provider, key, env } = access;
  const endpoint = endpointOf(model.provider, provider, family, key);
  const extra = merge(provider.extra_body ?? {}, model.extra_body ?? {});
  const target = { model, endpoint, extra };
  const fetch = proxyAwareFetch(bypassesProxy(access) ? {} : env, {
    patient: provider.timeout_s >= BUILT_IN_TIMEOUT_S,
  });
  let learnt: readonly LastingStepDown[] = [];

  const ask: Model["ask"] = async (request, signal) => {
    for (;;) {
      const steps = learnt;
      const refused = new Set(steps.map((step) => step.refused));
      const cap = Math.min(request.maxTokens, capIn(extra), ...steps.flatMap((step) => step.cap ?? []));
      const ours = family.body({ ...request, maxTokens: cap }, target, { refused, stream: shouldStream(cap, refused) });
      const body = [...refused].reduce(without, withExtra(ours, extra, { cap, reserved: family.reserved }));
      const outcome = await exchange(family, body, { endpoint, fetch, cap, signal });
      if (outcome.kind !== "answered") return transportFailure(outcome, endpoint);
      if (outcome.status < 300 && errorIn(outcome.json) === undefined) {
        return family.read(outcome.json) ?? garbledFailure(outcome.text, endpoint);
      }

      const complaint = complaintOf(outcome.status, outcome.json, outcome.text);
      const step = outcome.begun ? undefined : nextStep(family, { body, cap, complaint, refused }, target);
      if (!step || refused.has(step.refused)) return refusalFailure(complaint, outcome, target);
      // A call running beside this one may have learnt the same, or more. Its form is then the one to try.
      if (learnt === steps) learnt = [...steps.filter((earlier) => !step.undoes?.includes(earlier.refused)), step];
    }
  };
  return {
    ask,
    stepDowns: () => learnt.map(({ refused, instead }) => ({ refused, instead })),
    servedWindow: ollamaWindow(access, endpoint, fetch),
  };
}

function nextStep(family: Family, refusal: Refusal, target: ModelTarget): LastingStepDown | undefined {
  if (!mayBeAboutParameter(refusal.complaint)) return makeRoomForPrompt(refusal) ?? family.reroute?.(refusal, target);
  return (
    dropSampling(refusal) ??
    switchStreaming(refusal) ??
    leaveOut(refusal, ["model", "stream", ...family.reserved, ...family.managed]) ??
    family.stepDown(refusal, target) ??
    lowerCap(refusal)
  );
}
