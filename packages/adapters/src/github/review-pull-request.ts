import {
  DemurError,
  type Links,
  type Models,
  passesGate,
  type Review,
  type ReviewRequest,
  review,
  type Settings,
  type Verdict,
} from "@demur/engine";
import { engineInput, type ReviewChoices } from "./engine-input.js";
import { GitHubFailure } from "./failure.js";
import { dismissalNotices, historyReader, type Snapshot } from "./history.js";
import { linksTo } from "./links.js";
import { publish } from "./publish.js";
import { type Pull, readPull, whatMoved } from "./pull.js";
import { connect, type Session, withSession } from "./session.js";

export interface PullReviewOptions extends ReviewChoices {
  /** Post the review. Otherwise nothing is written to GitHub. */
  publish: boolean;
  /** Whether this run is denied secrets and write access by design, as those of forks and Dependabot are. */
  isUnprivileged?: (pull: Pull) => boolean;
  /** Called once the pull request has been read, before anything slow. */
  onStart?: (pull: Pull) => Promise<void>;
}

export interface PullReview {
  kind: "reviewed";
  review: Review;
  /** Whether the check should be green. */
  passed: boolean;
  /** "unchanged": the pull request already says all of this. "none": it was not asked for, or not possible. */
  publication: "posted" | "unchanged" | "none";
  /** Of the review that this run posted. */
  url?: string;
  /** Why the review could not be confirmed or posted. The run has then failed, whatever its verdict. */
  failure?: string;
  /** Lesser steps that failed. */
  warnings: string[];
  settings: Settings;
  links: Links;
}

/** Reviews a pull request as it stands now. One that is closed is left alone when publishing. */
export async function reviewPullRequest(options: PullReviewOptions): Promise<PullReview | { kind: "closed" }> {
  const connection = await connect(options);
  if (options.publish && !connection.pull.open) return { kind: "closed" };
  await options.onStart?.(connection.pull);
  return withSession(options, connection, (session) => run(session, options));
}

async function run(session: Session, options: PullReviewOptions): Promise<PullReview> {
  const { client, pull, settings } = session;
  const unprivileged = options.isUnprivileged?.(pull) ?? false;
  const { request, ports, missingKey } = await engineInput(session, options, false);
  if (missingKey && !unprivileged) throw new DemurError(missingKey);

  const readHistory = historyReader(client, pull, settings);
  let snapshot: Snapshot | undefined;
  const history = async (): Promise<Snapshot> => {
    snapshot = await readHistory();
    return snapshot;
  };
  const concluded = missingKey
    ? await review(withStrictGate(request), { ...ports, history, models: KEYLESS })
    : await review(request, { ...ports, history });
  snapshot ??= await readHistory();
  const result = noting(concluded, dismissalNotices(snapshot, concluded.findings));

  const passes = (verdict: Verdict): boolean =>
    missingKey && verdict === "incomplete" ? settings.gate.keyless === "pass" : passesGate(verdict, settings);
  const links = linksTo(`${options.host.serverUrl}/${pull.subject.repository}`, pull.head);
  const unpublished: PullReview = {
    kind: "reviewed",
    review: result,
    passed: passes(result.verdict),
    publication: "none",
    warnings: [],
    settings,
    links,
  };
  const superseded = (why: string): PullReview => ({
    ...unpublished,
    review: { ...noting(result, [`${why} during the review, so nothing was posted.`]), verdict: "incomplete" },
    // Letting `incomplete` pass must not turn a blocker into a green check on the old commit.
    passed: unpublished.passed && passes("incomplete"),
  });

  try {
    const moved = whatMoved(pull, await readPull(client, pull.subject));
    if (moved) return superseded(moved);
    if (!options.publish) return unpublished;
    const outcome = await publish(result, { ...session, links, reviews: snapshot.reviews });
    if (outcome.kind === "superseded") return superseded(outcome.why);
    if (outcome.kind === "overtaken") {
      const failure = `${outcome.why}, so this run's result may lack its findings.\nRun again to join them.`;
      const verdict = result.verdict === "approve" ? "incomplete" : result.verdict;
      return { ...unpublished, review: { ...noting(result, [`${outcome.why}.`]), verdict }, passed: false, failure };
    }
    const { kind, url, notices, warnings } = outcome;
    return { ...unpublished, review: noting(result, notices), publication: kind, url, warnings };
  } catch (error) {
    if (!(error instanceof DemurError)) throw error;
    const isExpected = unprivileged && error instanceof GitHubFailure && error.isDenial;
    if (isExpected) return { ...unpublished, review: noting(result, [readOnlyNotice(pull)]) };
    return { ...unpublished, passed: false, failure: error.message };
  }
}

/** In place of the advice to set the key, which nobody can follow here. */
const KEYLESS: Models = {
  kind: "unavailable",
  reason:
    "Runs for forks and Dependabot get no key. Someone with write access can comment /demur to have this reviewed.",
};

/** `gate.keyless` decides this run, so the review must not say that `gate.incomplete` let it pass. */
function withStrictGate(request: ReviewRequest): ReviewRequest {
  const { settings } = request;
  return { ...request, settings: { ...settings, gate: { ...settings.gate, incomplete: "fail" } } };
}

/** A workflow can grant Dependabot's runs more, but not a fork's. */
function readOnlyNotice({ fork }: Pull): string {
  const remedy = fork ? "" : ' To have it posted, add "pull-requests: write" to the workflow\'s permissions.';
  return `This run's token is read-only, so the review was not posted.${remedy}`;
}

function noting(result: Review, notices: readonly string[]): Review {
  return { ...result, notices: [...result.notices, ...notices] };
}
