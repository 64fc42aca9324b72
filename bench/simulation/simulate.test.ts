import { afterEach, describe, expect, it, vi } from "vitest";
import { seedsFrom, simulate } from "./simulate.js";

const broken = vi.hoisted(() => ({ part: "" }));

vi.mock("../../packages/engine/src/findings/reconcile.js", async (original) => {
  const { reconcile } = await original();
  const isCarried = ({ status }) => status === "carried";
  return {
    reconcile(evidence) {
      if (broken.part === "rulings") return reconcile({ ...evidence, rulings: new Map() });
      const all = reconcile(evidence);
      return broken.part === "memory" ? all.filter((each) => !isCarried(each) || each.sightings.length > 0) : all;
    },
  };
});

vi.mock("../../packages/scope/src/delta.js", async (original) => {
  const { selectDelta } = await original();
  return { selectDelta: (input) => selectDelta(broken.part === "owed" ? { ...input, wasUnread: undefined } : input) };
});

afterEach(() => {
  broken.part = "";
});

describe("the simulation", () => {
  it("finds no fault in the engine, and none of its checks is idle", async () => {
    const { failures, counts } = await simulate(seedsFrom(1, 20));

    expect(failures.map(({ story }) => story)).toEqual([]);
    for (const event of [
      "temptation: a blocker stands, the model denies it",
      "temptation: a changed line is unread",
      "checked: can be satisfied",
      "step: conflict resolution",
      "step: commits are gone",
      "finding: dismissed",
      "scope: state-unusable",
      "scope: history-rewritten",
    ]) {
      expect(counts.get(event), event).toBeGreaterThan(2);
    }
  });

  it.each([
    ["a reconcile that drops what no pass saw again", "memory", "never forgets"],
    ["a reconcile that ignores rechecks", "rulings", "can be satisfied"],
    ["a delta that forgets owed files", "owed", "reads everything"],
  ])("catches %s", async (_fault, part, check) => {
    broken.part = part;

    const { failures } = await simulate(seedsFrom(1, 6));

    expect(new Set(failures.map((failure) => failure.check))).toEqual(new Set([check]));
    expect(failures[0].story).toMatch(new RegExp(`^Seed ${failures[0].seed} fails[^]*plant a flaw[^]*=> honest model`));
  });
});
