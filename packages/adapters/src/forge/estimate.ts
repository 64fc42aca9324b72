import { type Estimate, estimate } from "@demur/engine";
import type { Forge } from "./forge.js";
import { historyReader } from "./history.js";
import { engineInput, type ReviewChoices, withSession } from "./session.js";

export async function estimateOn(forge: Forge, options: ReviewChoices): Promise<Estimate> {
  return withSession(forge, await forge.readPull(), options, async (session) => {
    const { request, ports } = await engineInput(session, options, true);
    return estimate(request, { ...ports, history: historyReader(forge, session.pull, session.settings) });
  });
}
