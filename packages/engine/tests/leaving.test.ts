import { decodeMarker, encodeMarker } from "@demur/marker";
import { expect, it } from "vitest";
import { bug, buggy, filler, PullRequest, reporting } from "./kit/index.js";

/** A branch on top of a parent whose flaw it was first reviewed with. The parent then merges. */
async function stacked() {
  const pull = new PullRequest();
  const oldBase = pull.base;
  const parent = pull.commit({ "a.ts": buggy("alpha") }).head;
  await pull.push({ "b.ts": buggy("beta", "note") });
  pull.script = reporting();
  pull.base = parent;
  return { pull, oldBase };
}

it("a finding is withdrawn when the base gains its lines, and stays so", async () => {
  const { pull } = await stacked();
  const summary = expect.arrayContaining(["alpha withdrawn a.ts:3-3", "beta carried b.ts:3-3"]);
  expect(await pull.review()).toMatchObject({ verdict: "approve", summary });
  const later = await pull.push({ "a.ts": (text) => text + filler("more", 2) });
  expect([later.verdict, later.passes]).toEqual(["approve", ["review"]]);
});

it("is open again, in its old thread, when its lines become the change's again", async () => {
  const { pull, oldBase } = await stacked();
  await pull.review();
  pull.base = oldBase;
  expect((await pull.review()).summary).toContain("alpha carried a.ts:3-3");
  expect(pull.page.threads.filter(({ message }) => message === "alpha")).toHaveLength(1);
});

it("is withdrawn when its parent is squashed into the base, and the branch is rebased", async () => {
  const { pull, oldBase } = await stacked();
  pull.base = oldBase;
  pull.commitOnBase({ "a.ts": buggy("alpha") }).forcePush();
  expect((await pull.review()).summary).toContain("alpha withdrawn a.ts:3-3");
});

it("a finding on lines that were never the change's own stays when the base moves", async () => {
  const pull = new PullRequest({ "a.ts": buggy("alpha").replace("  spend", "  check(amount);\n  spend") });
  expect((await pull.push({ "a.ts": buggy("alpha") })).verdict).toBe("request_changes");
  pull.script = reporting();
  expect((await pull.commitOnBase({ "c.ts": "c();\n" }).mergeBaseIn().review()).verdict).toBe("request_changes");
});

it("a finding stays when the base gains the same flaw in another place", async () => {
  const pull = new PullRequest();
  await pull.push({ "a.ts": buggy("alpha") });
  pull.script = reporting();
  expect(
    (
      await pull
        .commitOnBase({ "c.ts": buggy("alpha") })
        .mergeBaseIn()
        .review()
    ).verdict,
  ).toBe("request_changes");
});

it("a dismissal covers no more after its finding has left the change and come back", async () => {
  const { pull, oldBase } = await stacked();
  const parent = pull.base;
  await Object.assign(pull, { base: oldBase }).resolve("alpha").review();
  await Object.assign(pull, { base: parent }).review();
  Object.assign(pull, { base: oldBase, script: undefined });
  const { verdict } = await pull.push({ "a.ts": (text) => text.replace("spend(amount", "spend(amount * 2") });
  expect(verdict).toBe("request_changes");
});

it("a finding stays when a diff pairs its line with one in another of the base's functions", async () => {
  const allowing = (name) => `function ${name}() {\n  return true;\n}\n`;
  const pull = new PullRequest();
  pull.script = reporting({ start_line: 2, quote: "return true;" });
  await pull.push({ "a.ts": allowing("isAdmin") });
  pull.script = reporting();
  pull.commitOnBase({ "a.ts": allowing("isOpen") }).mergeBaseIn({ "a.ts": allowing("isAdmin") });
  expect((await pull.review()).summary).toEqual(["gap carried a.ts:2-2"]);
});

it("is withdrawn when its lines move to another function in the very push that the base takes in", async () => {
  const pull = new PullRequest();
  const other = (line) => `function beta(amount) {\n  audit(amount);\n${line}}\n`;
  await pull.push({ "a.ts": buggy("alpha") + other("") });
  pull.base = pull.commit({ "a.ts": buggy("alpha").replace(bug("alpha"), "") + other(bug("alpha")) }).head;
  expect((await pull.push({ "b.ts": "b();\n" })).summary).toEqual(["alpha withdrawn a.ts:6-6"]);
});

it("is rechecked when the first base is chosen again just as its lines are moved and edited", async () => {
  const { pull, oldBase } = await stacked();
  await pull.review();
  Object.assign(pull, { base: oldBase, script: undefined });
  const moved = buggy("alpha").replace("spend(amount", "spend(amount * 2");
  expect((await pull.push({ "a.ts": null, "c.ts": filler("top", 9) + moved })).summary).toContain(
    "alpha carried c.ts:12-12",
  );
});

it("is withdrawn when the parent edits its line before merging, and the defect is still there", async () => {
  const pull = new PullRequest();
  await pull.push({ "a.ts": buggy("alpha"), "b.ts": "b();\n" });
  const edited = { "a.ts": buggy("alpha").replaceAll("amount", "total") };
  pull.script = reporting();
  expect((await pull.commitOnBase(edited).forcePush(edited).review()).summary).toEqual(["alpha withdrawn a.ts:3-3"]);
});

it("is withdrawn though its marker does not say whose its lines were", async () => {
  const { pull } = await stacked();
  const [review] = pull.page.reviews;
  const { marker } = decodeMarker(review.body);
  const findings = marker.findings.map(({ ownAt, raisedOn, fileHash, exact, ...older }) => older);
  review.body = encodeMarker({ ...marker, findings });
  expect((await pull.review()).verdict).toBe("approve");
});

it("is open again when the change writes its line anew, though a diff pairs that with one of the base's", async () => {
  const allowing = (name) => `function ${name}() {\n  return true;\n}\n`;
  const pull = new PullRequest();
  pull.script = reporting({ start_line: 2, quote: "return true;" });
  await pull.push({ "a.ts": allowing("isAdmin") });
  Object.assign(pull, { base: pull.head, script: reporting() });
  expect((await pull.push({ "b.ts": "b();\n" })).verdict).toBe("approve");
  pull.commitOnBase({ "a.ts": allowing("isOpen") }).mergeBaseIn({ "a.ts": allowing("isAdmin") });
  expect((await pull.review()).summary).toEqual(["gap carried a.ts:2-2"]);
});

it("blockers that an overflow lost have no lines, and stay when the base takes in their file", async () => {
  const pull = new PullRequest();
  Object.assign(pull.page, { markerBytes: 300, threadsPerReview: 0 });
  await pull.push({ "a.ts": buggy("alpha") + buggy("beta") });
  Object.assign(pull.page, { markerBytes: 60_000 });
  pull.script = reporting();
  expect((await pull.review()).findings).toMatchObject([{ source: "overflow" }]);
  pull.base = pull.head;
  expect((await pull.push({ "b.ts": "b();\n" })).verdict).toBe("request_changes");
});
