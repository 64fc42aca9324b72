import { expect, it } from "vitest";
import { selectDelta } from "./delta.js";

/** A version's id is its content, and "base:mine" is the base with my edit, so a patch is whatever follows the colon. */
const change = (path, before, after, oldPath) => ({
  ...{ path, oldPath },
  before: before && { id: before, kind: "file" },
  after: after && { id: after, kind: "file" },
});
const patchOf = (each) => ({
  ...each,
  binary: false,
  hunks: [{ oldStart: 1, newStart: each.before?.id.length ?? 1, lines: [`+${each.after?.id.split(":")[1]}`] }],
});
async function delta({ reviewed, current, between, wasUnread }) {
  const patch = async (changes) => changes.map(patchOf);
  const patches = await selectDelta({ reviewed, current: current.map(patchOf), between, wasUnread, patch });
  return patches.map(({ path, before, after }) => `${path} ${before?.id} > ${after?.id}`);
}
const mine = change("a", "base", "base:mine");

it("reads old head to new head where the base left the file alone", async () => {
  const between = [change("a", "base:mine", "base:more")];
  expect(await delta({ reviewed: [mine], current: [change("a", "base", "base:more")], between })).toEqual([
    "a base:mine > base:more",
  ]);
});

it("reads nothing of a merge from the base that leaves the patch the same", async () => {
  const between = [change("a", "base:mine", "newer:mine"), change("theirs", undefined, "x")];
  expect(await delta({ reviewed: [mine], current: [change("a", "newer", "newer:mine")], between })).toEqual([]);
});

it("reads the whole patch after a conflict resolution", async () => {
  const between = [change("a", "base:mine", "newer:resolved")];
  expect(await delta({ reviewed: [mine], current: [change("a", "newer", "newer:resolved")], between })).toEqual([
    "a newer > newer:resolved",
  ]);
});

it("reads a merge that throws the base's change away, though the head's file is the same", async () => {
  expect(await delta({ reviewed: [], current: [change("a", "newer", "base")], between: [] })).toEqual([
    "a newer > base",
  ]);
});

it("reads a revert, which the pull request's own diff no longer shows", async () => {
  expect(await delta({ reviewed: [mine], current: [], between: [change("a", "base:mine", "base")] })).toEqual([
    "a base:mine > base",
  ]);
});

it("reads an unread file whole, on the same head and under a new name", async () => {
  const wasUnread = (path) => path === "a";
  expect(await delta({ reviewed: [mine], current: [mine], between: [], wasUnread })).toEqual(["a base > base:mine"]);
  const renamed = {
    current: [change("b", "base", "base:mine", "a")],
    between: [change("b", "base:mine", "base:mine", "a")],
  };
  expect(await delta({ reviewed: [mine], ...renamed, wasUnread })).toEqual(["b base > base:mine"]);
});

it("reads a deletion that is a rename only when seen from the reviewed head", async () => {
  const current = [change("a", "base", undefined), change("b", undefined, "base:more")];
  const between = [change("b", "base:mine", "base:more", "a")];
  expect(await delta({ reviewed: [mine], current, between })).toEqual([
    "a base > undefined",
    "b undefined > base:more",
  ]);
});
