import fc from "fast-check";
import { expect, it } from "vitest";
import { filler, PullRequest, REJECTED } from "./kit/index.js";

const BIG = filler("first", 5) + filler("middle", 600) + filler("last", 5);
const failingAt = (word) => (call) => call.text.includes(word) && REJECTED;
const shown = ({ prompts }) => ["first0", "middle300", "last4", "edited"].filter((word) => prompts.includes(word));

/** With a window so small that a few hundred lines take several passes. */
function pullRequest(base = {}, settings = "") {
  return Object.assign(new PullRequest(base, `limits.max_tokens = 500\n${settings}`), { contextWindow: 4500 });
}

async function readInPart(base = {}, change = { "big.ts": BIG }) {
  const pull = pullRequest(base);
  pull.script = failingAt("last4");
  expect((await pull.push(change)).verdict).toBe("incomplete");
  pull.script = undefined;
  return pull;
}

it("pays for the unread part alone, and then for nothing", async () => {
  const pull = await readInPart();
  const run = await pull.review();
  expect([run.verdict, shown(run), run.marker.unread]).toEqual(["approve", ["last4"], undefined]);
  expect((await pull.review()).calls).toEqual([]);
});

it("goes on through a deleted file", async () => {
  const pull = await readInPart({ "big.ts": BIG }, { "big.ts": null });
  expect(shown(await pull.review())).toEqual(["last4"]);
});

it("follows the unread part when lines shift, and reads the edit too", async () => {
  const pull = await readInPart();
  const run = await pull.push({ "big.ts": (old) => old.replace("const middle100 ", `${filler("edited", 300)}$&`) });
  expect([run.verdict, shown(run)]).toEqual(["approve", ["last4", "edited"]]);
});

it("keeps its place through a run that fails again and one with no model", async () => {
  const pull = await readInPart();
  pull.script = failingAt("last4");
  await pull.review();
  pull.ports = { models: { kind: "unavailable", reason: "No key." } };
  expect((await pull.push({ "big.ts": (old) => old.replace("middle100 ", "edited ") })).verdict).toBe("incomplete");
  Object.assign(pull, { ports: {}, script: undefined });
  expect(shown(await pull.review())).toEqual(["last4", "edited"]);
});

it.each([
  ["a full review is asked for", (pull) => pull.review({ full: true })],
  ["the file is renamed", (pull) => pull.push({ "big.ts": null, "large.ts": BIG })],
  [
    "the base's version changed",
    (pull) => pull.commitOnBase({ "big.ts": "theirs\n" }).mergeBaseIn({ "big.ts": BIG }).review(),
  ],
])("reads all of it when %s", async (_when, next) => {
  expect(shown(await next(await readInPart()))).toEqual(["first0", "middle300", "last4"]);
});

it("stays owed while the pass across the change fails", async () => {
  const pull = pullRequest({}, 'profile = "deep"');
  pull.script = ({ pass }) => pass === "cross_examine" && REJECTED;
  await pull.push({ "big.ts": BIG });
  expect((await pull.review()).verdict).toBe("incomplete");
});

it("approves only once every added and removed line was read by a pass that finished", async () => {
  const edit = fc.record({ at: fc.nat(500), removed: fc.nat(200), added: fc.nat(300) });
  const step = fc.record({
    edits: fc.array(edit, { maxLength: 2 }),
    failing: fc.array(fc.boolean(), { minLength: 4 }),
  });
  const history = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 4 }), async (steps) => {
    const linesOf = (text) => text.split("\n").slice(0, -1);
    const base = linesOf(filler("base", 400));
    const lines = [...base];
    const pull = pullRequest({ "big.ts": filler("base", 400) });
    const read = new Set();
    let count = 0;
    for (const { edits, failing } of [...steps, { edits: [], failing: [] }]) {
      for (const { at, removed, added } of edits)
        lines.splice(at, removed, ...linesOf(filler(`new${count++}_`, added)));
      const fails = [...failing];
      pull.script = ({ rows }) => (fails.pop() ? REJECTED : rows.map(({ sign, text }) => read.add(sign + text)));
      const run = await pull.push({ "big.ts": lines.map((line) => `${line}\n`).join("") });
      if (failing.length === 0) expect(run.verdict).toBe("approve");
      if (run.verdict !== "approve") continue;
      const added = lines.filter((line) => line.includes("new")).map((line) => `+${line}`);
      const removed = base.filter((line) => !lines.includes(line)).map((line) => `-${line}`);
      expect([...added, ...removed].filter((row) => !read.has(row))).toEqual([]);
    }
  });
  await fc.assert(history, { seed: 1, numRuns: 12 });
}, 30_000);
