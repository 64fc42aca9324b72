// What holds on the hosts whose reviews can be edited, beyond the contract. A host's own traps are tested beside its code.
import { flaw, soundLines } from "@demur/testkit/github";
import { describe, expect, it } from "vitest";
import { HOSTS } from "./hosts.fixture.js";

const FIX = { "pay.ts": "chargeOnce(card);\n" };
const HARMLESS = { "other.ts": soundLines("other", 1) };

/** "blocked since-last-review: carried new" */
function summary({ passed, review }) {
  return `${passed ? "passed" : "blocked"} ${review.scope.reason}: ${review.findings
    .map(({ status }) => status)
    .sort()
    .join(" ")}`;
}

describe.each(HOSTS)("%s", (_name, open) => {
  async function blocked(settings = "") {
    const page = await open({ settings });
    page.repo.commit({ "pay.ts": flaw("twice") });
    expect(summary(await page.run())).toBe("blocked first-review: new");
    return { ...page, review: page.reviews()[0], thread: page.threads()[0] };
  }

  it("posts for news, edits without, and keeps a thread true through a fix and its undoing", async () => {
    const { repo, host, run, reviews, threads, bodyOf, thread } = await blocked();
    repo.commit(HARMLESS);
    host.requests.length = 0;
    expect(summary(await run())).toBe("blocked since-last-review: carried");
    expect(host.requests.length).toBeLessThanOrEqual(12);
    expect([reviews().length, threads().length]).toEqual([1, 1]);

    const fix = repo.commit(FIX);
    expect(summary(await run())).toBe("passed since-last-review: fixed");
    expect(bodyOf(thread)).toMatch(new RegExp(`^\\W*Fixed in.*${fix.slice(0, 7)}`));

    repo.commit({ "pay.ts": flaw("twice") });
    expect(summary(await run())).toBe("blocked since-last-review: new");
    expect([reviews().length, threads().length]).toEqual([3, 2]);
  });

  it("only lists advice on lines that were read before an amend, in that run and the next", async () => {
    const { repo, model, run, reviews, threads } = await open({ settings: "" });
    const [honest, old] = [model.respond, flaw("old", "warning") + soundLines("pay", 1)];
    model.respond = () => ({ findings: [] });
    repo.commit({ "pay.ts": old });
    expect(summary(await run())).toBe("passed first-review: ");
    model.respond = honest;
    repo.git("reset", "--soft", "HEAD~");
    repo.commit({ "pay.ts": old + flaw("fresh", "warning") });
    expect(summary(await run())).toBe("passed history-rewritten: new new");
    expect(reviews().at(-1).body).toContain("Flaw old");
    repo.commit(HARMLESS);
    await run();
    expect(threads()).toHaveLength(1);
  });

  it("lets only a person whom dismissal.by allows dismiss, gives their reason, and follows a reopening", async () => {
    const { run, reviews, reply, setResolved, otherBot, thread } = await blocked('[dismissal]\nby = "writers"');
    reply(thread, "grace", "The gateway refuses a second charge");
    for (const login of [otherBot, "ada"]) {
      setResolved(thread, login);
      expect(summary(await run())).toBe("blocked since-last-review: carried");
    }
    setResolved(thread, "grace");
    expect(summary(await run())).toBe("passed since-last-review: dismissed");
    expect(reviews().at(-1).body).toMatch(/grace.*The gateway refuses a second charge/);
    setResolved(thread, undefined);
    expect(summary(await run())).toBe("blocked since-last-review: carried");
  });

  it("recovers from a review that someone else edited, and leaves the damage in sight", async () => {
    const { model, run, edit, reviews, threads, review } = await blocked();
    edit(review, "grace", "Approved.");
    model.respond = undefined;
    expect(summary(await run())).toBe("blocked state-unusable: carried");
    expect([review.body, reviews().length, threads().length]).toEqual(["Approved.", 2, 1]);
  });

  it("believes no stranger's marker, is not put off by other notes of its identity, and reads every page", async () => {
    const { repo, run, post, reviews, us } = await open();
    for (let count = 0; count < 120; count++) post(count % 2 ? "ada" : us, "A remark");
    repo.commit(HARMLESS);
    await run();
    const clean = reviews().at(-1).body;
    repo.commit({ "pay.ts": flaw("twice") });
    await run();
    post("ada", clean);
    post(us, "Deployed to staging");
    expect(summary(await run())).toBe("blocked since-last-review: carried");
  });

  it("opens a deleted thread again, and remembers through a new name", async () => {
    const { run, remove, rename, threads, thread } = await blocked();
    remove(thread);
    rename("acme/store");
    expect(summary(await run())).toBe("blocked since-last-review: carried");
    expect(threads()).toHaveLength(1);
  });

  it("posts nothing when the head moves during the review", async () => {
    const { repo, model, run, reviews } = await open();
    repo.commit(HARMLESS);
    model.respond = () => void repo.commit({ "pay.ts": flaw("twice") });
    expect(await run()).toMatchObject({ passed: false, review: { verdict: "incomplete" } });
    expect(reviews()).toEqual([]);
  });

  it("does not pass over the blocker of a run that writes at the same moment", async () => {
    const { repo, model, host, run, writesReview } = await open();
    repo.commit({ "pay.ts": flaw("twice") });
    const attentive = model.respond;
    model.respond = undefined;
    host.intercept = async (request, proceed) => {
      if (!writesReview(request)) return proceed();
      host.intercept = undefined;
      model.respond = attentive;
      await run();
      return proceed();
    };
    expect(await run()).toMatchObject({ passed: false });
    expect(summary(await run())).toBe("blocked since-last-review: carried");
  });

  it("keeps a model from what [skip] names, passes for a label but not a draft, and reads it later", async () => {
    const { repo, model, pull, run } = await open({ settings: '[skip]\ndrafts = true\nlabels = ["release"]' });
    repo.commit({ "pay.ts": flaw("twice") });
    Object.assign(pull, { draft: true });
    expect(await run()).toMatchObject({ passed: false, review: { verdict: "incomplete" } });
    Object.assign(pull, { draft: false, labels: ["release"] });
    expect(await run()).toMatchObject({ passed: true, review: { verdict: "incomplete" } });
    expect(model.calls).toEqual([]);
    pull.labels = [];
    expect(summary(await run())).toBe("blocked since-last-review: new");
  });
});
