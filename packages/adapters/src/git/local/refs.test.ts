import { expect, it } from "vitest";
import { readBranchRefs, splitRef } from "./refs.js";

it.each([
  ["refs/heads/fix/größe", { name: "fix/größe" }],
  ["refs/remotes/team/c++/fix/a", { remote: "team/c++", name: "fix/a" }],
  ["refs/remotes/team/cc/main", { remote: "team", name: "cc/main" }],
  ["refs/tags/v1", undefined],
])("splits %s", (ref, expected) => {
  expect(splitRef(ref, ["team/c++"])).toEqual(expected);
});

it("lists branches and defaults, and passes over a ref of no remote", async () => {
  const rows = [
    "a1 refs/heads/main ",
    "b2 refs/remotes/git-svn ",
    "c3 refs/remotes/origin/HEAD refs/remotes/origin/live",
    "c3 refs/remotes/origin/live ",
  ];
  expect(await readBranchRefs({ git: { text: async () => rows.join("\n") }, settings: new Map() })).toEqual({
    local: [{ ref: "refs/heads/main", name: "main", commit: "a1" }],
    remote: [{ ref: "refs/remotes/origin/live", remote: "origin", name: "live", commit: "c3" }],
    defaults: new Map([["origin", "live"]]),
  });
});
