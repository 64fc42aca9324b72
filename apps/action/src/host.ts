// The two kinds of server whose runners can run the Action.
import type { Forge, Pull } from "@demur/adapters/forge";
import * as gitea from "@demur/adapters/gitea";
import * as github from "@demur/adapters/github";
import { DemurError } from "@demur/engine";
import type { Env } from "./inputs.js";
import { isUnprivileged } from "./privilege.js";

export interface JobHost {
  token: string;
  open(number: number, signal: AbortSignal): Forge;
  /** The page of this run. */
  runUrl?: string;
  /** The job's result cannot be the gate, so a status is set whatever the inputs say. */
  needsStatus?: boolean;
  isUnprivileged(pull: Pull): boolean;
}

export function hostOf(env: Env, githubToken: string | undefined): JobHost {
  return gitea.isGiteaRunner(env) ? onGitea(env) : onGitHub(env, githubToken);
}

function onGitHub(env: Env, token: string | undefined): JobHost {
  if (!token) {
    throw new DemurError(
      'The input "github_token" is empty, so the pull request cannot be read.\n' +
        "Leave it out to use the job's own token, or check the name of the secret that fills it.",
    );
  }
  const [host, repository, run] = [github.hostFrom(env), env.GITHUB_REPOSITORY ?? "", env.GITHUB_RUN_ID];
  return {
    token,
    open: (number, signal) => github.openPullRequest({ host, repository, number, token, env, signal }),
    runUrl: `${host.serverUrl}/${repository}/actions${run ? `/runs/${run}` : ""}`,
    isUnprivileged: (pull) => isUnprivileged(pull, env),
  };
}

/** A run that is denied secrets there has no token either, so none gets as far as being unprivileged. */
function onGitea(env: Env): JobHost {
  const token = gitea.findToken(env);
  const { serverUrl, repository } = gitea.locateRepository({ env }) ?? {};
  return {
    token,
    open: (number, signal) =>
      gitea.openPullRequest({ ...gitea.locatePullRequest(String(number), { env }), token, env, signal }),
    runUrl: env.GITHUB_RUN_NUMBER && `${serverUrl}/${repository}/actions/runs/${env.GITHUB_RUN_NUMBER}`,
    needsStatus: true,
    isUnprivileged: () => false,
  };
}
