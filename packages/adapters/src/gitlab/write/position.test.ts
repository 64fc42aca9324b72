import { expect, it } from "vitest";
import { positionOf } from "./position.js";

const VERSION = { id: "1", mode: "100644" } as never;
const hunks = [
  { oldStart: 10, newStart: 10, lines: [" a", "-b", "+c", "+d", "+e", " f"] },
  { oldStart: 30, newStart: 32, lines: [" g", "-h", " i"] },
];
const patch = { path: "new.ts", oldPath: "old.ts", before: VERSION, after: VERSION, binary: false, hunks };

it.each([
  ["above every hunk", 3, 3],
  ["that a hunk shows unchanged", 14, 12],
  ["that was added", 12, undefined],
  ["between two hunks", 20, 18],
  ["just after a removal", 33, 32],
  ["below every hunk", 50, 49],
])("numbers a line %s on both sides", (_where, new_line, old_line) => {
  expect(positionOf(patch, new_line)).toEqual({ old_path: "old.ts", new_path: "new.ts", old_line, new_line });
});

it("takes the first line of a deleted file, and none of a file whose text is unchanged", () => {
  const deleted = {
    path: "a.ts",
    before: VERSION,
    binary: false,
    hunks: [{ oldStart: 1, newStart: 1, lines: ["-a"] }],
  };
  expect(positionOf(deleted, 1)).toEqual({ old_path: "a.ts", new_path: "a.ts", old_line: 1 });
  expect(positionOf({ ...patch, hunks: [] }, 1)).toBeUndefined();
});
