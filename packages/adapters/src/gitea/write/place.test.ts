import { expect, it } from "vitest";
import { spotOf } from "../seals.js";
import { placeThreads } from "./place.js";

const patches = [{ path: "pay.ts", hunks: [{ oldStart: 1, newStart: 1, lines: Array(9).fill("+x") }] }];
const thread = (start, end) => ({
  finding: { path: "pay.ts", start, end },
  body: (exact) => (exact ? "plain" : "quoting"),
});

it("gives each thread a line of its own, and has it quote its code unless the page shows just that", () => {
  const threads = [thread(1, 2), thread(2, 2), thread(1, 8), thread(40, 40)];
  const placed = placeThreads({ threads, patches }, new Set([spotOf("pay.ts", 3)]));
  expect(placed.map(({ new_position, body }) => `${new_position} ${body}`)).toEqual([
    "2 plain",
    "4 quoting",
    "8 quoting",
    "40 quoting",
  ]);
});
