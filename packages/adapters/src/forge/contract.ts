// What every Forge must make true. Each check is a function that throws, so any test runner will do.
import assert from "node:assert/strict";
import type { Model } from "@demur/engine";
import type { Environment } from "../environment.js";
import { type Conversation, type Forge, ForgeFailure, type Thread } from "./forge.js";
import { type RunOptions, reviewOn } from "./run.js";

/** An open pull request with no change yet, on a host that the checks can act on as people would. */
export interface ForgeStage {
  /** Enough to run git. */
  env: Environment;
  /** Logins. The writer has write access, and is not the author. */
  people: { author: string; writer: string };
  /** The forge of a new run. */
  open(): Forge | Promise<Forge>;
  /** Commits these files to the branch, and waits until the host shows that. */
  push(files: Record<string, string>): unknown;
  /** Posts a review under the author's name. */
  postAsAuthor(body: string): unknown;
  reply(thread: Thread, login: string, body: string): unknown;
  /** Without a login, reopens it. */
  setResolved(thread: Thread, login?: string): unknown;
  /** These two act on the thread's first comment, as the writer. */
  edit(thread: Thread, body: string): unknown;
  remove(thread: Thread): unknown;
  /** From now on, the host refuses to show earlier reviews. */
  refuseReading(): unknown;
}

export interface ForgeCheck {
  name: string;
  check(stage: ForgeStage): Promise<void>;
}

/** The built-in checks block this, and see its fix, so that most checks need no model. */
const CONFLICT = `${"<".repeat(7)} HEAD\ncharge(card);\n${"=".repeat(7)}\ncharge(wallet);\n${">".repeat(7)} topic\n`;
const SOUND = "charge(card);\n";

/** One run, as "blocked: carried new". `overrides` stand in for members of its forge. */
async function run(
  stage: ForgeStage,
  {
    toml = "",
    overrides,
    ...options
  }: Partial<RunOptions> & { toml?: string; overrides?(forge: Forge): Partial<Forge> } = {},
): Promise<string> {
  const forge = await stage.open();
  const settingsFile = { source: "the contract's settings", content: toml };
  const result = await reviewOn(
    { ...forge, ...overrides?.(forge) },
    { env: stage.env, publish: true, settingsFile, ...options },
  );
  assert(result.kind === "reviewed", "The pull request has to be open.");
  const statuses = result.review.findings.map(({ status }) => status).sort();
  return [result.passed ? "passed:" : "blocked:", ...statuses].join(" ");
}

async function read(stage: ForgeStage): Promise<Conversation> {
  const forge = await stage.open();
  await forge.readPull();
  return forge.readConversation([]);
}

/** Blocks the pull request, and gives the finding's thread. */
async function block(stage: ForgeStage, path = "pay.js"): Promise<Thread> {
  await stage.push({ [path]: CONFLICT });
  assert.match(await run(stage), /^blocked:.* new$/);
  const thread = (await read(stage)).threads.at(-1);
  assert(thread, "A blocker needs a thread.");
  return thread;
}

/** A model that finds these blockers on the one line of pay.js. */
function finding(...messages: string[]): Pick<RunOptions, "models"> {
  const findings = messages.map((message) => ({ path: "pay.js", quote: SOUND.trim(), severity: "blocker", message }));
  const model: Model = {
    name: "contract",
    price: { input: 0, cachedInput: 0, cacheWrite: 0, output: 0 },
    ask: async ({ pass }) => ({
      kind: "complete",
      text: JSON.stringify(pass === "review" ? { findings } : { results: [] }),
    }),
  };
  return { models: { deep: model, triage: model } };
}

const CHECKS: Record<string, ForgeCheck["check"]> = {
  async "keeps a blocker through other pushes, clears it with a fix, and opens a new thread if it returns"(stage) {
    const first = await block(stage);
    await stage.push({ "other.js": SOUND });
    assert.equal(await run(stage), "blocked: carried");
    assert.deepEqual(
      (await read(stage)).threads.map(({ url }) => url),
      [first.url],
    );
    await stage.push({ "pay.js": SOUND });
    assert.equal(await run(stage), "passed: fixed");
    assert.match((await read(stage)).threads[0]?.body ?? "", /^\W*Fixed in/);
    assert.notEqual((await block(stage)).url, first.url);
  },

  async "lets only a person whom dismissal.by allows dismiss, gives their reason, and follows a reopening"(stage) {
    const { author, writer } = stage.people;
    const thread = await block(stage);
    await stage.setResolved(thread, author);
    assert.equal(await run(stage, { toml: 'dismissal.by = "not-author"' }), "blocked: carried");
    await stage.setResolved(thread);
    await stage.reply(thread, writer, "It is a sample");
    assert.equal(await run(stage), "blocked: carried");
    await stage.setResolved(thread, writer);
    assert.equal(await run(stage, { toml: 'dismissal.by = "writers"' }), "passed: dismissed");
    const [{ replies: [reply] = [] } = {}] = (await read(stage)).threads;
    assert.deepEqual([reply?.author?.login, reply?.body, reply?.trusted], [writer, "It is a sample", false]);
    await stage.setResolved(thread);
    assert.equal(await run(stage), "blocked: carried");
    assert.equal(await (await stage.open()).isWriter("a-stranger"), false);
  },

  async "lets two findings on one line be dismissed one at a time"(stage) {
    await stage.push({ "pay.js": SOUND });
    assert.equal(
      await run(stage, finding("A retry charges twice", "Nothing checks the card's owner")),
      "blocked: new new",
    );
    const [one, other] = (await read(stage)).threads;
    assert(one && other, "Each blocker needs a thread.");
    await stage.setResolved(one, stage.people.writer);
    assert.equal(await run(stage, finding()), "blocked: carried dismissed");
    await stage.setResolved(other, stage.people.writer);
    assert.equal(await run(stage, finding()), "passed: dismissed dismissed");
  },

  async "does not let an edited thread dismiss another finding"(stage) {
    const [target, decoy] = [await block(stage), await block(stage, "ship.js")];
    await stage.setResolved(decoy, stage.people.writer);
    await stage.edit(decoy, target.body);
    assert.equal(await run(stage), "blocked: carried carried");
  },

  async "opens a deleted thread again"(stage) {
    await stage.remove(await block(stage));
    assert.equal(await run(stage), "blocked: carried");
    assert.equal((await read(stage)).threads.length, 1);
  },

  async "believes no stranger's marker"(stage) {
    await stage.push({ "pay.js": SOUND });
    assert.equal(await run(stage), "passed:");
    const clean = (await read(stage)).reviews.at(-1);
    await block(stage);
    await stage.postAsAuthor(clean?.body ?? "");
    const { reviews } = await read(stage);
    assert.notEqual(reviews.at(-1)?.body, clean?.body);
    assert.equal(await run(stage), "blocked: carried");
  },

  async "fails rather than start again when earlier reviews cannot be read"(stage) {
    await block(stage);
    await stage.refuseReading();
    await assert.rejects(run(stage), ForgeFailure);
  },

  async "posts nothing when the head moves during the review"(stage) {
    await stage.push({ "pay.js": SOUND });
    const onStart = async (): Promise<void> => void (await stage.push({ "pay.js": CONFLICT }));
    assert.equal(await run(stage, { onStart }), "blocked:");
    assert.deepEqual((await read(stage)).reviews, []);
  },

  async "does not pass over the blocker of a run that writes at the same moment"(stage) {
    await stage.push({ "pay.js": SOUND });
    let rival: Promise<string> | undefined;
    const overrides = (forge: Forge): Partial<Forge> => ({
      async post(draft) {
        rival ??= run(stage, finding("A retry charges twice"));
        await rival;
        return forge.post(draft);
      },
    });
    assert.match(await run(stage, { ...finding(), overrides }), /^blocked/);
    assert.equal(await run(stage, finding()), "blocked: carried");
  },
};

/** Run each on a stage of its own. */
export const FORGE_CONTRACT: readonly ForgeCheck[] = Object.entries(CHECKS).map(([name, check]) => ({ name, check }));
