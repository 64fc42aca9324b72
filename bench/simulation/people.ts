import { DAMAGE } from "../../packages/engine/tests/kit/index.js";
import type { Step } from "./branch.js";
import type { SimulatedHost, SimulatedThread, StateLoss } from "./host.js";
import type { Random } from "./random.js";

/** What people do to the page between two runs. */
export async function meddle(host: SimulatedHost, random: Random): Promise<{ steps: Step[]; loss: StateLoss }> {
  const steps: Step[] = [];
  const toThread = async (
    kind: string,
    chance: number,
    among: SimulatedThread[],
    act: (thread: SimulatedThread) => Promise<void>,
  ): Promise<void> => {
    const thread = random.chance(chance) && random.pick(among);
    if (!thread) return;
    await act(thread);
    steps.push({ kind, detail: thread.fingerprint });
  };
  const threads = await host.threads();
  const resolved = threads.filter((thread) => thread.resolved);
  const unresolved = threads.filter((thread) => !thread.resolved);
  await toThread("reopen a thread", 0.2, resolved, (thread) => thread.setResolved(false));
  await toThread("resolve a thread", 0.15, unresolved, (thread) => thread.setResolved(true));
  await toThread("delete a thread", 0.03, threads, (thread) => thread.delete());

  const how = random.chance(0.08) && random.pick(Object.keys(DAMAGE) as (keyof typeof DAMAGE)[]);
  if (!how) return { steps, loss: "none" };
  const which = random.weighted({ newest: 3, all: 1 });
  const loss = await host.damage(how, which);
  const kind = which === "all" ? "damage every marker" : "damage the newest marker";
  return { steps: [...steps, { kind, detail: how }], loss };
}
