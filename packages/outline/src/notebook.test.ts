import fc from "fast-check";
import { expect, it } from "vitest";
import { asQuoted, notebookScript, readNotebook } from "./notebook.js";

const sourceOf = (value, indent = 1) =>
  [...readNotebook("a.ipynb", JSON.stringify(value, null, indent)).source.values()].flat();

it("gives each cell its own type, wherever that is written", () => {
  const cells = [{ source: ["Title"], cell_type: "markdown" }, { source: "a\nb" }];
  expect(sourceOf({ cells })).toEqual(["# %% [markdown]", "Title", "# %%", "a", "b"]);
});

it("reads format 3", () => {
  expect(sourceOf({ worksheets: [{ cells: [{ cell_type: "code", input: ["a"] }] }] })).toEqual(["# %%", "a"]);
});

it("takes any source, and nothing of any output", () => {
  const line = fc.string({ unit: fc.constantFrom(...'a"\\{}[],:é') });
  const cell = fc.record({
    outputs: fc.object({ key: fc.constantFrom("source", "cells", "a") }),
    source: fc.array(line),
  });
  fc.assert(
    fc.property(fc.array(cell), fc.nat(2), (cells, indent) => {
      expect(sourceOf({ cells }, indent)).toEqual(cells.flatMap(({ source }) => ["# %%", ...source]));
    }),
    { seed: 1, numRuns: 50 },
  );
});

it.each([
  ["a.json", '{"cells":[]}'],
  ["a.ipynb", '{"cells":[]} run()'],
  ["a.ipynb", '{"scripts":[]}'],
  ["a.ipynb", "null"],
])("does not take %s with %s for a notebook", (path, text) => {
  expect(readNotebook(path, text)).toBeUndefined();
});

it("keeps the file's line numbers in a script", () => {
  const text = '{"cells": [{\n"outputs": ["x"],\n"source": [\n"a = 1\\n",\n"b = 2"]}]\n}\n';
  expect(notebookScript("a.ipynb", text)).toBe("\n\n# %%\na = 1\nb = 2\n\n");
});

it("unquotes a line of a notebook, and of no other file", () => {
  const line = '    "  say(\\"caf\\u00e9\\\\n\\")\\n",';
  expect([asQuoted("a.ipynb", line), asQuoted("a.json", line)]).toEqual(['  say("café\\n")', line]);
});
