import type { LocalRepository } from "@demur/adapters/git";
import { DemurError, plainText } from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { type LocalReviewFlags, reviewLocally } from "../local-review.js";
import { unblockAdvice } from "../output/advice.js";
import { describeFailure, mendable } from "../output/failure.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { rememberedPath } from "../state/location.js";

/** One line of what git gives a pre-push hook. */
interface PushedRef {
  /** A full ref, or whatever else the user named, such as HEAD or an id. */
  source: string;
  commit: string;
  remoteRef: string;
  /** Absent when the remote has no such ref yet. */
  remoteCommit?: string;
}

const BRANCHES = "refs/heads/";
const NO_COMMIT = /^0+$/;

export async function hookCommand(_hook: "pre-push", flags: LocalReviewFlags, session: Session): Promise<number> {
  const { terminal, signal, env } = session;
  const input = await terminal.readInput();
  if (input === undefined) {
    throw new DemurError(
      'This command is for git, which names the pushed refs on stdin.\nInstall it with "demur init --hook".',
    );
  }
  const pushes = parsePushes(input).filter(bringsCode);
  if (pushes.length === 0) return EXIT.passed;

  const codes: number[] = [];
  await withRepository(session, async (repository) => {
    for (const push of pushes) {
      // One branch that cannot be reviewed should not hide what the others hold.
      const outcome = await reviewPush(repository, push, flags, session).catch(mendable);
      signal.throwIfAborted();
      if (outcome instanceof DemurError) terminal.tell(describeFailure(outcome, env));
      codes.push(outcome instanceof DemurError ? EXIT.failed : outcome);
    }
  });
  if (codes.every((code) => code === EXIT.passed)) return EXIT.passed;
  terminal.tell('demur: the push was stopped. "git push --no-verify" pushes without a review.');
  return codes.includes(EXIT.blocked) ? EXIT.blocked : EXIT.failed;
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

/** Deletions, tags and notes do not. A branch that goes to a ref such as Gerrit's refs/for/main does. */
function bringsCode({ source, commit, remoteRef }: PushedRef): boolean {
  if (NO_COMMIT.test(commit) || remoteRef.startsWith("refs/tags/")) return false;
  return remoteRef.startsWith(BRANCHES) || source.startsWith(BRANCHES) || source === "HEAD";
}

async function reviewPush(
  repository: LocalRepository,
  push: PushedRef,
  flags: LocalReviewFlags,
  session: Session,
): Promise<number> {
  const { terminal } = session;
  const branch = await branchOf(repository, push);
  const base = await baseOf(repository, push, branch);
  const stateFile = await rememberedPath(repository, BRANCHES + branch);
  terminal.tell(
    plainText(`demur: reviewing ${branch}${base ? "" : " whole, as the remote has nothing to compare it with"}`),
  );
  const target = await repository.target({
    range: `${base ?? push.commit}..${push.commit}`,
    include: "commits",
    whole: !base,
  });
  const advice = unblockAdvice(branch === (await repository.branch()) ? [] : ["--branch", branch]);
  return reviewLocally(repository, { target, stateFile, notices: [], advice }, flags, session);
}

/** The local branch that is pushed. A commit that is on none is remembered under the name that it is pushed to. */
async function branchOf(repository: LocalRepository, { source, commit, remoteRef }: PushedRef): Promise<string> {
  if (source.startsWith(BRANCHES)) return source.slice(BRANCHES.length);
  const destination = remoteRef.replace(BRANCHES, "");
  const holders = await repository.branchesOf(`..${source === "HEAD" ? source : commit}`);
  return holders.includes(destination) ? destination : (holders[0] ?? destination);
}

/**
 * The default branch, as for a pull request, so that a force push or a push made without the hook hides nothing. Only
 * where that is no help is the branch compared with what the remote has. Undefined for a repository's first push.
 */
async function baseOf(
  repository: LocalRepository,
  { commit, remoteRef, remoteCommit }: PushedRef,
  branch: string,
): Promise<string | undefined> {
  const base = await repository.defaultBranch({ published: true });
  // A local default branch may be ahead of the remote's, and those commits go out with this push.
  if (base === BRANCHES + branch || (base === remoteRef && remoteCommit !== undefined)) return remoteCommit;
  if (base === undefined) {
    if (remoteCommit !== undefined || (await repository.branches()).length <= 1) return remoteCommit;
    throw new DemurError(
      `There is no origin/HEAD, main or master here, so it is not clear where ${branch} begins.\n` +
        'Run "git remote set-head origin --auto".',
    );
  }
  // A branch such as gh-pages shares no history with the default one.
  const target = await repository.target({ range: `${base}..${commit}`, include: "commits" }).catch(mendable);
  if (!(target instanceof DemurError)) return base;
  if (remoteCommit !== undefined) return remoteCommit;
  throw new DemurError(
    `${branch} is new to the remote, and no commit that it shares with ${base.replace(/^refs\/\w+\//, "")} was found, so it cannot be reviewed.\n` +
      'If this clone is shallow, run "git fetch --unshallow".',
  );
}
