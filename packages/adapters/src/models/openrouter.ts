import type { Usage } from "@demur/engine";
import * as z from "zod";
import { isTable, type RequestBody } from "./api/body.js";
import type { Endpoint } from "./api/endpoint.js";
import type { LastingStepDown, Refusal } from "./api/family.js";
import { SCHEMA_IN_PROMPT, samplingIn } from "./api/step-down.js";

export const REQUIRE_PARAMETERS = "provider.require_parameters";
const REASONING = ["reasoning_effort", "reasoning"];

export function isOpenRouter({ model, baseUrl }: Endpoint): boolean {
  return model.provider === "openrouter" || /(?:^|\.)openrouter\.ai$/.test(new URL(baseUrl).hostname);
}

/** With the user's own key at a host, `cost` is only OpenRouter's fee, and the host bills the rest. */
const charge = z.object({
  cost: z.number().nonnegative(),
  is_byok: z.boolean().nullish(),
  cost_details: z.object({ upstream_inference_cost: z.number().nonnegative().nullish() }).nullish(),
});

/** Hosts' prices differ, so OpenRouter's own figure counts. Another server's `cost` could be in any currency. */
export function withCharge(usage: Usage | undefined, json: unknown, endpoint: Endpoint): Usage | undefined {
  const said = isOpenRouter(endpoint) ? charge.safeParse(json).data : undefined;
  const upstream = said?.is_byok ? said.cost_details?.upstream_inference_cost : 0;
  return usage && said && typeof upstream === "number" ? { ...usage, usd: said.cost + upstream } : usage;
}

/**
 * OpenRouter does not say which parameter no host takes, so they go one by one, the least useful first. If that does
 * not help it is the schema, and any host may then serve, unless the user has ruled that out: `looser` is for that case.
 */
export function findHost({ body, complaint, extra }: Refusal, looser?: LastingStepDown): LastingStepDown | undefined {
  if (complaint.status !== 404 || !/no endpoints found that can handle/.test(complaint.text)) return undefined;
  const isRequired = (fields: RequestBody): boolean =>
    isTable(fields.provider) && fields.provider.require_parameters === true;
  if (!isRequired(body)) return undefined;
  const [refused] = [...samplingIn(body), ...REASONING.filter((field) => body[field])];
  if (refused) return { refused };
  return isRequired(extra) ? looser : { refused: REQUIRE_PARAMETERS, instead: SCHEMA_IN_PROMPT, undoes: REASONING };
}
