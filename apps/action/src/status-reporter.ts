import { type Access, type CommitStatus, setCommitStatus } from "@demur/adapters/github";

/** A cancelled job is killed ten seconds after the first signal. */
const PARTING_MS = 5000;

export interface StatusReporter {
  /** Throws when GitHub refuses. */
  set(sha: string, state: CommitStatus["state"], description: string): Promise<void>;
  /** Marks the commit last reported on as failed. Never throws, and works after the run was cancelled. */
  abandon(description: string): Promise<void>;
}

export const NO_STATUS: StatusReporter = { set: async () => {}, abandon: async () => {} };

/** `expectedHead` is the commit to fail if the run ends before it learns of any other. */
export function statusReporter(access: Access, expectedHead: string | undefined): StatusReporter {
  const { GITHUB_RUN_ID: run } = access.env;
  const url = run && `${access.host.serverUrl}/${access.repository}/actions/runs/${run}`;
  let current = expectedHead;
  return {
    set(sha: string, state: CommitStatus["state"], description: string): Promise<void> {
      current = sha;
      return setCommitStatus(access, { sha, state, description, url });
    },
    async abandon(description: string): Promise<void> {
      if (!current) return;
      const parting = { ...access, signal: AbortSignal.timeout(PARTING_MS) };
      // The job fails either way, and the first failure is the one worth reporting.
      await setCommitStatus(parting, { sha: current, state: "error", description, url }).catch(() => {});
    },
  };
}
