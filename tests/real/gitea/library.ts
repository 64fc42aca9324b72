import { type Forge, type PullReview, type RunOptions, reviewOn } from "@demur/adapters/forge";
import { openPullRequest } from "@demur/adapters/gitea";
import { startHostedScene } from "@demur/testkit/scene";
import { onTestFinished } from "vitest";
import type { GiteaDaemon } from "./server.js";

/** An open pull request that adds `files`, and runs on it through the library, which is quicker than the command. */
export async function openedOn(gitea: GiteaDaemon, files: Record<string, string>, settings = "") {
  const scene = await startHostedScene({ settings }, gitea.host);
  onTestFinished(scene.close);
  const { host, env } = scene;
  const pull = await host.open(files);
  const access = { serverUrl: host.proxy.url, repository: host.fullName, token: gitea.bot.token, env };
  const open = (more = {}): Forge => openPullRequest({ ...access, number: pull.number, ...more });
  const run = (options: Partial<RunOptions> = {}, forge = open()) =>
    reviewOn(forge, { env, publish: true, ...options }) as Promise<PullReview>;
  return { ...scene, pull, open, run };
}

export function statusesOf({ review }: PullReview): string[] {
  return review.findings.map(({ status }) => status).sort();
}
