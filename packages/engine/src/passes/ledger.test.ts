import fc from "fast-check";
import { expect, it } from "vitest";
import { Ledger } from "./ledger.js";

/** Each pass is a list of calls. Returns which were allowed, and the total. */
async function spend(cap, passes, wait) {
  const ledger = new Ledger(cap);
  const accounts = passes.map((calls) => ledger.open(calls.reduce((sum, { worst }) => sum + worst, 0)));
  const perform = async (calls, index) => {
    const allowed = [];
    for (const { worst, percent } of calls) {
      allowed.push(await accounts[index].reserve(worst));
      await wait?.();
      if (allowed.at(-1)) accounts[index].settle(Math.floor((worst * percent) / 100));
    }
    accounts[index].close();
    return allowed;
  };
  const allowed = [];
  for (const [index, calls] of passes.entries())
    allowed.push(wait ? perform(calls, index) : await perform(calls, index));
  return { allowed: await Promise.all(allowed), total: ledger.spentUsd };
}

it("gives the same answers side by side, in any order, as one after another, and never passes the cap", async () => {
  const call = fc.record({ worst: fc.integer({ min: 1, max: 40 }), percent: fc.nat(100) });
  const passes = fc.array(fc.array(call, { maxLength: 4 }), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(fc.nat(200), passes, fc.scheduler(), async (cap, all, scheduler) => {
      const together = await scheduler.waitFor(spend(cap, all, () => scheduler.schedule(Promise.resolve())));
      expect(together).toEqual(await spend(cap, all));
      expect(together.total).toBeLessThanOrEqual(cap);
    }),
    { seed: 11, numRuns: 200 },
  );
});

it("does not make a call wait while there is money for every pass before it", async () => {
  const ledger = new Ledger(10);
  ledger.open(6);
  expect(await ledger.open(4).reserve(4)).toBe(true);
});

it("lets a free call through when the cap is already passed", async () => {
  expect(await new Ledger(-1).open(0).reserve(0)).toBe(true);
});
