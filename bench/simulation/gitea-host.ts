import { reviewOn } from "@demur/adapters/forge";
import { openPullRequest } from "@demur/adapters/gitea";
import type { Models, ReviewRequest } from "@demur/engine";
import { decodeTag } from "@demur/marker";
import { createRepo } from "@demur/testkit/git";
import { DAMAGE } from "../../packages/engine/tests/kit/index.js";
import type { GiteaPull } from "../../tests/real/gitea/pull.js";
import type { GiteaDaemon, GiteaRepository } from "../../tests/real/gitea/server.js";
import { GitCommits } from "./git-commits.js";
import type { OpenHost, Published, SimulatedHost, SimulatedThread, StateLoss } from "./host.js";
import { runOverHttp, UNREAD } from "./over-http.js";
import type { Push, Storyline } from "./script.js";

/** Plays each history in a repository of its own, on a real server. */
export function giteaHost(gitea: GiteaDaemon): OpenHost {
  return async ({ settings, pushes: [first] }: Storyline): Promise<SimulatedHost> => {
    if (!first) throw new Error("The history has no push.");
    const clone = createRepo();
    const commits = new GitCommits(clone);
    clone.git("symbolic-ref", "HEAD", "refs/heads/feature");
    clone.git("update-ref", "refs/heads/main", commits.idOf(first.base));
    clone.git("update-ref", "HEAD", commits.idOf(first.head));
    const repository = await gitea.host(clone);
    await gitea.owner.api("POST", `/repos/${repository.fullName}/labels`, { name: UNREAD, color: "#ffffff" });
    return new GiteaHost(gitea, repository, await repository.open(), commits, settings);
  };
}

class GiteaHost implements SimulatedHost {
  constructor(
    private readonly gitea: GiteaDaemon,
    private readonly repository: GiteaRepository,
    private readonly pull: GiteaPull,
    private readonly commits: GitCommits,
    private readonly settings: string,
  ) {}

  async push({ head, base, gone }: Push): Promise<void> {
    const { clone, gitDir } = this.repository;
    const [baseId, headId] = [this.commits.idOf(base), this.commits.idOf(head)];
    if (baseId !== clone.git("rev-parse", "origin/main")) {
      clone.git("push", "--quiet", "--force", "origin", `${baseId}:refs/heads/main`);
    }
    clone.git("update-ref", "HEAD", headId);
    await this.pull.push();
    this.commits.lose(gone, gitDir);
  }

  async run(models: Models, recheck?: ReviewRequest["recheck"]): Promise<Published> {
    const { url: serverUrl, bot, maintainer } = this.gitea;
    const [{ fullName: repository }, { number }] = [this.repository, this.pull];
    const labels = models.kind === "ready" ? [] : [UNREAD];
    await maintainer.api("PUT", `/repos/${repository}/issues/${number}/labels`, { labels });
    return runOverHttp(models, this.settings, async (served) => {
      const forge = await openPullRequest({ serverUrl, repository, number, token: bot.token, env: served.env });
      return reviewOn(forge, { ...served, recheck, publish: true, unasked: {} });
    });
  }

  async threads(): Promise<SimulatedThread[]> {
    const { pull } = this;
    const { maintainer } = this.gitea;
    return (await pull.comments()).map((comment) => {
      const { fingerprint = "", message = "" } = decodeTag(comment.body)?.finding ?? {};
      return {
        id: comment.id,
        fingerprint,
        message,
        resolved: comment.resolver !== null,
        setResolved: (resolved) => (resolved ? pull.resolve : pull.unresolve)(maintainer, comment),
        delete: () => pull.delete(maintainer, comment),
      };
    });
  }

  /**
   * A writer can edit only the page's copy of a review, which must change nothing. The stored copy cannot be spoilt at
   * all, so in place of that the site's administrator deletes the review, and its threads with it.
   */
  async damage(...[how, which]: Parameters<SimulatedHost["damage"]>): Promise<StateLoss> {
    const { pull } = this;
    const { owner, maintainer } = this.gitea;
    let loss: StateLoss = "none";
    for (const review of (await pull.reviews()).slice(which === "all" ? 0 : -1)) {
      const { body = `Edited. ${review.body}`, tampered } = DAMAGE[how](review.body);
      if (tampered) await pull.edit(maintainer, review, body);
      else await owner.api("DELETE", `${pull.path}/reviews/${review.id}`);
      if (!tampered) loss = "traceless";
    }
    return loss;
  }

  close(): Promise<void> {
    return this.repository.close();
  }
}
