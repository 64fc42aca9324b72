// Which closed pull requests a new one takes findings from, on each host.
import { flaw, soundLines } from "@demur/testkit/github";
import { describe, expect, it } from "vitest";
import { start } from "../src/github/scene.fixture.js";
import { onGitLab } from "../src/gitlab/scene.fixture.js";

async function gitHub() {
  const { github, pull: first, run, ...scene } = await start();
  let pull = first;
  return {
    ...scene,
    host: github,
    run: () => run({ number: pull.number }),
    threads: () => pull.threads.map(({ body }) => body),
    review: () => pull.reviews.findLast(({ body }) => body).body,
    dismiss: () => Object.assign(pull.threads[0], { resolvedBy: "grace" }),
    openNext({ merged = false, branch = "feature", fork = false } = {}) {
      pull.close(merged);
      pull = Object.assign(first.addSibling("main"), { headRef: branch }, fork && { headRepository: "linus/shop" });
    },
    isLookUp: ({ body }) => body.query?.includes("pullRequests("),
    name: "#7",
  };
}

async function gitLab() {
  const { gitlab, run, ...scene } = await onGitLab();
  return {
    ...scene,
    host: gitlab,
    run: () => run(),
    threads: () => gitlab.mergeRequest.threads.map(({ notes }) => notes[0].body),
    review: () => gitlab.mergeRequest.loneNotes.at(-1).body,
    dismiss: () => gitlab.mergeRequest.setResolved(gitlab.mergeRequest.threads[0], "grace"),
    openNext({ merged = false, branch = "feature", fork = false } = {}) {
      Object.assign(
        gitlab.openNext(merged ? "merged" : "closed"),
        { sourceBranch: branch },
        fork && { sourceProjectId: 99 },
      );
    },
    isLookUp: ({ path }) => path.startsWith("/merge_requests?"),
    name: "!7",
  };
}

describe.each([
  ["GitHub", gitHub],
  ["GitLab", gitLab],
])("on %s, the next pull request", (_host, open) => {
  /** From here on, the model finds nothing. */
  async function blocked() {
    const page = await open();
    page.repo.commit({ "pay.ts": flaw("twice") + flaw("small", "note") });
    await page.run();
    page.model.respond = undefined;
    return page;
  }
  const PUSH = { "other.ts": soundLines("other", 1) };

  it("from the same branch takes over each finding with a thread, and looks only once", async () => {
    const { repo, host, run, openNext, threads, review, dismiss, isLookUp, name } = await blocked();
    openNext();
    repo.commit(PUSH);
    expect((await run()).passed).toBe(false);
    expect(threads()).toEqual([expect.stringContaining("Flaw twice"), expect.stringContaining("Flaw small")]);
    for (const text of [review(), threads()[0]]) expect(text).toContain(name);

    dismiss();
    host.requests.length = 0;
    expect([(await run()).passed, threads().length, host.requests.filter(isLookUp)]).toEqual([true, 2, []]);
    openNext();
    expect((await run()).passed).toBe(true);
  });

  it.each([
    ["with the same commit on another branch", { branch: "again" }, undefined, false],
    ["from another branch", { branch: "again" }, PUSH, true],
    ["from a fork's branch of the same name", { fork: true }, PUSH, true],
    ["after one that was merged", { merged: true }, PUSH, true],
  ])("%s", async (_which, next, files, passed) => {
    const { repo, run, openNext } = await blocked();
    openNext(next);
    if (files) repo.commit(files);
    expect((await run()).passed).toBe(passed);
  });

  it.each([
    [false, false],
    [true, true],
  ])("looks past one that was never reviewed, unless that was merged (%s)", async (merged, passed) => {
    const { repo, run, openNext } = await blocked();
    openNext();
    openNext({ merged });
    repo.commit(PUSH);
    expect((await run()).passed).toBe(passed);
  });

  it("fails, at no cost, when the closed ones cannot be listed", async () => {
    const { host, model, run, openNext, isLookUp } = await blocked();
    openNext();
    model.calls.length = 0;
    host.intercept = (request, proceed) => (isLookUp(request) ? { status: 403, body: { message: "No" } } : proceed());
    await expect(run()).rejects.toThrow("look for closed");
    expect(model.calls).toEqual([]);
  });
});
