import type { Model, ModelReply } from "@demur/engine";
import { proxyAwareFetch } from "../../http/fetch.js";
import type { Access, Caller } from "../access.js";
import { bypassesProxy } from "../ollama/signs.js";
import { ollamaWindow } from "../ollama/window.js";
import { NOTHING_BILLED } from "../reply.js";
import type { ProviderAnswer } from "./answer.js";
import { merge, without } from "./body.js";
import { complaintOf, errorIn } from "./complaint.js";
import { endpointOf } from "./endpoint.js";
import { exchange } from "./exchange.js";
import { capIn, withExtra } from "./extra-body.js";
import { garbledFailure, refusalFailure, transportFailure, unreadableFailure } from "./failures.js";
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
  stopStreaming,
  switchStreaming,
} from "./step-down.js";

/** Node's own fetch gives up on a silent server after this long. */
const BUILT_IN_TIMEOUT_S = 300;

/** A request that brought no output costs nothing, so sending it again in another form is still one paid attempt. */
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

      // A call running beside this one may have learnt the same, or more. Its form is then the one to try.
      const learn = (step: LastingStepDown): void => {
        if (learnt === steps) learnt = [...steps.filter((earlier) => !step.undoes?.includes(earlier.refused)), step];
      };
      if (outcome.status >= 300 || errorIn(outcome.json) !== undefined) {
        const complaint = complaintOf(outcome.status, outcome.json, outcome.text);
        const step = outcome.begun ? undefined : nextStep(family, { body, cap, complaint, refused }, target);
        if (!step || refused.has(step.refused)) {
          const failed = refusalFailure(complaint, outcome, target);
          return failed.billable ? { ...failed, usage: family.read(outcome.gathered, target)?.usage } : failed;
        }
        learn(step);
      } else if (outcome.form === "unreadable") {
        const step = stopStreaming({ body, refused });
        if (step) learn(step);
        if (!step || outcome.begun)
          return unreadableFailure(outcome, family.read(outcome.json, target)?.usage, endpoint);
      } else {
        return replyIn(outcome, family, target);
      }
    }
  };
  return {
    ask,
    stepDowns: () => learnt.map(({ refused, instead }) => ({ refused, instead })),
    servedWindow: ollamaWindow(access, endpoint, fetch),
  };
}

function replyIn({ json, text, begun }: ProviderAnswer, family: Family, target: ModelTarget): ModelReply {
  const reply = family.read(json, target) ?? garbledFailure(text, target.endpoint);
  // Without any usage, it would be charged at its worst case.
  const isRefusedOutright = reply.kind === "unfinished" && reply.refused && !begun;
  return isRefusedOutright ? { ...reply, usage: reply.usage ?? NOTHING_BILLED } : reply;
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
