import { joinRuns, parseSettings, review } from "@demur/engine";
import { describe, expect, it } from "vitest";
import { memoryHost } from "./memory-host.js";
import { seedsFrom, simulate } from "./simulate.js";

const forgetful = (request, ports) => review(request, { ...ports, history: undefined });

async function owingNothing(request, ports) {
  const result = await review(request, ports);
  return { ...result, marker: { ...result.marker, owed: [] } };
}

function deafToFixes(request, ports) {
  const { deep } = ports.models;
  const ask = async (call) => {
    const reply = await deep.ask(call);
    return { ...reply, text: reply.text?.replaceAll('"fixed"', '"unsure"') };
  };
  const model = { ...deep, ask };
  return review(request, deep ? { ...ports, models: { kind: "ready", deep: model, triage: model } } : ports);
}

describe("the simulation", () => {
  it("finds no fault in the engine, and none of its checks is idle", async () => {
    const { failures, counts } = await simulate(seedsFrom(151, 150), memoryHost({ review, parseSettings, joinRuns }));

    expect(failures.map(({ story }) => story)).toEqual([]);
    const checked = [...counts.keys()].filter((event) => event.startsWith("checked for"));
    expect(checked).toHaveLength(22);
    for (const event of ["scope: since-last-review", "stored: overflowed", "step: another run posts meanwhile"]) {
      expect(counts.get(event), event).toBeGreaterThan(2);
    }
  });

  it.each([
    ["forgets earlier reviews", forgetful, "false green", "lines that were not edited"],
    ["forgets owed files", owingNothing, "false green", "a changed line"],
    ["believes no recheck", deafToFixes, "false red", "a fix of its lines"],
  ])("catches an engine that %s", async (_fault, broken, error, rule) => {
    const { failures } = await simulate(seedsFrom(1, 20), memoryHost({ review: broken, parseSettings, joinRuns }));

    expect(failures).toContainEqual(expect.objectContaining({ error, rule }));
  });
});
