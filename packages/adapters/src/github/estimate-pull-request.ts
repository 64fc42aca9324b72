import { type Estimate, estimate } from "@demur/engine";
import { engineInput, type ReviewChoices } from "./engine-input.js";
import { historyReader } from "./history.js";
import { connect, withSession } from "./session.js";

/** What `reviewPullRequest` would do, and what it would cost. Needs no key, calls no model and writes nothing. */
export async function estimatePullRequest(options: ReviewChoices): Promise<Estimate> {
  return withSession(options, await connect(options), async (session) => {
    const { request, ports } = await engineInput(session, options, true);
    return estimate(request, { ...ports, history: historyReader(session.client, session.pull, session.settings) });
  });
}
