// Puts what a release stored back where that release left it, for the present code to go on from.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openRepository } from "@demur/adapters/git";
import { parseSettings, type ReviewRequest, review } from "@demur/engine";
import type { Subject } from "@demur/marker";
import { createRepo, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import { expect, onTestFinished } from "vitest";
import { createWorld } from "../../apps/cli/src/world.fixture.js";
import { blind, Page, scriptedModel } from "../../packages/engine/tests/kit/index.js";

type ReplayScript = typeof blind;

/** A text, its bytes, one line many times over, or null for a file that the commit deletes. */
type RecordedContent = string | { base64: string } | { line: string; times: number } | null;

/** The first is the base. `object` is the commit as git stores it, and `files` are those that it changes. */
type RecordedCommits = { id: string; object: string; files: Record<string, RecordedContent> }[];

interface StoredPullRequest {
  commits: RecordedCommits;
  subject: Subject;
  /** The text of a settings file. */
  settings?: string;
  reviews: string[];
  threads?: { body: string; dismissedBy?: string; reason?: string }[];
}

export function statesOf(findings: { fingerprint: string; status: string }[]): Record<string, string> {
  return Object.fromEntries(findings.map(({ fingerprint, status }) => [fingerprint, status]));
}

/** The pull request on real git. `run` reviews its head and publishes, and by default the model is `blind`. */
export function replayPullRequest({ commits, subject, settings = "", reviews, threads = [] }: StoredPullRequest) {
  const repo = createRepo();
  onTestFinished(repo.remove);
  replay(repo, commits);
  const page = new Page();
  page.reviews = reviews.map((body) => ({ body, tampered: false }));
  page.threads = threads.map(({ body, dismissedBy, reason }) => ({ body, dismissedBy, reason, tampered: false }));

  async function run(script: ReplayScript = blind, request: Partial<ReviewRequest> = {}) {
    const repository = await openRepository(repo.dir, { env: gitEnvironment() });
    onTestFinished(() => repository.close());
    const calls: Parameters<ReplayScript>[0][] = [];
    const model = scriptedModel("deep", 1, (call, answer) => {
      calls.push(call);
      return script(call, answer);
    });
    const target = await repository.target({ range: "main..HEAD", include: "commits" });
    const result = await review(
      { ...target, subject, settings: parseSettings(settings).settings, ...request },
      { repository, models: { kind: "ready", deep: model, triage: model }, history: async () => page.history() },
    );
    page.publish(result);
    return { ...result, calls };
  }
  return { repo, page, run };
}

/** A working copy with the state file at `path`. Left to itself, `model` finds nothing and answers no recheck. */
export async function replayStateFile(commits: RecordedCommits, { path, text }: { path: string; text: string }) {
  const { repo, model, outside, demur } = await createWorld();
  replay(repo, commits);
  const state = join(repo.dir, path);
  mkdirSync(dirname(state), { recursive: true });
  writeFileSync(state, text);
  const settings = join(outside, "settings.toml");
  writeFileSync(settings, model.settings);

  /** Runs `demur review`, and gives its JSON report. */
  async function run(...flags: string[]) {
    const { stdout, stderr } = await demur(["review", ...flags, "--config", settings, "--format", "json"]);
    expect(stdout, stderr).not.toBe("");
    return JSON.parse(stdout);
  }
  return { repo, model, run };
}

/** Leaves the branch as one commit, and none of those that stored state names but the base. */
export function squashAndPrune(repo: TestRepo): void {
  const [oldest = ""] = repo.git("rev-list", "--reverse", "main..HEAD").split("\n");
  repo.git("reset", "-q", "--soft", "main");
  repo.commit({}, "Squash");
  repo.git("update-ref", "-d", "ORIG_HEAD");
  repo.git("reflog", "expire", "--expire=now", "--all");
  repo.git("prune", "--expire=now");
  // Any later commit would have kept this one.
  expect(() => repo.git("cat-file", "-e", oldest)).toThrow();
}

/** Makes the stored commits again, ids and all, as `main` and `feature`. */
function replay(repo: TestRepo, commits: RecordedCommits): void {
  repo.git("rm", "-rfq", "--ignore-unmatch", ".");
  for (const [index, { id, object, files }] of commits.entries()) {
    for (const [path, content] of Object.entries(files)) repo.write({ [path]: expanded(content) });
    repo.git("add", "--all");
    const tree = repo.git("write-tree");
    repo.write({ ".git/object": object });
    expect(object).toContain(`tree ${tree}\n`);
    expect(repo.git("hash-object", "-w", "-t", "commit", ".git/object")).toBe(id);
    if (index === 0) repo.git("update-ref", "refs/heads/main", id);
    if (index === commits.length - 1) repo.git("update-ref", "refs/heads/feature", id);
  }
  repo.git("symbolic-ref", "HEAD", "refs/heads/feature");
}

function expanded(content: RecordedContent): string | Uint8Array | null {
  if (content === null || typeof content === "string") return content;
  return "base64" in content ? Buffer.from(content.base64, "base64") : content.line.repeat(content.times);
}
