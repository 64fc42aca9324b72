import type { LocalRepository } from "@demur/adapters/git";
import { DemurError } from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { type LocalReviewFlags, reviewLocally } from "../local-review.js";
import { unblockAdvice } from "../output/advice.js";
import { describeFailure, mendable } from "../output/failure.js";
import { BRANCHES, bringsCode, type PushedRef, readPush } from "../pushed-refs.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { placeOf } from "../state/location.js";

/** Git names no branch when it has nothing to send, so this cannot be a failure. */
const READ_NOTHING =
  "demur: no pushed branch was named, so nothing was reviewed, although HEAD has unpushed commits.\n" +
  "  If this push sends any, the hook's stdin did not reach demur. Pass it on.";

export async function hookCommand(
  _hook: "pre-push",
  flags: LocalReviewFlags,
  session: Session,
  [remoteArgument]: string[] = [],
): Promise<number> {
  const { terminal, signal, env } = session;
  const { refs, remote = remoteArgument } = await readPush(session);
  if (refs.length === 0 && (await withRepository(session, (repository) => repository.hasUnpushed()))) {
    terminal.tell(READ_NOTHING);
  }
  const pushes = refs.filter(bringsCode);
  if (pushes.length === 0) return EXIT.passed;

  const codes: number[] = [];
  await withRepository(session, async (repository) => {
    for (const push of pushes) {
      // One branch that cannot be reviewed should not hide what the others hold.
      const outcome = await reviewPush(repository, { ...push, remote }, flags, session).catch(mendable);
      signal.throwIfAborted();
      if (outcome instanceof DemurError) terminal.tell(describeFailure(outcome, env));
      codes.push(outcome instanceof DemurError ? EXIT.failed : outcome);
    }
  });
  if (codes.every((code) => code === EXIT.passed)) return EXIT.passed;
  terminal.tell('demur: the push was stopped. "git push --no-verify" pushes without a review.');
  return codes.includes(EXIT.blocked) ? EXIT.blocked : EXIT.failed;
}

async function reviewPush(
  repository: LocalRepository,
  ref: PushedRef & { remote?: string },
  flags: LocalReviewFlags,
  session: Session,
): Promise<number> {
  const { remote, remoteRef, remoteCommit, commit: tip } = ref;
  const destination = remoteRef.replace(BRANCHES, "");
  const branch = await branchOf(repository, ref, destination);
  // A forced push may replace a commit that was never fetched.
  const push = { remote, branch: destination, commit: remoteCommit && (await repository.commitOf(remoteCommit)) };
  const target = await repository.target({ work: { branch, tip, push }, include: "commits" });
  const isCheckedOut = branch === (await repository.branch());
  const advice = unblockAdvice(isCheckedOut ? [] : ["--branch", branch]);
  const rerun = `"demur review --remember"${isCheckedOut ? "" : " on that branch"}`;
  const place = placeOf(repository, branch);
  return reviewLocally(repository, { target, branch, place, notices: [], advice, rerun }, flags, session);
}

/** The local branch that is pushed. A commit that is on none is remembered under the name that it is pushed to. */
async function branchOf(
  repository: LocalRepository,
  { source, commit }: PushedRef,
  destination: string,
): Promise<string> {
  if (source.startsWith(BRANCHES)) return source.slice(BRANCHES.length);
  const holders = await repository.branchesOf(source === "HEAD" ? source : commit);
  return holders.includes(destination) ? destination : (holders[0] ?? destination);
}
