import { expect, it } from "vitest";
import { capOf, highestRaise } from "./cap.js";

const raise = (usd, by = "maintainer") => ({ usd, by });

it.each([
  [false, undefined, 5],
  [false, raise(8), 8],
  [false, raise(2), 5],
  [true, raise(8), undefined],
])("caps a budget of 5, unlimited %s and raised to %j, at %s", (unlimited, raised, cap) => {
  expect(capOf({ unlimited, per_pr_usd: 5 }, raised)).toBe(cap);
});

it.each([
  [raise(8), undefined, raise(8)],
  [undefined, raise(8), raise(8)],
  [raise(9), raise(8), raise(9)],
  [raise(7), raise(8), raise(8)],
  [raise(8, "another"), raise(8), raise(8)],
])("of the raise %j and the earlier %j keeps %j", (asked, earlier, kept) => {
  expect(highestRaise(asked, earlier)).toEqual(kept);
});
