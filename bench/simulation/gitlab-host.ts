import { join } from "node:path";
import { locateMergeRequest, reviewMergeRequest } from "@demur/adapters/gitlab";
import type { Models, ReviewRequest } from "@demur/engine";
import { decodeTag } from "@demur/marker";
import { createRepo, type TestRepo } from "@demur/testkit/git";
import { type LoopbackGitLab, startGitLab, tokenOf } from "@demur/testkit/gitlab";
import { DAMAGE } from "../../packages/engine/tests/kit/index.js";
import { GitCommits } from "./git-commits.js";
import type { Published, SimulatedHost, SimulatedThread, StateLoss } from "./host.js";
import { runOverHttp, UNREAD } from "./over-http.js";
import type { Push, Storyline } from "./script.js";

const MAINTAINER = "grace";

/** Plays a history through git and HTTP. In every other one, GitLab resolves outdated discussions by itself. */
export async function gitLabHost({ settings, seed }: Storyline): Promise<SimulatedHost> {
  const repo = createRepo();
  const gitlab = await startGitLab(repo);
  gitlab.mergeRequest.resolvesOutdated = seed % 2 === 1;
  return new GitLabHost(repo, new GitCommits(repo), gitlab, settings);
}

class GitLabHost implements SimulatedHost {
  constructor(
    private readonly repo: TestRepo,
    private readonly commits: GitCommits,
    private readonly gitlab: LoopbackGitLab,
    private readonly settings: string,
  ) {}

  async push({ head, base, gone }: Push): Promise<void> {
    const { repo, commits } = this;
    repo.git("update-ref", "refs/heads/main", commits.idOf(base));
    repo.git("update-ref", "refs/heads/feature", commits.idOf(head));
    this.gitlab.mergeRequest.refresh();
    commits.lose(gone, join(repo.dir, ".git"));
  }

  run(models: Models, recheck?: ReviewRequest["recheck"]): Promise<Published> {
    const { gitlab } = this;
    gitlab.mergeRequest.labels = models.kind === "ready" ? [] : [UNREAD];
    return runOverHttp(models, this.settings, async (served) => {
      const env = { ...served.env, ...gitlab.env, ...gitlab.pipelineEnv() };
      const address = locateMergeRequest(undefined, { env });
      const outcome = await reviewMergeRequest({
        ...served,
        ...address,
        env,
        token: tokenOf(),
        recheck,
        publish: true,
      });
      if (gitlab.mergeRequest.quickActions.length > 0) throw new Error(gitlab.mergeRequest.quickActions.join("\n"));
      return outcome;
    });
  }

  async threads(): Promise<SimulatedThread[]> {
    const { mergeRequest } = this.gitlab;
    return mergeRequest.threads.map((thread) => {
      const { fingerprint = "", message = "" } = decodeTag(thread.notes[0].body)?.finding ?? {};
      return {
        id: thread.id,
        fingerprint,
        message,
        resolved: thread.resolved?.by === MAINTAINER,
        async setResolved(resolved: boolean): Promise<void> {
          mergeRequest.setResolved(thread);
          if (resolved) mergeRequest.setResolved(thread, MAINTAINER);
        },
        delete: async () => void mergeRequest.discussions.splice(mergeRequest.discussions.indexOf(thread), 1),
      };
    });
  }

  async damage(...[how, which]: Parameters<SimulatedHost["damage"]>): Promise<StateLoss> {
    const { mergeRequest } = this.gitlab;
    for (const note of mergeRequest.loneNotes.slice(which === "all" ? 0 : -1)) {
      const { body = `Edited. ${note.body}`, tampered } = DAMAGE[how](note.body);
      if (tampered) mergeRequest.edit(note, MAINTAINER, body);
      else note.body = body;
    }
    return "visible";
  }

  async close(): Promise<void> {
    await this.gitlab.close();
    this.repo.remove();
  }
}
