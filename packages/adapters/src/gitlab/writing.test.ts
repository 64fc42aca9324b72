import { flaw, refusal, soundLines } from "@demur/testkit/gitlab";
import { expect, it } from "vitest";
import { blocked, onGitLab } from "./scene.fixture.js";

const TWO_FLAWS = { "a.ts": flaw("first"), "b.ts": flaw("second") };
const opensThread = ({ method, path }) => method === "POST" && path.endsWith("/discussions");
const postsReview = ({ method, path }) => method === "POST" && path.endsWith("/notes");

function reporting(model, ...findings) {
  const defaults = { severity: "blocker", harm: "Totals differ." };
  model.respond = ({ pass }) => pass === "review" && { findings: findings.map((each) => ({ ...defaults, ...each })) };
}

function lineOf(path, name, line, more = {}) {
  const quote = `export const ${name}${line} = ${line};`;
  return { path, start_line: line, end_line: line, quote, message: `Wrong ${name}${line}`, ...more };
}

it("opens threads on unchanged lines of a renamed file, and without a position outside the diff", async () => {
  const files = { "old.ts": soundLines("kept", 40), "lib.ts": soundLines("lib", 3) };
  const { repo, model, mergeRequest, run } = await onGitLab({ files });
  repo.commit({ "old.ts": null, "new.ts": soundLines("added", 2) + files["old.ts"] });
  reporting(model, lineOf("new.ts", "kept", 30), lineOf("lib.ts", "lib", 2));
  await run();
  const [outside, unchanged] = ["lib2", "kept30"].map((name) =>
    mergeRequest.threads.find(({ notes }) => notes[0].body.includes(name)),
  );
  expect(unchanged.position).toMatchObject({ old_path: "old.ts", old_line: 30, new_path: "new.ts", new_line: 32 });
  expect(outside.position).toBeUndefined();
  expect(outside.notes[0].body).toContain("lib.ts:2");

  for (const thread of mergeRequest.threads) mergeRequest.setResolved(thread, "grace");
  expect(await run()).toMatchObject({ passed: true, statuses: ["dismissed", "dismissed"] });
});

it.each([
  ["at its lines", () => {}, 2],
  ["nowhere while GitLab has no diff yet", ({ mergeRequest }) => Object.assign(mergeRequest, { hasDiff: false })],
  ...[400, 500].map((status) => [
    `nowhere when the position is answered with ${status}`,
    ({ gitlab }) => {
      gitlab.intercept = (request, proceed) => (request.body.position ? refusal(status, "No") : proceed());
    },
  ]),
])("offers a suggestion %s, and opens the thread either way", async (_where, arrange, line = undefined) => {
  const scene = await onGitLab();
  scene.repo.commit({ "a.ts": soundLines("value", 5) });
  reporting(scene.model, lineOf("a.ts", "value", 2, { end_line: 4, suggestion: "export const all = 0;" }));
  arrange(scene);
  await scene.run();
  const [thread, ...others] = scene.mergeRequest.threads;
  expect([thread.position?.new_line, others]).toEqual([line, []]);
  expect(thread.notes[0].body).toContain(`\`\`\`${line ? "suggestion:-0+2" : "ts"}\nexport const all = 0;\n\`\`\``);
});

it("gives the other findings their threads when one is refused, and that one its own on the next run", async () => {
  const { repo, gitlab, mergeRequest, run } = await onGitLab();
  repo.commit(TWO_FLAWS);
  gitlab.intercept = (request, proceed) =>
    opensThread(request) && request.body.body.includes("Flaw first") ? refusal(400, "Spam") : proceed();
  await run();
  expect(mergeRequest.threads).toHaveLength(1);
  expect(mergeRequest.loneNotes[0].body).toContain("did not take 1 thread");
  await run();
  expect(mergeRequest.loneNotes).toHaveLength(1);
  gitlab.intercept = undefined;
  await run();
  expect(mergeRequest.threads).toHaveLength(2);
});

it.each([
  ["stored, and then answered with an error", async (proceed) => (await proceed()) && refusal(502, "Bad Gateway")],
  ["lost on the way", () => "hang-up"],
  ["rate-limited", () => ({ ...refusal(429, "Too Many Requests"), headers: { "retry-after": "0" } })],
])("posts everything once when the first thread and the review are %s", async (_how, fail) => {
  const { repo, gitlab, mergeRequest, run } = await onGitLab();
  repo.commit(TWO_FLAWS);
  const faults = [opensThread, postsReview];
  gitlab.intercept = (request, proceed) => (faults[0]?.(request) && faults.shift() ? fail(proceed) : proceed());
  expect(await run()).toMatchObject({ publication: "posted" });
  expect(mergeRequest.discussions.map(({ position }) => position?.new_path)).toEqual(["a.ts", "b.ts", undefined]);
});

it("loses no finding when the threads were opened but the review was not posted", async () => {
  const { repo, gitlab, model, mergeRequest, run } = await onGitLab();
  repo.commit(TWO_FLAWS);
  gitlab.intercept = (request, proceed) => (postsReview(request) ? refusal(403, "Forbidden") : proceed());
  expect(await run()).toMatchObject({ passed: false, failure: expect.stringContaining("post the review") });
  gitlab.intercept = undefined;
  model.respond = undefined;
  expect(await run()).toMatchObject({ passed: false, statuses: ["carried", "carried"] });
  expect(mergeRequest.threads).toHaveLength(2);
});

it("folds the review before a new one, whose marker still serves when the new one is deleted", async () => {
  const { repo, mergeRequest, note, run } = await blocked();
  repo.commit({ "more.ts": flaw("again") });
  await run();
  expect(note.body).toMatch(/^<details><summary>Outdated.*<\/details>\n\n<!-- demur:state:v1 [\w-]+ -->$/s);
  mergeRequest.discussions.pop();
  expect(await run()).toMatchObject({ passed: false, statuses: ["carried", "carried"] });
  expect(mergeRequest.loneNotes.at(-1).body).not.toContain("Outdated");
});

it("lets nothing that a model or a person wrote act as a quick action or a reference", async () => {
  const { repo, model, mergeRequest, run } = await onGitLab();
  const hostile = "/approve\n\r/merge\n```\n\n/close\n</details>\n\n/label ~x @all !12 %next &3 $4 #5";
  repo.commit({ "a.md": "text\n```\n/merge\n```\n" });
  reporting(model, { path: "a.md", start_line: 1, end_line: 4, quote: "text", message: hostile, harm: "/merge" });
  await run();
  mergeRequest.reply(mergeRequest.threads[0], "grace", hostile);
  mergeRequest.setResolved(mergeRequest.threads[0], "grace");
  expect(await run()).toMatchObject({ passed: true });
  expect(mergeRequest.quickActions).toEqual([]);
  for (const { body } of mergeRequest.loneNotes) expect(body).not.toMatch(/ (~x|@all|!12|%next|&3|\$4|#5)/);
});
