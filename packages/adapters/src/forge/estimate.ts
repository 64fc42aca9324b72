import { type Estimate, estimate } from "@demur/engine";
import type { Forge } from "./forge.js";
import { historyReader, lastMarker } from "./history.js";
import { predecessorsOf } from "./predecessors.js";
import { engineInput, type ReviewChoices, withSession } from "./session.js";

/** What `reviewOn` would do, and what it would cost. Needs no key, calls no model and writes nothing. */
export async function estimateOn(forge: Forge, options: ReviewChoices): Promise<Estimate> {
  return withSession(forge, await forge.readPull(), options, async (session) => {
    const { request, ports } = await engineInput(session, options, true);
    const history = await historyReader(forge, session.pull, session.settings)();
    const predecessors = await predecessorsOf(forge, session, lastMarker(history, session.pull.subject));
    return estimate({ ...request, predecessors }, { ...ports, history: async () => history });
  });
}
