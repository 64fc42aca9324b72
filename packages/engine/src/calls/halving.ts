import type { Outcome, Pass } from "./pass.js";

const WITHOUT_CODE = "It is refused without any code too, so look at the title, the description and the guidelines.";

export type OutcomeOf<Item, P> = Outcome<Item> & { pass: P };

/** Whether it got no answer because of what its prompt holds. */
export function isRefused({ failure }: Outcome<unknown>): boolean {
  return failure?.kind === "failed" && failure.isRefused === true;
}

/** Keeps what it cost, when other passes have taken its task over. */
export function superseded<O extends Outcome<unknown>>(outcome: O): O {
  return {
    ...outcome,
    pass: { ...outcome.pass, parts: undefined },
    items: [],
    earlierItems: undefined,
    replies: [],
    failure: undefined,
    isSuperseded: true,
  };
}

/** Asks for a pass, and for the halves of whatever is refused, until only the parts at fault are left. */
export async function withHalving<Item, P extends Pass<Item>>(
  whole: P,
  attempt: (passes: P[]) => Promise<OutcomeOf<Item, P>[]>,
): Promise<OutcomeOf<Item, P>[]> {
  let isProbed = false;

  const narrow = async (outcome: OutcomeOf<Item, P>): Promise<OutcomeOf<Item, P>[]> => {
    const { pass, failure } = outcome;
    if (!isRefused(outcome) || failure?.kind !== "failed") return [outcome];
    const halves = (await pass.halves?.()) ?? [];
    if (halves.length === 0 || halves.some(({ prompt }) => prompt === pass.prompt)) return [outcome];

    const tried = await attempt(halves);
    const done = [superseded(outcome)];
    // The cause may be in what every half is told, and then no halving helps.
    if (tried.every(isRefused) && tried.length > 1 && !isProbed && pass.withoutCode) {
      isProbed = true;
      const probes = await attempt([pass.withoutCode()]);
      done.push(...probes.map(superseded));
      const hopeless = { ...outcome, failure: { ...failure, detail: `${failure.detail} ${WITHOUT_CODE}` } };
      if (probes.some(isRefused)) return [hopeless, ...[...tried, ...probes].map(superseded)];
    }
    for (const half of tried) done.push(...(await narrow(half)));
    return done;
  };

  const outcomes: OutcomeOf<Item, P>[] = [];
  for (const outcome of await attempt([whole])) outcomes.push(...(await narrow(outcome)));
  return outcomes;
}

/** The first half of `items`, and the second. */
export function inTwo<T>(items: readonly T[]): T[][] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)].filter((half) => half.length > 0);
}
