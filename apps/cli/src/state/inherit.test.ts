import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";

/** After the first review the model finds nothing, so only remembered state can block. */
async function blockedWorld(flags = ["--remember"]) {
  const world = await createWorld();
  const head = world.repo.commit(FLAWED);
  world.model.queue({ findings: [BLOCKER] });
  await world.demur(["review", ...flags]);
  const review = async (...range: string[]) => (await world.demur(["review", "--remember", ...range])).code;
  return { ...world, head, review };
}

it("is found however the range spells the branch", async () => {
  const { repo, head, review } = await blockedWorld();
  repo.git("tag", "-am", "Release", "v1");
  repo.git("checkout", "-q", "main");
  for (const end of ["heads/feature", "v1", head.slice(0, 9), "feature~0"]) {
    expect([end, await review(`main..${end}`)]).toEqual([end, 1]);
  }
});

it("follows two renames and an amend", async () => {
  const { repo, review } = await blockedWorld();
  repo.git("branch", "-m", "second");
  repo.git("branch", "-m", "third");
  repo.git("commit", "-q", "--amend", "-m", "Reworded");
  expect(await review()).toBe(1);
});

it("follows a rename that no reflog records", async () => {
  const { repo, review } = await blockedWorld();
  repo.git("branch", "-m", "renamed");
  rmSync(join(repo.dir, ".git/logs"), { recursive: true });
  expect(await review()).toBe(1);
});

it("stays with the renamed branch when its old name is used again", async () => {
  const { repo, demur, review } = await blockedWorld();
  repo.git("branch", "-m", "renamed");
  repo.git("checkout", "-qb", "feature", "main");
  repo.commit({ "b.ts": "b();\n" });
  expect((await demur(["review", "--remember"])).stdout).toContain("No open findings · first review");
  expect(await review("main..renamed")).toBe(1);
});

it("replaces the state of a branch that the rename overwrote", async () => {
  const { repo, review } = await blockedWorld();
  repo.git("checkout", "-qb", "other", "main");
  repo.commit({ "b.ts": "b();\n" });
  await review();
  repo.git("checkout", "-q", "feature");
  repo.git("branch", "-M", "other");
  expect(await review()).toBe(1);
});

it("does not pass a merged branch's findings on to a new one", async () => {
  const { repo, review } = await blockedWorld();
  repo.git("checkout", "-q", "main");
  repo.git("merge", "-q", "feature");
  repo.git("branch", "-qd", "feature");
  repo.git("checkout", "-qb", "next");
  expect(await review()).toBe(0);
});

it("takes in the file that demur 0.1 named after a spelling", async () => {
  const digest = createHash("sha256").update("heads/feature").digest("hex").slice(0, 12);
  const { repo, review } = await blockedWorld(["--state", `.git/demur/heads-feature-${digest}`]);
  repo.git("commit", "-q", "--amend", "-m", "Reworded");
  expect(await review()).toBe(1);
});
