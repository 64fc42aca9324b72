import { expect, it } from "vitest";
import { writePacer } from "./pace.js";

it("lets five writes through at once, and waits before the sixth", async () => {
  // A wait ends in this signal's error, which shows without a clock that there was one.
  const paced = writePacer(AbortSignal.abort());
  for (let count = 1; count <= 5; count++) expect(await paced(async () => count)).toBe(count);
  await expect(paced(async () => 6)).rejects.toThrow(/abort/);
});
