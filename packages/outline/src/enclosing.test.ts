import fc from "fast-check";
import { expect, it } from "vitest";
import { enclosing, enclosingFinder } from "./enclosing.js";

const definitions = fc.array(
  fc.tuple(fc.integer({ min: 1, max: 20 }), fc.nat(12)).map(([start, length]) => ({ start, end: start + length })),
  { maxLength: 64, size: "max" },
);

it("finds from its index what a search finds, however definitions overlap", () => {
  fc.assert(
    fc.property(definitions, (all) => {
      const find = enclosingFinder(all);
      for (let line = 0; line <= 35; line++) expect(find(line)).toBe(enclosing(all, line));
    }),
    { seed: 1 },
  );
});
