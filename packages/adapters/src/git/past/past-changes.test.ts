import { createRepo, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { findPastChanges } from "./past-changes.js";

function history(): TestRepo {
  const repo = createRepo();
  onTestFinished(repo.remove);
  repo.commit({ "a.ts": "0\n" }, "Start");
  return repo;
}

async function subjects(repo: TestRepo, options: { range?: string; limit?: number } = {}) {
  const { changes } = await findPastChanges(repo.dir, { env: gitEnvironment(), limit: 10, ...options });
  return changes.map(({ commit, fix }) => (fix ? `${commit.subject} < ${fix.subject}` : commit.subject));
}

it("pairs a regression with its first fix, and with a harmless commit to the same kind of file", async () => {
  const repo = history();
  repo.commit({ "b.ts": "1\n" }, "Code");
  repo.commit({ "README.md": "1\n" }, "Words");
  const culprit = repo.commit({ "a.ts": "1\n" }, "Culprit");
  repo.commit({ "a.ts": "2\n" }, `Fix\n\nFixes: ${culprit}`);
  repo.commit({ "a.ts": "3\n" }, `Again\n\nFixes: ${culprit}`);
  expect(await subjects(repo)).toEqual(["Culprit < Fix", "Code"]);
});

it("takes a blamed merge whole, and none of its commits as harmless", async () => {
  const repo = history();
  repo.commit({ "b.ts": "1\n" }, "Code");
  repo.git("checkout", "-qb", "topic");
  repo.commit({ "a.ts": "1\n" }, "Part");
  repo.git("checkout", "-q", "main");
  repo.git("merge", "--no-ff", "-m", "Merge pull request #4 from a/topic", "topic");
  repo.commit({ "a.ts": "2\n" }, "Fix\n\nA regression from #4.");
  expect(await subjects(repo)).toEqual(["Merge pull request #4 from a/topic < Fix", "Code"]);
});

it("keeps to the range and the limit, with commits that are blamed for a defect first", async () => {
  const repo = history();
  const first = repo.commit({ "a.ts": "1\n" }, "One (#1)");
  repo.commit({ "a.ts": "2\n" }, "Two (#2)");
  repo.commit({ "a.ts": "3\n" }, "Mend\n\nBroken by #1.");
  repo.commit({ "a.ts": "4\n" }, "Extend\n\nThe option was introduced in #2.");
  expect((await subjects(repo, { limit: 1 }))[0]).toBe("One (#1) < Mend");
  expect((await subjects(repo, { range: `${first}..` }))[0]).toBe("Two (#2) < Extend");
  expect(await subjects(repo, { range: "HEAD~2" })).toEqual([]);
});
