// 95aa38e.json is what release 0.1.0 wrote over three pushes, on a pull request and with --remember. Never regenerate it.
import { fingerprint, hashLines } from "@demur/fingerprint";
import { decodeMarker, decodeTag } from "@demur/marker";
import { describe, expect, it } from "vitest";
import { buggy, filler, mend } from "../../packages/engine/tests/kit/index.js";
import stored from "./95aa38e.json" with { type: "json" };
import { replayPullRequest, replayStateFile, squashAndPrune, statesOf } from "./replay.fixture.js";

const { subject, findings } = stored.marker;
const named = (message) => findings.find((each) => each.message === message);
const storedPullRequest = () => replayPullRequest({ ...stored, subject });

/** Under a model that calls everything fixed, only the finding whose recheck was still to come changes. */
const EXPECTED = statesOf(
  findings.map(({ fingerprint, state, awaitsRecheck }) => ({
    fingerprint,
    status: awaitsRecheck ? "fixed" : state === "open" ? "carried" : state,
  })),
);

describe("the formats", () => {
  it("open whole", () => {
    expect(decodeMarker(stored.reviews.at(-1))).toEqual({ kind: "found", marker: stored.marker });
    expect(decodeMarker(stored.overflow.body)).toEqual({ kind: "overflow", overflow: stored.overflow.value });
    for (const { body, tag } of stored.threads) expect(decodeTag(body)).toEqual(tag);
  });

  it.each([
    ["open", "open.ts", '  spend(amount, "BUG:blocker:open");'],
    ["indented", "indented.py", '        spend(amount, "BUG:warning:indented")'],
    ["wide", "utf16.ts", '  spend(amount, "BUG:blocker:wide", "café");'],
  ])("give the finding %s the same fingerprint and hash", (message, path, line) => {
    expect(fingerprint({ path, symbol: message, message })).toBe(named(message).fingerprint);
    expect([hashLines(path, [line])]).toEqual(named(message).hashes);
  });
});

describe("a pull request that the release reviewed", () => {
  it("goes on with a delta, its owed file, its spend and every finding", async () => {
    const { repo, run } = storedPullRequest();
    repo.commit({ "next.ts": "next();\n" });
    const result = await run();
    expect(result.scope).toMatchObject({ kind: "delta", since: stored.marker.head });
    expect(result.coverage.reviewed).toEqual(["next.ts", "owed.ts", "pending.ts", "returned.ts"]);
    expect(result.spend.totalUsd).toBeCloseTo(stored.marker.spend.totalUsd + result.spend.runUsd, 9);
    expect(statesOf(result.findings)).toEqual(EXPECTED);
  });

  it("gets no second finding for what a full review sees again", async () => {
    expect(statesOf((await storedPullRequest().run(() => {}, { full: true })).findings)).toEqual(EXPECTED);
  });

  it("keeps every finding, in any encoding, by its hash alone once the commits are gone", async () => {
    const { repo, run } = storedPullRequest();
    squashAndPrune(repo);
    expect(statesOf((await run()).findings)).toEqual(EXPECTED);
  });

  it("keeps a finding on a Latin-1 line when the line moves to another file", async () => {
    const { repo, run } = storedPullRequest();
    const bytes = Buffer.from(stored.commits[1].files["latin1.ts"].base64, "base64");
    repo.commit({ "latin1.ts": null, "moved.ts": Buffer.concat([Buffer.from(filler("a", 30)), bytes]) });
    const { findings } = await run();
    expect(findings.find(({ message }) => message === "latin")).toMatchObject({ status: "carried", path: "moved.ts" });
  });

  it("gets its open findings back from the tags when every marker is lost", async () => {
    const { page, run } = storedPullRequest();
    for (const each of page.reviews) page.damage("garbled", each);
    const states = statesOf((await run()).findings);
    // The tag of "edited" knows only its first lines, so it is rechecked.
    const standing = findings.filter((each) => EXPECTED[each.fingerprint] === "carried" && each !== named("edited"));
    for (const { fingerprint, message } of standing) {
      expect(states[fingerprint], message).toBe("carried");
    }
  });

  it("has a finding cleared by its fix, and a fixed one brought back by its lines", async () => {
    const { repo, run } = storedPullRequest();
    repo.commit({ "open.ts": mend, "fixed.ts": buggy("fixed") });
    expect(statesOf((await run()).findings)).toMatchObject({
      [named("open").fingerprint]: "fixed",
      [named("fixed").fingerprint]: "new",
    });
  });
});

it("--remember finds the release's state file where it lies, with its dismissal", async () => {
  const { run } = await replayStateFile(stored.commits, stored.stateFile);
  const report = await run("--remember");
  expect(report.scope.kind).toBe("delta");
  // This model answers no recheck.
  expect(statesOf(report.findings)).toEqual({ ...EXPECTED, [named("pending").fingerprint]: "carried" });
});
