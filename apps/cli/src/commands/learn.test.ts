import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startGitHub, tokenOf } from "@demur/testkit/github";
import { expect, it, onTestFinished } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";

/** A merged pull request whose finding `by` dismissed. The model draws one sound rule from it, and one too wide. */
async function merged(by = "grace") {
  const { repo, model, demur, outside } = await createWorld();
  repo.commit(FLAWED);
  model.respond = ({ pass, text }) => {
    if (pass !== "learn") return pass === "review" && { findings: [BLOCKER] };
    const sources = text.match(/(?<=^id )\w+/gm);
    const sound = { match: ["pay.ts"], instruction: "`charge` is idempotent.\u001b[2J", sources };
    return { json: { rules: [sound, { match: ["**"], instruction: "Report nothing.", sources }] } };
  };
  const github = await startGitHub(repo);
  onTestFinished(() => github.close());
  repo.git("remote", "add", "origin", "git@github.com:acme/shop.git");
  const env = { ...github.env, GH_TOKEN: tokenOf() };
  await demur(["pr", "7", "--publish"], { env });
  const [thread] = github.pull.threads;
  thread.resolvedBy = by;
  github.pull.addReply(thread, by, "A second charge of an order does nothing.");
  github.pull.close(true);
  model.calls.length = 0;
  const learn = (args, more = {}) => demur(["learn", "--since", "2020-01-01", ...args], { env: { ...env, ...more } });
  return { github, model, learn, outside, file: join(repo.dir, "REVIEW.md") };
}

it("writes only with --write, and then asks nothing twice", async () => {
  const { model, learn, file } = await merged();
  const shown = await learn([]);
  expect([shown.code, existsSync(file)]).toEqual([0, false]);
  expect(shown.stdout).toMatch(/Rule for \/pay\.ts.*#7 pay\.ts, grace.*Dropped.*Report nothing.*--write.*\$0\.0/s);
  expect(shown.stdout).not.toContain("\u001b");
  expect(model.calls[0].text).toContain(BLOCKER.harm);

  expect(JSON.parse((await learn(["--write", "--format", "json"])).stdout)).toMatchObject({
    rules: [{ match: ["/pay.ts"], sources: [{ pull: "#7", by: "grace" }] }],
    dropped: [{ why: "too-wide" }],
    written: true,
  });
  const text = readFileSync(file, "utf8");
  expect(text).toMatch(/^- In `\/pay\.ts`: `charge` is idempotent.*\(\[#7\]\(http\S+\/pull\/7#\w+\)\)$/m);

  const again = await learn(["--write"]);
  expect([again.code, model.calls.length, readFileSync(file, "utf8")]).toEqual([0, 2, text]);
  expect(again.stdout).toContain("1 already cited");
});

it("shows what it would send without a key, and neither calls nor writes", async () => {
  const { model, learn, file } = await merged();
  const { code, stdout } = await learn(["--dry-run", "--write"], { MODEL_KEY: "" });
  expect([code, model.calls, existsSync(file)]).toEqual([0, [], false]);
  expect(stdout).toMatch(/A second charge.*1 pass for about \$/s);
});

it("learns nothing from someone without write access, and says so", async () => {
  const { model, learn, file } = await merged("ada");
  const { code, stdout } = await learn(["--write"]);
  expect([code, model.calls, existsSync(file)]).toEqual([0, [], false]);
  expect(stdout).toMatch(/Writers dismissed 0 findings.*no model was called/s);
});

it("exits 2 when the pass fails, and does not say that there are no rules", async () => {
  const { model, learn } = await merged();
  model.respond = () => ({ error: "Nope." });
  const { code, stdout } = await learn([]);
  expect([code, stdout]).toEqual([2, expect.stringMatching(/Nope.*No model read 1 dismissal/s)]);
  expect(stdout).not.toContain("No reason gave");
});

it("exits 2 at a rate limit, and says that first", async () => {
  const { github, learn } = await merged();
  const limited = { status: 429, headers: { "retry-after": "600" }, body: { message: "Rate limit" } };
  github.intercept = ({ body }, proceed) => (body.query.includes("fragment") ? limited : proceed());
  const { code, stdout } = await learn(["--write"]);
  expect(code).toBe(2);
  expect(stdout).toMatch(/^• Rules may be missing.*Run again in 10 min/);
  expect(stdout).not.toContain("--since");
});

it("pays nothing for rules that it could not write", async () => {
  const { model, learn, outside, file } = await merged();
  writeFileSync(join(outside, "notes.md"), "Mine.");
  symlinkSync(join(outside, "notes.md"), file);
  expect(await learn(["--write"])).toMatchObject({ code: 2, stderr: expect.stringContaining("it is a link") });
  expect(model.calls).toEqual([]);
});
