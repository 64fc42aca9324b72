import { describe, expect, it } from "vitest";
import { joinRuns, parseSettings, toReport } from "../src/index.js";
import { githubToken } from "../src/secrets/samples.fixture.js";
import { buggy, filler, inTurn, PullRequest, REJECTED } from "./kit/index.js";
import type { Script, ScriptedCall } from "./kit/scripted-model.js";

const isAsked = ({ text }: ScriptedCall) => text.includes('give "summary"');
/** Says this whether or not it was asked. By default it names the first file that it was shown. */
const saying =
  (summary?: unknown): Script =>
  ({ rows }, answer) => {
    answer.summary = summary ?? `Edits ${rows[0]?.path}.`;
  };
const failingOn =
  (path: string): Script =>
  ({ rows }) =>
    rows.some((row) => row.path === path) && REJECTED;
/** Each of these files fills a cluster. */
const large = (...names: string[]) => Object.fromEntries(names.map((name) => [`${name}/x.ts`, filler(name, 1400)]));

function described(settings = "", script = saying()) {
  const pull = new PullRequest({}, settings);
  pull.script = script;
  return pull;
}

describe("what the change does", () => {
  it("is said by a full review, and kept with its commit through pushes, re-runs and replies", async () => {
    const pull = described();
    const { scope } = await pull.push({ "a.ts": filler("a", 3) });
    const summary = { text: "Edits a.ts.", head: scope.head, partial: false };
    const later = [
      await pull.push({ "b.ts": filler("b", 3) }),
      await pull.review(),
      await pull.review({ refresh: {} }),
    ];
    for (const run of later) expect(toReport(run).summary).toEqual(summary);
    expect(later.flatMap(({ calls }) => calls).map(isAsked)).toEqual([false]);
    expect(later[1].stateChanged).toBe(false);
  });

  it("is replaced by the next full review, even one that has nothing to say", async () => {
    const pull = described();
    await pull.push({ "a.ts": filler("a", 3) });
    pull.script = saying("Does more.");
    const { marker } = await pull.push({ "b.ts": filler("b", 3) }, { full: true });
    expect(marker.summary).toEqual({ head: pull.head, parts: ["Does more."] });
    pull.script = undefined;
    expect((await pull.review({ full: true })).marker.summary).toBeUndefined();
  });

  it("outlasts a full review in which every pass fails, until a run reads what that left owed", async () => {
    const pull = described();
    const { marker } = await pull.push({ "a.ts": filler("a", 3) });
    pull.script = () => REJECTED;
    const failed = await pull.push({ "b.ts": filler("b", 3) }, { full: true });
    expect(failed.marker.summary).toEqual({ head: marker.head, parts: ["Edits a.ts."] });
    pull.script = saying("Does more.");
    expect((await pull.review()).marker.summary).toEqual({ head: pull.head, parts: ["Does more."] });
  });

  it("is asked of one lens of a cluster", async () => {
    const { calls, marker } = await described('profile = "deep"').push({ "a.ts": filler("a", 3) });
    expect(calls.map(isAsked)).toEqual([true, false, false, false]);
    expect(calls.map(({ schema }) => JSON.stringify(schema).includes('"summary"'))).toEqual(calls.map(isAsked));
    expect(marker.summary).toEqual({ head: marker.head, parts: ["Edits a.ts."] });
  });

  it("is asked of five clusters at most, and then says that it is partial", async () => {
    const { calls, marker } = await described().push(large(..."abcdefg"));
    expect([calls.length, calls.filter(isAsked).length]).toEqual([7, 5]);
    expect(marker.summary).toMatchObject({ parts: { length: 5 }, partial: true });
  });

  it("is partial when it describes only the start of a large file", async () => {
    const { marker } = await described("", saying("Adds constants.")).push({ "a.ts": filler("a", 12_000) });
    expect(marker.summary).toMatchObject({ parts: ["Adds constants."], partial: true });
  });

  it("is written by the run that reads a change which no model had read", async () => {
    const pull = described();
    pull.ports = { models: { kind: "unavailable", reason: "It is a draft." } };
    await pull.push({ "a.ts": filler("a", 3) });
    expect(toReport(await pull.push({ "b.ts": filler("b", 3) })).summary).toBeUndefined();
    pull.ports = {};
    expect((await pull.review()).marker.summary).toEqual({ head: pull.head, parts: ["Edits a.ts."] });
  });

  it("is completed by the run that reads what a failure left owed", async () => {
    const pull = described("", inTurn(saying(), failingOn("b/x.ts")));
    const { marker } = await pull.push(large("a", "b"));
    expect(marker.summary).toEqual({ head: marker.head, parts: ["Edits a/x.ts."], partial: true });
    pull.script = saying();
    const next = await pull.push(large("c"));
    expect(next.marker.summary).toEqual({ head: marker.head, parts: ["Edits a/x.ts.", "Edits b/x.ts."] });
  });

  it("is written anew once the commits that it described are the base's", async () => {
    const pull = described();
    await pull.push({ "a.ts": filler("a", 3) });
    pull.base = pull.head;
    expect((await pull.review()).marker.summary).toBeUndefined();
    const { scope, marker } = await pull.push({ "b.ts": filler("b", 3) });
    expect([scope.kind, marker.summary]).toEqual(["delta", { head: pull.head, parts: ["Edits b.ts."] }]);
  });

  it("outlasts a push whose review keeps failing", async () => {
    const pull = described();
    const { marker } = await pull.push({ "a.ts": filler("a", 3) });
    pull.script = () => REJECTED;
    await pull.push({ "a.ts": filler("a", 4) });
    expect((await pull.review()).marker.summary).toEqual({ head: marker.head, parts: ["Edits a.ts."] });
  });

  it("is not written from a small push after the whole change was waived", async () => {
    const pull = described("", failingOn("a.ts"));
    await pull.push({ "a.ts": filler("a", 3) });
    await pull.review({ waivedBy: "grace" });
    pull.script = saying();
    expect((await pull.push({ "b.ts": filler("b", 3) })).marker.summary).toBeUndefined();
  });

  it.each([[7], [["a", "b"]], [{ text: "a" }], [" \n"]])(
    "is left out, and fails nothing, when it is %j",
    async (said) => {
      const run = await described("", saying(said)).push({ "a.ts": buggy("alpha") });
      expect([run.verdict, run.passes, run.marker.summary]).toEqual([
        "request_changes",
        ["review", "verify"],
        undefined,
      ]);
    },
  );

  it("is masked before it is cut short", async () => {
    const said = `${"word ".repeat(76)}${githubToken()} ${"more\n".repeat(100_000)}`;
    const { verdict, marker } = await described("", saying(said)).push({ "a.ts": filler("a", 3) });
    expect(verdict).toBe("approve");
    expect(marker.summary?.parts).toEqual([`${"word ".repeat(76)}[masked] more more …`]);
  });

  it("is taken from a run on the same commit that read what this one could not", async () => {
    const pull = described("", failingOn("a.ts")).commit({ "a.ts": filler("a", 3) });
    const before = pull.page.history();
    const failed = await pull.reviewUnpublished();
    pull.script = saying();
    const { marker } = await pull.review();
    const { settings } = parseSettings("");
    const joined = await joinRuns(failed, { before, now: pull.page.history() }, { settings });
    expect(joined.marker.summary).toEqual({ head: marker.head, parts: ["Edits a.ts."] });
  });
});
