import { expect, it } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";

async function blockedWorld(findings = [BLOCKER]) {
  const world = await createWorld();
  world.repo.commit(FLAWED);
  world.model.queue({ findings });
  await world.demur(["review", "--remember"]);
  const state = async () => JSON.parse((await world.demur(["state", "--format", "json"])).stdout);
  return { ...world, state };
}

it("dismisses by a prefix, for good, until it is undone", async () => {
  const { demur, state } = await blockedWorld();
  const [{ fingerprint }] = (await state()).findings;
  expect((await demur(["dismiss", fingerprint.slice(0, 4).toUpperCase()])).stdout).toContain("Dismissed");
  expect((await demur(["review", "--remember"])).code).toBe(0);
  expect((await demur(["review", "--remember", "--full"])).code).toBe(0);
  expect((await demur(["state"])).stdout).toContain(`${fingerprint}  dismissed  blocker  pay.ts:3 ${BLOCKER.message}`);
  await demur(["dismiss", fingerprint, "--undo"]);
  expect((await demur(["review", "--remember"])).code).toBe(1);
});

it("changes nothing when one of the prefixes is unknown or ambiguous", async () => {
  // Of seventeen fingerprints, two must share their first digit.
  const findings = [..."abcdefghijklmnopq"].map((name) => ({ ...BLOCKER, message: `Variable ${name}${name} is lost` }));
  const { demur, state } = await blockedWorld(findings);
  const before = await state();
  const digits: string[] = before.findings.map(({ fingerprint }: { fingerprint: string }) => fingerprint[0]);
  const shared = digits.find((digit, index) => digits.indexOf(digit) < index) ?? "";
  const ambiguous = await demur(["dismiss", before.findings[0].fingerprint, shared]);
  expect(ambiguous).toMatchObject({ code: 2, stderr: expect.stringContaining("Give more digits") });
  expect((await demur(["dismiss", "zz"])).code).toBe(2);
  expect(await state()).toEqual(before);
});

it.each([["state"], ["dismiss", "ab"]])("%s says what to run first when there is no state", async (...args) => {
  const { demur } = await createWorld();
  expect(await demur(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('Run "demur review"') });
});

it("keeps who dismissed and why through later reviews", async () => {
  const { repo, demur, state } = await blockedWorld();
  repo.git("config", "user.name", "Test");
  const [{ fingerprint }] = (await state()).findings;
  await demur(["dismiss", fingerprint, "--reason", "the gateway drops repeats"]);
  await demur(["review", "--remember"]);
  expect((await demur(["review", "--remember"])).stdout).toContain("dismissed by Test: the gateway drops repeats");
  expect((await state()).findings).toMatchObject([
    { dismissed_by: "Test", dismissal_reason: "the gateway drops repeats" },
  ]);
});
