import { attempt } from "./attempt.js";
import type { PassCaller } from "./call.js";
import { isRefused, type Outcome, superseded } from "./outcome.js";

const WITHOUT_CODE = "It is refused without any code too, so look at the title, the description and the guidelines.";

/** Asks for a pass, and for the halves of whatever is refused, until only the parts at fault are left. */
export async function withHalving(caller: PassCaller): Promise<Outcome[]> {
  let isProbed = false;

  const narrow = async (outcome: Outcome): Promise<Outcome[]> => {
    const { pass, failure } = outcome;
    if (!isRefused(outcome) || failure?.kind !== "failed") return [outcome];
    const halves = (await pass.halves?.()) ?? [];
    if (halves.length === 0 || halves.some(({ prompt }) => prompt === pass.prompt)) return [outcome];

    const tried = await attempt(caller, halves);
    const done = [superseded(outcome)];
    // The cause may be in what every half is told, and then no halving helps.
    if (tried.every(isRefused) && tried.length > 1 && !isProbed && pass.withoutCode) {
      isProbed = true;
      const probes = await attempt(caller, [pass.withoutCode()]);
      done.push(...probes.map(superseded));
      const hopeless = { ...outcome, failure: { ...failure, detail: `${failure.detail} ${WITHOUT_CODE}` } };
      if (probes.some(isRefused)) return [hopeless, ...[...tried, ...probes].map(superseded)];
    }
    for (const half of tried) done.push(...(await narrow(half)));
    return done;
  };

  const outcomes: Outcome[] = [];
  for (const outcome of await attempt(caller, [caller.planned])) outcomes.push(...(await narrow(outcome)));
  return outcomes;
}
