import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";
import { requireState, writeState } from "./file.js";
import { withLock } from "./lock.js";

async function stateWorld() {
  const world = await createWorld();
  const path = join(world.outside, "state");
  world.repo.commit(FLAWED);
  const review = async () => JSON.parse((await world.demur(["review", "--state", path, "--format", "json"])).stdout);
  return { ...world, path, review };
}

it("keeps the findings and spend of runs that end together", async () => {
  const { model, path, review } = await stateWorld();
  const messages = ["The order is charged twice", "The result is ignored", "No timeout is set"];
  model.queue(...messages.map((message) => ({ findings: [{ ...BLOCKER, message }] })));
  model.respond = ({ pass }) => pass === "verify" && { results: [] };
  const reports = await Promise.all(messages.map(review));
  const marker = requireState(path);
  const found = reports.flatMap(({ findings }) => findings.map(({ message }: { message: string }) => message));
  expect(new Set(marker.findings.map(({ message }) => message))).toEqual(new Set(found));
  expect(marker.spend.totalUsd).toBeCloseTo(
    reports.reduce((sum, { spend }) => sum + spend.run_usd, 0),
    8,
  );
});

it("makes a dismissal wait for a run that is about to write", async () => {
  const { model, path, demur, review } = await stateWorld();
  model.queue({ findings: [BLOCKER] });
  const [{ fingerprint }] = (await review()).findings;
  const marker = requireState(path);
  let dismissal: Promise<unknown> | undefined;
  await withLock(path, async () => {
    dismissal = demur(["dismiss", fingerprint, "--state", path]);
    await Promise.race([dismissal, setTimeout(1000)]);
    await writeState(path, { ...marker, owed: ["late.ts"] });
  });
  await dismissal;
  expect(requireState(path)).toMatchObject({ owed: ["late.ts"], findings: [{ state: "dismissed" }] });
});

it("keeps a blocker through a damaged file, and reads everything again", async () => {
  const { model, path, review } = await stateWorld();
  model.queue({ findings: [BLOCKER] });
  await review();
  writeFileSync(path, readFileSync(path).subarray(0, 60));
  expect(await review()).toMatchObject({ verdict: "request_changes", scope: { reason: "state-unusable" } });
});

it("keeps a newer commit's blocker when a run on an older commit ends last", async () => {
  const { repo, model, path, demur, review } = await stateWorld();
  repo.commit({ "later.ts": FLAWED["pay.ts"].replaceAll("order", "cart") });
  const blocker = { ...BLOCKER, path: "later.ts", quote: "charge(cart);" };
  model.respond = async ({ pass, text }) => {
    if (pass !== "review") return { results: [] };
    if (text.includes(blocker.quote)) return { findings: [blocker] };
    await review();
    return { findings: [] };
  };
  await demur(["review", "main..HEAD~1", "--state", path]);
  model.respond = ({ pass }) => (pass === "review" ? { findings: [] } : { results: [] });
  expect((await review()).findings).toMatchObject([{ path: "later.ts", start_line: 3, blocking: true }]);
});
