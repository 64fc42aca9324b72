import type { Model } from "@demur/engine";
import type { Access, FamilyModel } from "../access.js";
import { ollamaWindow } from "../ollama/window.js";
import { without } from "./body.js";
import { endpointOf } from "./endpoint.js";
import { exchange } from "./exchange.js";
import { capIn, withExtra } from "./extra-body.js";
import type { Family, LastingStepDown } from "./family.js";
import { nextStep, shouldStream, stopStreaming } from "./step-down.js";

/** A request that brought no output costs nothing, so sending it again in another form is still one paid attempt. */
export function overHttp(family: Family, access: Access): FamilyModel {
  const endpoint = endpointOf(access, family);
  let learnt: readonly LastingStepDown[] = [];

  const ask: Model["ask"] = async (request, signal) => {
    for (;;) {
      const steps = learnt;
      const refused = new Set(steps.map((step) => step.refused));
      const cap = Math.min(request.maxTokens, capIn(endpoint.extra), ...steps.flatMap((step) => step.cap ?? []));
      const form = { ...endpoint, refused, cap, stream: shouldStream(cap, refused) };
      const body = [...refused].reduce(without, withExtra(family.body(request, form), form, family.reserved));
      const { reply, begun, complaint, isUnreadable } = await exchange(family, body, form, signal);

      const refusal = complaint && !begun ? { ...form, body, complaint } : undefined;
      const step = isUnreadable ? stopStreaming(form) : refusal && nextStep(family, refusal);
      if (!step || refused.has(step.refused)) return reply;
      // A call running beside this one may have learnt the same, or more. Its form is then the one to try.
      if (learnt === steps) learnt = [...steps.filter((earlier) => !step.undoes?.includes(earlier.refused)), step];
      if (begun) return reply;
    }
  };
  return {
    ask,
    stepDowns: () => learnt.map(({ refused, instead }) => ({ refused, instead })),
    servedWindow: ollamaWindow(endpoint),
  };
}
