import { act } from "../workflows/act.js";
import type { GiteaRepository } from "./repository.js";
import type { GiteaDaemon } from "./server.js";
import { until } from "./until.js";

interface RunnerTask {
  id: string;
  /** The job, as the server rewrote it, in base64. */
  workflowPayload: string;
  context: Record<"event_name" | "server_url" | "api_url" | "repository" | "run_id" | "actor" | "token", string> & {
    event: object;
  };
  secrets: Record<string, string>;
}

export interface FinishedJob {
  event: string;
  passed: boolean;
  log: string;
}

/**
 * Registers as the repository's runner. The function that it gives waits for the server's next job, and runs that with
 * `act`, on which Gitea's own runner is built. So the event, the workflow and the secrets are the server's.
 */
export async function registerRunner(
  { url, owner }: GiteaDaemon,
  { fullName, clone }: GiteaRepository,
): Promise<() => Promise<FinishedJob>> {
  const call = async <Reply>(method: string, body: object, identity?: Record<string, string>): Promise<Reply> => {
    const response = await fetch(`${url}/api/actions/runner.v1.RunnerService/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...identity },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method}: ${response.status} ${await response.text()}`);
    return (await response.json()) as Reply;
  };
  const { token } = await owner.api<{ token: string }>("POST", `/repos/${fullName}/actions/runners/registration-token`);
  const registration = { name: "act", token, version: "0", labels: ["ubuntu-latest"] };
  const { runner } = await call<{ runner: { uuid: string; token: string } }>("Register", registration);
  const identity = { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token };

  return async () => {
    const { id, workflowPayload, context, secrets } = await until("there is a job", async () => {
      return (await call<{ task?: RunnerTask }>("FetchTask", { tasksVersion: "0" }, identity)).task;
    });
    const workflow = ".git/job.yml";
    clone.write({ [workflow]: Buffer.from(workflowPayload, "base64") });
    const { code, stdout, stderr } = await act({
      dir: clone.dir,
      workflow,
      event: context.event_name,
      payload: context.event,
      variables: {
        GITEA_ACTIONS: "true",
        // With its last slash, act would not find the Action.
        GITHUB_SERVER_URL: context.server_url.replace(/\/$/, ""),
        GITHUB_API_URL: context.api_url,
        GITHUB_REPOSITORY: context.repository,
        GITHUB_RUN_ID: context.run_id,
        GITHUB_ACTOR: context.actor,
      },
      secrets: { ...secrets, GITHUB_TOKEN: context.token },
    });
    const result = code === 0 ? "RESULT_SUCCESS" : "RESULT_FAILURE";
    await call("UpdateTask", { state: { id, result, stoppedAt: new Date().toISOString() } }, identity);
    return { event: context.event_name, passed: code === 0, log: stdout + stderr };
  };
}
