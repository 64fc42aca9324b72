import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Ledger } from "./ledger.js";

/** Each pass is a list of calls. Returns what each was allowed, and the total. */
async function spend(cap, passes, earmarkOf, wait?) {
  const ledger = new Ledger(cap);
  const accounts = passes.map((calls) => ledger.open(earmarkOf(calls)));
  const perform = async (calls, index) => {
    const allowed = [];
    for (const { worst, percent } of calls) {
      allowed.push(await accounts[index].reserve(worst, Math.ceil(worst / 3)));
      await wait?.();
      accounts[index].settle(Math.floor(((allowed.at(-1) ?? 0) * percent) / 100));
    }
    accounts[index].close();
    return allowed;
  };
  const allowed = [];
  for (const [index, calls] of passes.entries())
    allowed.push(wait ? perform(calls, index) : await perform(calls, index));
  return { allowed: await Promise.all(allowed), total: ledger.spentUsd };
}

const answerTo = (reservation) => Promise.race([reservation, tick("waits")]);

describe("passes side by side, in any order", () => {
  const call = fc.record({ worst: fc.integer({ min: 1, max: 40 }), percent: fc.nat(100) });
  const passes = fc.array(fc.array(call, { maxLength: 4 }), { maxLength: 8 });
  const forAll = (check) =>
    fc.assert(
      fc.asyncProperty(fc.nat(200), passes, fc.scheduler(), (cap, all, scheduler) => {
        const together = (earmarkOf) =>
          scheduler.waitFor(spend(cap, all, earmarkOf, () => scheduler.schedule(Promise.resolve())));
        return check(together, cap, all);
      }),
      { seed: 11, numRuns: 200 },
    );

  it("get the answers of running one after another while they keep within their earmarks", () =>
    forAll(async (together, cap, all) => {
      const everyCall = (calls) => calls.reduce((sum, { worst }) => sum + worst, 0);
      expect(await together(everyCall)).toEqual(await spend(cap, all, everyCall));
    }));

  it("all end, and never pass the cap, however little was earmarked", () =>
    forAll(async (together, cap) => {
      expect((await together(() => 0)).total).toBeLessThanOrEqual(cap);
    }));
});

describe("a call", () => {
  it.each([
    [4, 4],
    [5, "waits"],
    [10, "waits"],
    [11, undefined],
  ])("of %i, out of 10 with 6 earmarked for an earlier pass: %s", async (usd, answer) => {
    const ledger = new Ledger(10);
    ledger.open(6);
    expect(await answerTo(ledger.open(usd).reserve(usd))).toBe(answer);
  });

  it("does not wait for what is earmarked for a later pass", async () => {
    const ledger = new Ledger(10);
    const first = ledger.open(10);
    ledger.open(10);
    expect(await answerTo(first.reserve(10))).toBe(10);
  });

  it("counts what an earlier pass has spent once, not beside its earmark", async () => {
    const ledger = new Ledger(10);
    const first = ledger.open(6);
    await first.reserve(5);
    first.settle(2);
    expect(await answerTo(ledger.open(4).reserve(4))).toBe(4);
    expect(ledger.spentUsd).toBe(2);
  });

  it.each([
    [3, 7],
    [4, undefined],
  ])("of 7 that waited for a pass that then spent %i of 10: %s", async (spent, answer) => {
    const ledger = new Ledger(10);
    const first = ledger.open(6);
    const reservation = ledger.open(7).reserve(7);
    first.settle(spent);
    first.close();
    expect(await answerTo(reservation)).toBe(answer);
  });

  it("past its earmark waits for later calls under way, and goes before those that have not begun", async () => {
    const ledger = new Ledger(10);
    const [first, second, third] = [ledger.open(2), ledger.open(5), ledger.open(3)];
    await second.reserve(5);
    const retry = first.reserve(8);
    const last = third.reserve(3);
    expect([await answerTo(retry), await answerTo(last)]).toEqual(["waits", "waits"]);
    second.settle(1);
    expect([await answerTo(retry), await answerTo(last)]).toEqual([8, "waits"]);
  });

  it("that can do with less waits for the others, and then gets what is left", async () => {
    const ledger = new Ledger(10);
    const first = ledger.open(3);
    const reservation = ledger.open(20).reserve(20, 5);
    expect(await answerTo(reservation)).toBe("waits");
    first.settle(1);
    first.close();
    expect(await reservation).toBe(9);
  });

  it("that is free goes ahead when the cap is already passed", async () => {
    expect(await new Ledger(-1).open(0).reserve(0)).toBe(0);
  });
});
