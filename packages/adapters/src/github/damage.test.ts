// A review that is edited in place holds the only marker. No blocker may go down with it, or be written over.
import { recall } from "@demur/marker";
import { ACTIONS_BOT, FORBIDDEN, flaw, soundLines } from "@demur/testkit/github";
import { describe, expect, it } from "vitest";
import { readPullState } from "./index.js";
import { isEdit, isReview, reporting, start } from "./scene.fixture.js";

const blind = ({ pass }) => (pass === "review" ? { findings: [] } : { results: [] });
const blockers = ({ review }) =>
  review.findings
    .filter(({ status, blocking }) => blocking && /new|carried/.test(status))
    .map(({ message }) => message);

/** With no request for changes either, so that nothing but the tags tells of a blocker. */
async function afterAQuietPush(files) {
  const scene = await start({ settings: "[gate]\nrequest_changes = false" });
  const { repo, pull, model, run } = scene;
  repo.commit(files);
  await run();
  const { respond } = model;
  model.respond = blind;
  repo.commit({ "quiet.ts": soundLines("quiet", 1) });
  const damage = (change = () => "Tidied.") => {
    for (const review of pull.reviews) pull.edit(review, "grace", change(review.body));
  };
  return { ...scene, respond, damage };
}

describe("when the one review is damaged", () => {
  it("keeps a blocker, and lets its fix pass", async () => {
    const { repo, pull, model, respond, run, damage } = await afterAQuietPush({ "pay.ts": flaw("twice") });
    expect((await run()).publication).toBe("edited");
    damage();
    expect(blockers(await run())).toEqual(["Flaw twice"]);
    damage();
    model.respond = respond;
    repo.commit({ "pay.ts": "chargeOnce(card);\n" });
    expect([(await run()).passed, pull.threads.length]).toEqual([true, 1]);
  });

  it.each([
    ["on its own thread", undefined, 2],
    [
      "on a new thread, if the old one cannot be edited",
      ({ method }, proceed) => (method === "PATCH" ? FORBIDDEN : proceed()),
      3,
    ],
  ])("keeps a warning that became a blocker, %s", async (_where, intercept, threads) => {
    const { github, pull, model, run, damage } = await afterAQuietPush({
      "a.ts": flaw("one"),
      "b.ts": flaw("two", "warning"),
    });
    model.queue(reporting("b.ts", "two"));
    github.intercept = intercept;
    await run({ full: true });
    damage();
    pull.threads[0].resolvedBy = "grace";
    expect([blockers(await run()), pull.threads.length]).toEqual([["Flaw two"], threads]);
  });

  it("holds the gate for a blocker whose thread was deleted too", async () => {
    const { pull, run, damage } = await afterAQuietPush({ "a.ts": flaw("one"), "b.ts": flaw("two") });
    await run();
    damage();
    pull.threads.pop();
    pull.threads[0].resolvedBy = "grace";
    expect(blockers(await run())).toEqual([expect.stringContaining("1 blocking finding")]);
    pull.threads.at(-1).resolvedBy = "grace";
    expect((await run()).passed).toBe(true);
  });

  it("holds the gate by the request for changes when no thread is left at all", async () => {
    const { repo, pull, model, run } = await start();
    repo.commit({ "pay.ts": flaw("twice") });
    await run();
    pull.edit(pull.reviews[0], "grace", "Tidied.");
    pull.threads.pop();
    model.respond = blind;
    expect(blockers(await run())).toEqual([expect.stringContaining("1 blocking finding")]);
  });

  it("holds the gate for the blockers that were left over", async () => {
    const many = Array.from({ length: 27 }, (_, index) => flaw(`b${index}`)).join("");
    const { pull, run, damage } = await afterAQuietPush({ "b.ts": many });
    damage();
    for (const thread of pull.threads) thread.resolvedBy = "grace";
    expect(blockers(await run())).toEqual([expect.stringContaining("2 blocking findings")]);
  });

  it("keeps all of the spend while the marker can be read, and what the tags say once it cannot", async () => {
    const { options, run, damage } = await afterAQuietPush({ "pay.ts": flaw("twice") });
    const spent = async () => (await readPullState(options)).memory.spend.totalUsd;
    const tagged = await spent();
    const { totalUsd } = (await run()).review.spend;
    damage((body) => `A note.\n${body}`);
    expect(await spent()).toBe(totalUsd);
    damage();
    expect([await spent(), tagged > 0, tagged < totalUsd]).toEqual([tagged, true, true]);
  });
});

describe("when two runs write at the same moment", () => {
  it.each(["ada", ACTIONS_BOT])(
    "the one that posts last, on a pull request by %s, joins the other's blocker and spend",
    async (author) => {
      const { repo, pull, model, run, before } = await start();
      pull.author = author;
      repo.commit({ "pay.ts": flaw("twice") });
      model.queue({ findings: [] });
      const others = [];
      before(isReview, async () => {
        others.push(await run());
      });
      const { passed, review } = await run();
      expect([passed, review.verdict, pull.threads.length]).toEqual([false, "request_changes", 1]);
      const { marker } = recall({ reviews: pull.reviews, threads: [] }, review.marker.subject);
      expect(marker.findings).toMatchObject([{ state: "open", message: "Flaw twice" }]);
      expect(marker.spend.totalUsd).toBeCloseTo(review.spend.runUsd + others[0].review.spend.runUsd, 9);
    },
  );

  it("one whose model failed takes over what the other read", async () => {
    const { repo, pull, model, run, before } = await start();
    repo.commit({ "a.ts": "charge(card);\n" });
    model.queue({ status: 400 });
    before(isReview, run);
    const { passed, review } = await run();
    expect([passed, review.coverage.owed, review.marker.owed]).toEqual([true, [], []]);
    expect(pull.reviews.at(-1).body).not.toContain("Incomplete");
  });

  it("two that each find a blocker leave one review each, and the newest holds both", async () => {
    const { repo, pull, model, run, before } = await start();
    repo.commit({ "a.ts": "charge(card);\n", "b.ts": flaw("theirs") });
    model.queue(reporting("a.ts", "ours"));
    before(isReview, run);
    expect(blockers(await run())).toEqual(["Flaw ours", "Flaw theirs"]);
    expect(pull.reviews.map(({ minimized }) => minimized)).toEqual([undefined, undefined]);
    expect(pull.reviews[0].body).toMatch(/^This review is out of date/);
    expect(pull.reviews[1].body).toContain("Flaw theirs");
  });

  it("an edit does not write over the severity that the other's edit raised", async () => {
    const { pull, model, run, before } = await afterAQuietPush({ "a.ts": flaw("one"), "b.ts": flaw("two", "warning") });
    before(isEdit, () => {
      model.queue(reporting("b.ts", "two"));
      return run({ full: true });
    });
    expect(blockers(await run())).toEqual(["Flaw one", "Flaw two"]);
    pull.threads[0].resolvedBy = "grace";
    expect(blockers(await run())).toEqual(["Flaw two"]);
  });

  it("an edit does not pass beside the blocker that the other posted", async () => {
    const { pull, model, run, before } = await afterAQuietPush({ "a.ts": "charge(card);\n" });
    before(isEdit, () => {
      model.queue(reporting("a.ts", "late"));
      return run({ full: true });
    });
    expect([blockers(await run()), pull.threads.length]).toEqual([["Flaw late"], 1]);
  });

  it("a run does not pass over a thread that is reopened as it writes", async () => {
    const { pull, run, before } = await afterAQuietPush({ "a.ts": flaw("one") });
    pull.threads[0].resolvedBy = "grace";
    before(isReview, () => Object.assign(pull.threads[0], { resolvedBy: undefined }));
    expect(blockers(await run())).toEqual(["Flaw one"]);
  });
});
