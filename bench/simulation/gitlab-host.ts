import { locateMergeRequest, reviewMergeRequest } from "@demur/adapters/gitlab";
import type { Model, ModelRequest, Models, ReviewRequest } from "@demur/engine";
import { decodeTag } from "@demur/marker";
import { createRepo, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import { type LoopbackGitLab, startGitLab, tokenOf } from "@demur/testkit/gitlab";
import { type ModelCall, type Scripted, startModelServer } from "@demur/testkit/models";
import { DAMAGE } from "../../packages/engine/tests/kit/index.js";
import type { SimulatedCommit } from "./branch.js";
import type { Published, SimulatedHost, SimulatedThread } from "./host.js";
import { textsOf } from "./render.js";
import type { Push, Storyline } from "./script.js";

const MAINTAINER = "grace";
/** `demur mr` refuses to run without a key, so a run that no model reads is one that `[skip]` excuses. */
const UNREAD = "unread";

/** Plays a history through git and HTTP. In every other one, GitLab resolves outdated discussions by itself. */
export async function gitLabHost({ settings, seed }: Storyline): Promise<SimulatedHost> {
  const repo = createRepo();
  repo.git("config", "core.logAllRefUpdates", "false");
  const gitlab = await startGitLab(repo);
  gitlab.mergeRequest.resolvesOutdated = seed % 2 === 1;
  return new GitLabHost(repo, gitlab, `${settings}\nskip.labels = ["${UNREAD}"]\n`);
}

class GitLabHost implements SimulatedHost {
  readonly #ids = new Map<SimulatedCommit, string>();
  #paths: string[] = [];

  constructor(
    private readonly repo: TestRepo,
    private readonly gitlab: LoopbackGitLab,
    private readonly settings: string,
  ) {}

  async push({ head, base, gone }: Push): Promise<void> {
    const { repo } = this;
    repo.git("update-ref", "refs/heads/main", this.#idOf(base));
    repo.git("update-ref", "refs/heads/feature", this.#idOf(head));
    this.gitlab.mergeRequest.refresh();
    const lost = [...this.#ids].filter(([commit]) => gone.has(commit));
    for (const [, id] of lost) repo.git("update-ref", "-d", `refs/keep-around/${id}`);
    if (lost.length > 0) repo.git("prune", "--expire=now");
  }

  async run(models: Models, recheck?: ReviewRequest["recheck"]): Promise<Published> {
    const { gitlab } = this;
    gitlab.mergeRequest.labels = models.kind === "ready" ? [] : [UNREAD];
    // A server for each run, since two runs at once have a model each.
    const server = await startModelServer({ respond: (call) => models.kind === "ready" && relay(call, models.deep) });
    const env = { ...gitEnvironment(), ...gitlab.env, ...gitlab.pipelineEnv(), ...server.env };
    const settingsFile = { source: "the simulation", content: this.settings + server.settings };
    const options = {
      ...locateMergeRequest(undefined, { env }),
      env,
      token: tokenOf(),
      settingsFile,
      recheck,
      publish: true,
    };
    const outcome = await reviewMergeRequest(options).finally(server.close);
    if (outcome.kind === "closed") throw new Error("The merge request is closed.");
    const faults = [outcome.failure ?? [], outcome.warnings, gitlab.mergeRequest.quickActions].flat();
    if (faults.length > 0) throw new Error(faults.join("\n"));
    return { review: outcome.review, stored: "everything" };
  }

  threads(): SimulatedThread[] {
    const { mergeRequest } = this.gitlab;
    return mergeRequest.threads.map((thread) => {
      const { fingerprint = "", message = "" } = decodeTag(thread.notes[0].body)?.finding ?? {};
      return {
        id: thread.id,
        fingerprint,
        message,
        resolved: thread.resolved?.by === MAINTAINER,
        setResolved(resolved: boolean): void {
          mergeRequest.setResolved(thread);
          if (resolved) mergeRequest.setResolved(thread, MAINTAINER);
        },
        delete: () => mergeRequest.discussions.splice(mergeRequest.discussions.indexOf(thread), 1),
      };
    });
  }

  damage(...[how, which]: Parameters<SimulatedHost["damage"]>): void {
    const { mergeRequest } = this.gitlab;
    for (const note of mergeRequest.loneNotes.slice(which === "all" ? 0 : -1)) {
      const { body = `Edited. ${note.body}`, tampered } = DAMAGE[how](note.body);
      if (tampered) mergeRequest.edit(note, MAINTAINER, body);
      else note.body = body;
    }
  }

  async close(): Promise<void> {
    await this.gitlab.close();
    this.repo.remove();
  }

  #idOf(commit: SimulatedCommit): string {
    const known = this.#ids.get(commit);
    if (known) return known;
    const { repo } = this;
    const parents = commit.parents.flatMap((parent) => ["-p", this.#idOf(parent)]);
    const texts = textsOf(commit.tree);
    repo.write({ ...Object.fromEntries(this.#paths.map((path) => [path, null])), ...texts });
    this.#paths = Object.keys(texts);
    repo.git("add", "--all");
    const id = repo.git("commit-tree", repo.git("write-tree"), ...parents, "-m", `Commit ${this.#ids.size}`);
    repo.git("update-ref", `refs/keep-around/${id}`, id);
    this.#ids.set(commit, id);
    return id;
  }
}

/** Puts a request that arrived over HTTP to the simulated model, and its reply into the provider's terms. */
async function relay({ pass, body }: ModelCall, model: Model): Promise<Scripted> {
  const messages = (body.messages as { role: "user"; content: string }[]).map(({ role, content }) => ({
    role,
    text: content,
  }));
  const reply = await model.ask({ pass: pass as ModelRequest["pass"], messages, schema: {}, maxTokens: 0 });
  if (reply.kind === "complete") return { content: reply.text };
  if (reply.kind === "unfinished") return { finish: "length" };
  return { error: reply.detail, status: reply.retry === "later" ? 503 : 400, headers: { "retry-after": "0" } };
}
