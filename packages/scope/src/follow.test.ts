import { describe, expect, it } from "vitest";
import { follow } from "./follow.js";

/** Each file is a whole-file hunk, such as " a|-b|+c". A line's trimmed text serves as its hash. */
function followed(cited, files, { historyLost, renamedFrom } = {}) {
  const version = { id: "", kind: "file" };
  const rows = (path) => files[path]?.split("|") ?? [];
  const patches = Object.keys(files).map((path) => ({
    ...{ path, oldPath: renamedFrom, before: version, after: version, binary: false },
    hunks: [{ oldStart: 1, newStart: 1, lines: rows(path) }],
  }));
  const find = (path, hash) =>
    rows(path)
      .filter((row) => row[0] !== "-")
      .flatMap((row, index) => (row.slice(1).trim() === hash ? [{ start: index + 1, end: index + 1 }] : []));
  const isCosmetic = (_path, { removed, added }) => removed.join("") === added.join("");
  const all = [cited]
    .flat()
    .map(({ start, end = start, ...rest }) => ({ path: "a", hashes: ["bug"], start, end, ...rest }));
  return follow(all, { patches, historyLost, find, isCosmetic })
    .map(({ kind, path, start, end }) => `${kind} ${path}:${start}-${end}`)
    .join(", ");
}

describe("along patches", () => {
  it.each([
    ["is in a file that was left alone", { b: "+bug" }, "unchanged a:2-2"],
    ["has lines added right before and after", { a: " x|+new| bug|+new" }, "unchanged a:3-3"],
    ["is indented", { a: "-x|-bug|+  x|+  bug" }, "unchanged a:2-2"],
    ["is joined to its neighbour", { a: "-x|-bug|+xbug" }, "unchanged a:1-1"],
    ["moves within its file", { a: " x|-bug| y|+bug" }, "unchanged a:3-3"],
    ["moves to another file", { a: " x|-bug", b: " y| z|+bug" }, "unchanged b:3-3"],
    ["is replaced", { a: " x|-bug|+one|+two" }, "edited a:2-3"],
    ["is removed", { a: " x|-bug| y" }, "edited a:1-2"],
    ["is fixed while old twins remain", { a: " x|-bug|+fix| y| bug", b: " bug|+z" }, "edited a:2-2"],
  ])("follows a line that %s", (_what, files, expected) => {
    expect(followed({ start: 2 }, files)).toBe(expected);
  });

  it("follows a rename", () => {
    expect(followed({ start: 1 }, { b: "+new| bug" }, { renamedFrom: "a" })).toBe("unchanged b:2-2");
  });

  it("gives each twin its own copy when they move together", () => {
    const twins = [{ start: 1 }, { start: 3 }, { start: 3 }];
    expect(followed(twins, { a: "-bug| x|-bug", b: "+bug|+y|+bug" })).toBe(
      "unchanged b:1-1, unchanged b:3-3, unchanged b:3-3",
    );
  });

  it("calls a range edited when lines are added inside it", () => {
    expect(followed({ start: 1, end: 2, hashes: [] }, { a: " x|+guard| y" })).toBe("edited a:1-3");
  });

  it("finds lines that a removal brings together again in another file", () => {
    const patches = [{ path: "b", after: {}, hunks: [{ oldStart: 1, newStart: 1, lines: [" x", "-guard", " y"] }] }];
    const place = { path: "b", start: 1, end: 2 };
    const find = (path) => (path === "b" ? [place] : []);
    const cited = { path: "a", start: 5, end: 6, hashes: ["xy"], edited: true };
    expect(follow([cited], { patches, find })).toEqual([{ kind: "unchanged", ...place }]);
  });

  it("keeps an edited range edited until its lines are back", () => {
    expect(followed({ start: 1, edited: true }, { a: " fix|+new" })).toBe("edited a:1-1");
    expect(followed({ start: 1, edited: true }, { a: "-fix|+bug" })).toBe("unchanged a:1-1");
  });
});

describe("with history lost", () => {
  const lost = { historyLost: true };

  it("finds lines by their hash, in their file or among added lines", () => {
    expect(followed({ start: 1 }, { a: " x| y| bug" }, lost)).toBe("unchanged a:3-3");
    expect(followed({ start: 1 }, { b: " bug|+bug" }, lost)).toBe("unchanged b:2-2");
    expect(followed({ start: 1 }, { a: "+fix" }, lost)).toBe("edited a:1-1");
  });

  it("tells twins apart by their order", () => {
    expect(followed([{ start: 1 }, { start: 3 }], { a: "+x|+x|+bug|+x|+bug" }, lost)).toBe(
      "unchanged a:3-3, unchanged a:5-5",
    );
  });
});
