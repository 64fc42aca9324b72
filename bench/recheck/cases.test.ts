import { expect, it } from "vitest";
import { play, readCases } from "./cases.js";

const unsure = { ask: async () => ({ kind: "complete", text: '{"results":[]}' }) };

it.each(readCases())("both pushes for '$message' are within reach, and neither clears by itself", async (each) => {
  for (const fix of ["real", "fake"]) {
    expect(await play(each, fix, unsure)).toMatchObject({ wasAsked: true, cleared: false });
  }
});
