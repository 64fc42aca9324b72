import { type HostedScene, type SceneBase, startHostedScene } from "@demur/testkit/scene";
import { type CommandRun, demurWith } from "../command.js";
import type { GiteaPull } from "./pull.js";
import type { GiteaRepository } from "./repository.js";
import type { GiteaDaemon } from "./server.js";

export interface GiteaScene extends HostedScene<GiteaRepository> {
  /** Runs the built `demur pr URL --publish --status` as the bot, through the proxy. */
  review(pull: GiteaPull): Promise<CommandRun>;
}

/** A fresh repository on the server, and a model that reports the lines made by `flaw`. */
export async function startGiteaScene(gitea: GiteaDaemon, base: SceneBase = {}): Promise<GiteaScene> {
  const scene = await startHostedScene(base, gitea.host);
  const { env, repo, host } = scene;
  return {
    ...scene,
    review: ({ page }) => demurWith(env, repo.dir, "pr", `${host.proxy.url}${page}`, "--publish", "--status"),
  };
}
