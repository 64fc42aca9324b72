import { createRepo, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import { describe, expect, it, onTestFinished } from "vitest";
import { openRepository } from "./repository.js";
import type { TargetOptions } from "./target.js";

/** On `main`, with one commit and a remote that holds nothing yet. */
function aDesk() {
  const repo = createRepo();
  onTestFinished(repo.remove);
  repo.commit({ "root.ts": "root\n" });
  repo.git("remote", "add", "origin", "unused");
  const add = (name: string) => repo.commit({ [`${name}.ts`]: `${name}\n` });
  return {
    ...repo,
    add,
    publish: (name: string, at = "HEAD") => repo.git("update-ref", `refs/remotes/${name}`, at),
    addAsColleague(name: string) {
      add(name);
      repo.git("commit", "-q", "--amend", "--no-edit", "--author", "Other <other@example.invalid>");
    },
  };
}

/** "reason name: the files of the change". */
async function chosenIn({ dir }: TestRepo, options: Partial<TargetOptions> = {}) {
  const repository = await openRepository(dir, { env: gitEnvironment() });
  onTestFinished(repository.close);
  const { chosen, mergeBase, head } = await repository.target({ include: "working-copy", ...options });
  const files = (await repository.compare(mergeBase, head)).map(({ path }) => path.replace(".ts", ""));
  return `${[chosen?.reason, chosen?.name].filter(Boolean).join(" ")}: ${files.join(" ")}`;
}

/** `origin/main`, and on the checked-out `feature` a commit that adds theirs.ts. */
function cutFromMain() {
  const desk = aDesk();
  desk.publish("origin/main");
  desk.git("checkout", "-qb", "feature");
  desk.add("theirs");
  return desk;
}

describe("with a remote", () => {
  it.each(["origin/develop", "upstream/main", "origin/release/2.1", "origin/5.x", "origin/7-1-stable"])(
    "starts at %s if that is nearest",
    async (name) => {
      const desk = cutFromMain();
      for (const old of ["1.0", "1.1", "1.2", "9.0"]) desk.publish(`origin/release/${old}`, "main");
      desk.publish(name, desk.git("commit-tree", "-p", "HEAD", "-m", "Later", "HEAD^{tree}"));
      desk.add("mine");
      expect(await chosenIn(desk)).toBe(`shared ${name}: mine`);
    },
  );

  it("prefers the default branch of two that hold the same merge base", async () => {
    const desk = cutFromMain();
    desk.publish("origin/develop", "main");
    expect(await chosenIn(desk)).toBe("shared origin/main: theirs");
  });

  it.each(["origin/feature", "origin/backup", "origin/release-notes"])("hides nothing behind %s", async (copy) => {
    const desk = cutFromMain();
    desk.publish(copy);
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("shared origin/main: mine theirs");
  });

  it("reads the unpushed commits of the default branch", async () => {
    const desk = aDesk();
    desk.publish("origin/main");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("shared origin/main: mine");
  });

  it("moves the start up when the base is merged in", async () => {
    const desk = cutFromMain();
    desk.git("checkout", "-q", "main");
    desk.publish("origin/main", desk.add("later"));
    desk.git("checkout", "-q", "feature");
    desk.git("merge", "-q", "--no-commit", "main");
    expect(await chosenIn(desk)).toBe("shared origin/main: theirs");
  });

  it("starts at an upstream of any name, unless that is the branch's own copy", async () => {
    const desk = cutFromMain();
    desk.publish("origin/platform");
    desk.git("branch", "-qu", "origin/platform");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("upstream origin/platform: mine");
    desk.git("update-ref", "-m", "update by push", "refs/remotes/origin/platform", "HEAD");
    expect(await chosenIn(desk)).toBe("shared origin/main: mine theirs");
  });

  it("knows its own copy after a rename", async () => {
    const desk = cutFromMain();
    desk.publish("origin/feature");
    desk.git("branch", "-qu", "origin/feature");
    desk.git("branch", "-m", "renamed");
    expect(await chosenIn(desk)).toBe("shared origin/main: theirs");
  });

  it("starts at any branch that holds only other people's commits", async () => {
    const desk = aDesk();
    desk.publish("origin/main");
    desk.git("checkout", "-qb", "feature");
    desk.addAsColleague("theirs");
    desk.publish("origin/colleague");
    expect(await chosenIn(desk)).toBe("shared origin/main: theirs");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("other-authors origin/colleague: mine");
  });

  it("believes what a push says the remote has, and never shows a remote's URL", async () => {
    const desk = aDesk();
    const commit = desk.git("rev-parse", "HEAD");
    desk.publish("origin/main", desk.add("withdrawn"));
    const pushTo = (remote: string) =>
      chosenIn(desk, { work: { branch: "main", push: { remote, branch: "main", commit } } });
    expect(await pushTo("origin")).toBe("shared origin/main: withdrawn");
    desk.git("update-ref", "-d", "refs/remotes/origin/main");
    expect(await pushTo("https://me:password@example.invalid/shop.git")).toBe("shared main: withdrawn");
  });

  it("takes a remote's only branch for its default, unless that is the branch's own copy", async () => {
    const desk = aDesk();
    desk.git("branch", "-m", "live");
    desk.publish("origin/live");
    await expect(chosenIn(desk)).rejects.toThrow(/set-head/);
    desk.git("checkout", "-qb", "feature");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("shared origin/live: mine");
    desk.publish("origin/other");
    await expect(chosenIn(desk)).rejects.toThrow(/set-head/);
  });

  it("leaves out both of two long-lived branches that the work has merged", async () => {
    const desk = cutFromMain();
    desk.publish("origin/develop");
    desk.add("mine");
    desk.git("checkout", "-q", "main");
    desk.publish("origin/main", desk.add("hotfix"));
    desk.git("checkout", "-q", "feature");
    desk.git("merge", "-q", "--no-edit", "main");
    expect(await chosenIn(desk)).toMatch(/^shared origin\/\w+: mine$/);
  });

  it("remembers the branch that it was cut from once a push has replaced its upstream", async () => {
    const desk = cutFromMain();
    desk.addAsColleague("others");
    desk.publish("origin/platform");
    desk.git("checkout", "-q", "--no-track", "-b", "topic", "origin/platform");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("upstream origin/platform: mine");
  });

  it.each([
    ["was pushed from here", "Agent <agent@example.invalid>", "update by push"],
    ["holds the author's commits under another address", "Test <home@example.invalid>", "fetch"],
  ])("hides nothing behind a branch that %s", async (_why, author, step) => {
    const desk = cutFromMain();
    desk.git("commit", "-q", "--amend", "--no-edit", "--author", author);
    desk.git("update-ref", "-m", step, "refs/remotes/origin/earlier", "HEAD");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("shared origin/main: mine theirs");
  });

  it("reads a colleague's commits that are merged into the default branch", async () => {
    const desk = aDesk();
    desk.publish("origin/main");
    desk.addAsColleague("theirs");
    desk.publish("origin/colleague");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("shared origin/main: mine theirs");
  });

  it("tells remotes apart when one's name begins the other's", async () => {
    const desk = cutFromMain();
    desk.git("config", "remote.origin/eu.url", "unused");
    desk.publish("origin/eu/develop");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("shared origin/eu/develop: mine");
  });
});

describe("with none", () => {
  it("starts at the local default branch, except for a first push", async () => {
    const desk = aDesk();
    desk.git("checkout", "-qb", "feature");
    desk.add("mine");
    expect(await chosenIn(desk)).toBe("local-default main: mine");
    expect(await chosenIn(desk, { work: { branch: "feature", push: { branch: "feature" } } })).toBe(
      "first-push: mine root",
    );
  });

  it("takes no push for the first in a bare clone, which records nothing of its remote", async () => {
    const desk = aDesk();
    desk.git("config", "--unset", "remote.origin.fetch");
    desk.git("checkout", "-qb", "feature");
    desk.add("mine");
    const work = { branch: "feature", push: { remote: "origin", branch: "feature" } };
    expect(await chosenIn(desk, { work })).toBe("local-default main: mine");
  });

  it("starts the default branch at the last review that passed, while it holds that", async () => {
    const desk = aDesk();
    const mergeBase = desk.git("rev-parse", "HEAD");
    desk.add("flawed");
    const head = desk.add("fix");
    const after = (passed: boolean) =>
      chosenIn(desk, { work: { branch: "main", lastReview: async () => ({ mergeBase, head, passed }) } });
    expect(await after(true)).toBe("last-review: fix flawed");
    desk.add("unread");
    expect([await after(true), await after(false)]).toEqual(["last-review: unread", "last-review: fix flawed unread"]);
    expect(await chosenIn(desk)).toBe("never-reviewed: fix flawed root unread");
    desk.git("reset", "-q", "--hard", `${head}~`);
    expect(await after(true)).toBe("last-review: flawed");
  });
});

describe("what is staged during a merge", () => {
  const lines = (first: string, last: string) => `${first}\n${"same\n".repeat(9)}${last}\n`;

  async function stagedIn({ dir }: TestRepo) {
    const repository = await openRepository(dir, { env: gitEnvironment() });
    onTestFinished(repository.close);
    const { mergeBase, head } = await repository.target({ include: "staged" });
    const patches = await repository.patch(await repository.compare(mergeBase, head), 1e6);
    return patches.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines.filter((line) => line[0] !== " ")));
  }

  function inConflict() {
    const desk = aDesk();
    desk.commit({ "both.ts": lines("first", "last"), "gone.ts": "gone\n", "old.ts": lines("a", "b") });
    desk.git("checkout", "-qb", "feature");
    desk.commit({
      "both.ts": lines("ours", "last"),
      "gone.ts": "kept\n",
      "old.ts": lines("a", "edited"),
      "mine.ts": "m\n",
    });
    desk.git("checkout", "-q", "main");
    desk.commit({ "both.ts": lines("theirs", "brought"), "gone.ts": null, "old.ts": null, "new.ts": lines("a", "b") });
    desk.git("checkout", "-q", "feature");
    expect(() => desk.git("merge", "main")).toThrow();
    return desk;
  }

  it("is what the person wrote or chose, and nothing that either side brought", async () => {
    const desk = inConflict();
    desk.write({ "both.ts": lines("resolved", "brought"), "gone.ts": null, "slipped-in.ts": "extra\n" });
    desk.git("add", "-A");
    expect(await stagedIn(desk)).toEqual(["-ours", "+resolved", "-kept", "+extra"]);
  });

  it("shows conflict markers that were staged as they stood", async () => {
    const desk = inConflict();
    desk.git("add", "-A");
    expect(await stagedIn(desk)).toEqual(["+<<<<<<< HEAD", "+=======", "+theirs", "+>>>>>>> main"]);
  });

  it("is told in a partial clone that lacks what the merge brought", async () => {
    const origin = aDesk();
    origin.git("checkout", "-qb", "feature");
    origin.add("mine");
    origin.git("checkout", "-q", "main");
    origin.commit({ "theirs.ts": "theirs\n", "far/away.ts": "away\n" });
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = aDesk();
    clone.write({ ".git": null, "root.ts": null });
    clone.git("clone", "-q", "--filter=blob:none", "--sparse", "-b", "feature", `file://${origin.dir}`, ".");
    clone.git("merge", "-q", "--no-commit", "origin/main");
    expect(await stagedIn(clone)).toEqual([]);
  });
});
