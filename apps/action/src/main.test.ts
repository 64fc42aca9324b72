import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { workflowTemplate } from "@demur/adapters/github";
import { flaw, seeingFix, soundLines, startScene, tokenOf } from "@demur/testkit/github";
import { build } from "tsup";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import config from "../tsup.config.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const manifest = parse(readFileSync(here("../../../action.yml"), "utf8"));
const root = mkdtempSync(join(tmpdir(), "demur-action-"));

// Built outside the repository, so that it has no node_modules to lean on.
beforeAll(async () => {
  const paths = { entry: [here("index.ts")], tsconfig: here("../tsconfig.json"), outDir: join(root, "dist") };
  await build({ ...config, ...paths, outExtension: () => ({ js: ".mjs" }), config: false, silent: true });
});
afterAll(() => rmSync(root, { recursive: true }));

const eventOf = ({ id, author, body, writtenAt }) => ({ id, body, user: { login: author }, created_at: writtenAt });

async function start(base?) {
  const scene = await startScene(base);
  onTestFinished(scene.close);

  async function run({ event = "pull_request", payload, inputs, env, started } = {}) {
    const job = mkdtempSync(join(root, "job-"));
    const file = (name, content = "") => writeFileSync(join(job, name), content) ?? join(job, name);
    const [workspace, temp] = ["workspace", "temp"].map((name) => mkdirSync(join(job, name), { recursive: true }));
    const given = Object.entries({ github_token: tokenOf(), ...inputs });
    expect(Object.keys(manifest.inputs)).toEqual(expect.arrayContaining(given.map(([name]) => name)));
    const child = spawn(process.execPath, [join(root, "dist/index.mjs")], {
      cwd: workspace,
      env: {
        ...scene.env,
        ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
        GITHUB_EVENT_NAME: event,
        GITHUB_EVENT_PATH: file("event", JSON.stringify(payload ?? { pull_request: { number: 7 } })),
        GITHUB_OUTPUT: file("output"),
        GITHUB_STEP_SUMMARY: file("summary"),
        GITHUB_WORKSPACE: workspace,
        RUNNER_TEMP: temp,
        ...env,
      },
    });
    started?.(child);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    const written = readFileSync(join(job, "output"), "utf8").matchAll(/^(\w+)<<.+\n(.*)$/gm);
    expect(readdirSync(workspace)).toEqual([]);
    expect(readdirSync(temp).filter((name) => !name.startsWith("demur-report-"))).toEqual([]);
    return {
      code,
      log: stdout + stderr,
      outputs: Object.fromEntries([...written].map(([, name, value]) => [name, value])),
      summary: readFileSync(join(job, "summary"), "utf8"),
    };
  }

  const comment = (login, body, changes?, env?) =>
    run({
      env,
      event: "issue_comment",
      payload: {
        action: "created",
        issue: { number: 7, pull_request: {} },
        comment: eventOf(scene.pull.addComment(login, body)),
        ...changes,
      },
    });
  return { ...scene, run, comment, statuses: () => scene.pull.statuses.map(({ state }) => state) };
}

it("is described by action.yml, and by the sample workflow", () => {
  expect([manifest.runs.using, basename(manifest.runs.main)]).toEqual(["node24", "index.js"]);
  const workflow = parse(workflowTemplate({ keyEnvs: ["OPENAI_API_KEY"] }));
  expect(workflow.on.pull_request.types).toContain("edited");
  expect(workflow.on).toHaveProperty("pull_request_review_comment");
  // A reply's event has a pull request too, whose group it must not join.
  expect(workflow.jobs.review.concurrency.group).toMatch(/^demur-\S+ github\.event\.comment\.id \|\|/);
  expect(Object.keys(workflow.jobs.review.steps[0].env)).toEqual(["DEMUR_SETTINGS", "OPENAI_API_KEY"]);
  expect(readFileSync(here("../../../docs/action.md"), "utf8")).toContain(
    workflowTemplate({ keyEnvs: ["OPENAI_API_KEY"] }),
  );
  const [, inReadme] = /```yaml\n(.+?)```/s.exec(readFileSync(here("../../../README.md"), "utf8"));
  expect(parse(inReadme)).toMatchObject(workflow);
});

it("fails on a blocker, with outputs, a summary, an annotation and a status", async () => {
  const { repo, pull, model, run, statuses } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  const { code, log, outputs, summary } = await run({ inputs: { status: "true" } });
  expect([code, outputs.verdict, statuses()]).toEqual([1, "request_changes", ["pending", "failure"]]);
  expect(Object.keys(outputs)).toEqual(Object.keys(manifest.outputs));
  expect(JSON.parse(readFileSync(outputs.report, "utf8")).scope.head).toBe(pull.head);
  expect(JSON.parse(readFileSync(outputs.sarif, "utf8")).runs[0].results).toHaveLength(1);
  expect(summary).toContain("Flaw twice");
  expect(log).toMatch(/^::error .*file=pay\.ts,line=1.*::Flaw twice/m);
  for (const secret of [tokenOf(), model.key]) {
    expect(log.split("\n").filter((line) => line.includes(secret))).toEqual([`::add-mask::${secret}`]);
  }
});

it("lets no model text command the runner or the terminal", async () => {
  const { repo, model, run } = await start();
  repo.commit({ "pay.ts": "charge(card);\n" });
  const message = "Bad\n::set-output name=verdict::approve\r::error::forged ##[error]forged \u001b[2J";
  const place = { path: "pay.ts", start_line: 1, end_line: 1, quote: "charge(card);" };
  model.queue({ findings: [{ ...place, severity: "blocker", message, harm: message }] }, { error: message });
  const { code, log } = await run();
  expect(code).toBe(1);
  expect(log).toContain("forged");
  expect(log).not.toMatch(/^\s*::(set-output|error::forged)|##\[/m);
  expect(log).not.toContain("\u001b");
});

it("holds a keyless fork until a writer has it reviewed", async () => {
  const { repo, github, pull, model, run, comment, statuses } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  pull.headRepository = null;
  const { writable } = github;
  github.writable = new Set();
  const keyless = await run({ env: { MODEL_KEY: "" }, inputs: { status: "true" } });
  expect([keyless.code, keyless.outputs.verdict]).toEqual([0, "incomplete"]);
  expect(keyless.log).toMatch(/^::warning::.*comment \/demur/m);
  expect((await run({ env: { MODEL_KEY: "" } })).code).toBe(1);

  github.writable = writable;
  const ignored = await Promise.all([
    comment("ada", "/demur"),
    comment("grace", "/demur", { action: "edited" }),
    comment("grace", "/demur", { issue: { number: 7 } }),
  ]);
  expect([ignored.map(({ code }) => code), model.calls, statuses()]).toEqual([[0, 0, 0], [], []]);
  expect((await comment("grace", "/demur")).code).toBe(1);
  expect(pull.statuses.at(-1)).toMatchObject({ sha: pull.head, context: "demur", state: "failure" });
  expect(pull.reviews.at(-1).body).toContain("grace asked");
});

it("names who raised the budget or waived what is owed, and lets no re-run waive a later push", async () => {
  const { repo, pull, run, comment } = await start({ settings: "[budget]\nper_pr_usd = 0.0001" });
  repo.commit({ "a.ts": soundLines("a", 3) });
  expect((await run()).outputs.verdict).toBe("incomplete");
  expect((await comment("grace", "/demur waive")).code).toBe(0);
  expect(pull.reviews.at(-1).body).toMatch(/^.*1 file accepted unread[\s\S]*grace/);
  repo.commit({ "b.ts": flaw("twice") });
  const rerun = await comment("grace", "/demur waive", {}, { GITHUB_RUN_ATTEMPT: "2" });
  expect([rerun.code, rerun.outputs.verdict]).toEqual([1, "incomplete"]);
  expect((await comment("grace", "/demur budget 2")).outputs.verdict).toBe("request_changes");
  expect(pull.reviews.at(-1).body).toContain("grace");
});

it("reacts to a writer's command, and answers a word that it does not know with the list", async () => {
  const { pull, model, comment, statuses } = await start();
  await comment("ada", "/demur help");
  expect((await comment("grace", "/demur ful")).code).toBe(0);
  expect(pull.reactions).toEqual([pull.comments[1].id]);
  expect(pull.comments.slice(2).map(({ body }) => body)).toEqual([
    expect.stringMatching(/not a command.*\/demur full/s),
  ]);
  expect([model.calls, statuses()]).toEqual([[], []]);
});

it("has a reply in a thread refresh the status without failing its job, and takes no other comment for one", async () => {
  const { repo, pull, run, statuses } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  await run();
  const [thread] = pull.threads;
  const reply = eventOf(pull.addReply(thread, "grace", "Only cron calls this."));
  const deliver = (comment) =>
    run({ event: "pull_request_review_comment", payload: { action: "created", pull_request: { number: 7 }, comment } });
  expect([(await deliver(reply)).code, statuses()]).toEqual([0, []]);
  const inThread = { ...reply, in_reply_to_id: thread.id };
  expect([(await deliver(inThread)).code, statuses()]).toEqual([0, ["failure"]]);
  thread.resolvedBy = "grace";
  expect([(await deliver(inThread)).code, statuses()]).toEqual([0, ["failure", "success"]]);
});

it("makes nine requests for a push without news, and sets nothing once the pull request is closed", async () => {
  const { repo, github, pull, run, statuses } = await start();
  const push = () =>
    run({ inputs: { status: "true" }, payload: { pull_request: { number: 7, head: { sha: pull.head } } } });
  repo.commit({ "a.ts": soundLines("a", 1) });
  await push();
  repo.commit({ "b.ts": soundLines("b", 1) });
  github.requests.length = 0;
  expect([(await push()).code, github.requests.length]).toEqual([0, 9]);
  pull.close();
  pull.statuses = [];
  expect([(await push()).code, (await run()).code]).toEqual([0, 1]);
  pull.merged = true;
  expect([(await run()).code, statuses()]).toEqual([0, []]);
});

it("turns an error into a failed job and status, without a stack trace", async () => {
  const { repo, run, statuses } = await start();
  repo.commit({ "a.ts": soundLines("a", 1) });
  const { code, log, summary } = await run({ env: { MODEL_KEY: "" }, inputs: { status: "true" } });
  expect([code, statuses()]).toEqual([1, ["pending", "error"]]);
  expect(log).toMatch(/^::error::.*MODEL_KEY/m);
  expect(log).not.toContain("index.mjs");
  expect(summary).toContain("MODEL_KEY");
});

it("posts the review, then fails and names the permission, when the status is refused", async () => {
  const { repo, github, pull, run } = await start();
  repo.commit({ "a.ts": soundLines("a", 1) });
  github.writable.delete("statuses");
  const { code, log, outputs } = await run({ inputs: { status: "true" } });
  expect([code, outputs.verdict, pull.reviews.length]).toEqual([1, "approve", 1]);
  expect(log).toContain('"statuses: write"');
});

it("stops when cancelled, posting nothing and leaving no status pending", async () => {
  const { repo, pull, model, run, statuses } = await start();
  repo.commit({ "a.ts": soundLines("a", 1) });
  const started = (child) => {
    model.respond = () => child.kill("SIGINT") && { fault: "stall" };
  };
  const { code, log } = await run({ inputs: { status: "true" }, started });
  expect([code, pull.reviews, statuses()]).toEqual([1, [], ["pending", "error"]]);
  expect(log).toContain("cancelled");
});

it("passes a merge group unless its pull request is blocked now, and asks no model", async () => {
  const { repo, pull, model, run } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  await run();
  model.calls.length = 0;
  const merge_group = { head_sha: "e".repeat(40), head_ref: "refs/heads/gh-readonly-queue/pr-9-x/pr-7-0a1b" };
  const queue = async () => {
    const { code, outputs } = await run({ event: "merge_group", payload: { merge_group }, env: { MODEL_KEY: "" } });
    return [code, outputs.verdict, pull.statuses.findLast(({ sha }) => sha === merge_group.head_sha).state];
  };
  expect(await queue()).toEqual([1, "request_changes", "failure"]);
  pull.threads[0].resolvedBy = "grace";
  expect([await queue(), model.calls]).toEqual([[0, "approve", "success"], []]);
  merge_group.head_ref = "refs/heads/gh-readonly-queue/main/pr-8-0a1b";
  expect(await queue()).toEqual([1, undefined, "error"]);
});

it("lays the input settings over DEMUR_SETTINGS, in a merge group too, and names the one at fault", async () => {
  const { repo, model, run } = await start({ files: { ".demur.toml": "" } });
  repo.commit({ "pay.ts": flaw("twice", "warning") });
  const env = { DEMUR_SETTINGS: `block_on.severities = []\n${model.settings}` };
  const job = { env, inputs: { settings: 'block_on.severities = ["warning"]' } };
  const merge_group = { head_sha: "e".repeat(40), head_ref: "refs/heads/gh-readonly-queue/main/pr-7-0a1b" };
  expect((await run(job)).outputs.verdict).toBe("request_changes");
  expect((await run({ ...job, event: "merge_group", payload: { merge_group } })).outputs.verdict).toBe(
    "request_changes",
  );
  expect((await run({ env, inputs: { settings: "\nprofil = 1" } })).log).toContain('the input "settings", line 2');
});

it("takes only an opening or a push for a sign of who pushed", async () => {
  const { repo, pull, run } = await start({ settings: '[skip]\nauthors = ["renovate[bot]"]' });
  pull.author = "renovate[bot]";
  const by = (action) => run({ payload: { action, pull_request: { number: 7 } }, env: { GITHUB_ACTOR: pull.author } });
  repo.commit({ "pay.ts": flaw("twice") });
  expect((await by("synchronize")).code).toBe(0);
  repo.commit({ "a.ts": soundLines("a", 1) });
  expect((await by("edited")).code).toBe(1);
});

it.each([
  ["an event without a pull request", { event: "push", payload: {} }, "names no pull request"],
  ["a merge group without one", { event: "merge_group", payload: {} }, "names no pull request"],
  ["an input that is not true or false", { inputs: { full: "yes" } }, "true or false"],
  ["an empty token", { inputs: { github_token: "" } }, "github_token"],
])("fails on %s", async (_what, job, message) => {
  const { code, log } = await (await start()).run(job);
  expect([code, log]).toEqual([1, expect.stringContaining(message)]);
});

it.each([
  ["a review names the finding", true],
  ["someone asks for a recheck", false],
])("goes from blocked to green through a fix in another file, when %s", async (_when, names) => {
  const { repo, pull, model, run, comment } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  expect((await run()).code).toBe(1);
  repo.commit({ "routes/pay.ts": "app.use(onceOnly);\n" });
  model.respond = seeingFix("routes/pay.ts", "app.use(onceOnly);", names);
  expect((await run()).outputs.verdict).toBe(names ? "approve" : "request_changes");
  if (!names) {
    expect(pull.reviews.at(-1).body).toContain("/demur recheck");
    expect((await comment("grace", "/demur recheck routes/pay.ts")).outputs.verdict).toBe("approve");
  }
  expect(pull.threads.map(({ body }) => body)).toEqual([expect.stringMatching(/Fixed in .*routes\/pay\.ts/)]);
});
