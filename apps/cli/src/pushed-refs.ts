// What is about to be pushed, as git or a hook manager tells a pre-push hook.
import { DemurError } from "@demur/engine";
import type { Session } from "./session.js";

export interface PushedRef {
  /** A full ref, or whatever else the user named, such as HEAD or an id. */
  source: string;
  /** An id, or else `source` again. */
  commit: string;
  remoteRef: string;
  /** Absent when the remote has no such ref yet. */
  remoteCommit?: string;
}

export const BRANCHES = "refs/heads/";
const NO_COMMIT = /^0+$/;

export async function readPush({ terminal, env }: Session): Promise<{ refs: PushedRef[]; remote?: string }> {
  const input = await terminal.readInput();
  const refs = parsePushes(input ?? "");
  const named = refs.length === 0 && fromPreCommit(env);
  if (named) return { refs: [named], remote: env.PRE_COMMIT_REMOTE_NAME };
  if (input !== undefined) return { refs };
  throw new DemurError(
    "This command is for git, which names the pushed refs on stdin, so nothing was reviewed.\n" +
      'Install it with "demur init --hook". Under lefthook, set "use_stdin: true".',
  );
}

/** Deletions, tags and notes do not. A branch that goes to a ref such as Gerrit's refs/for/main does. */
export function bringsCode({ source, commit, remoteRef }: PushedRef): boolean {
  if (NO_COMMIT.test(commit) || remoteRef.startsWith("refs/tags/")) return false;
  return remoteRef.startsWith(BRANCHES) || source.startsWith(BRANCHES) || source === "HEAD";
}

function parsePushes(input: string): PushedRef[] {
  const lines = input.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).map((line) => {
    const [, source, commit, remoteRef, remote] = /^(.+) ([\da-f]{40,64}) (\S+) ([\da-f]{40,64})$/.exec(line) ?? [];
    if (source && commit && remoteRef && remote) {
      return { source, commit, remoteRef, remoteCommit: NO_COMMIT.test(remote) ? undefined : remote };
    }
    throw new DemurError(
      `"${line.slice(0, 200)}" is not what git gives a pre-push hook, so nothing was reviewed.\nPass the hook's stdin on unchanged.`,
    );
  });
}

/** The pre-commit framework keeps stdin for itself. It names no commits for a first push, and no branch when run by hand. */
function fromPreCommit(env: Session["env"]): PushedRef | undefined {
  const commit = env.PRE_COMMIT_TO_REF || env.PRE_COMMIT_LOCAL_BRANCH;
  if (!commit) return undefined;
  const remoteRef = env.PRE_COMMIT_REMOTE_BRANCH || `${BRANCHES}HEAD`;
  return { source: env.PRE_COMMIT_LOCAL_BRANCH || commit, commit, remoteRef, remoteCommit: env.PRE_COMMIT_FROM_REF };
}
