import { setTimeout as sleep } from "node:timers/promises";
import {
  type ClosedIssue,
  DemurError,
  type Exemption,
  excuseOf,
  joinRuns,
  liftsByOtherRules,
  passesClosed,
  type Review,
  review,
  settingsUnder,
  withNotices,
} from "@demur/engine";
import type { Marker } from "@demur/marker";
import { type Assignment, assignmentOf, type Occasion } from "./assignment.js";
import { type Forge, ForgeFailure, type Pull } from "./forge.js";
import { dismissalNotices, historyReader, lastMarker, type Snapshot } from "./history.js";
import { closedIssues } from "./issues.js";
import { type Ending, type JobOptions, outcomeOf, type PullReview } from "./outcome.js";
import { predecessorsOf } from "./predecessors.js";
import { publish } from "./publish.js";
import { whatMoved } from "./pull.js";
import { engineInput, type PullSession, type ReviewChoices, withSession } from "./session.js";
import { exemptionReason, inheritanceNotices, otherRulesFailure, readOnlyNotice } from "./wording.js";

export interface RunOptions extends ReviewChoices, JobOptions, Occasion {
  /** Whether this run is denied secrets and write access by design, as those of forks and Dependabot are. */
  isUnprivileged?: (pull: Pull) => boolean;
  /** Called once the pull request has been read, before anything slow. */
  onStart?: (pull: Pull) => Promise<void>;
}

/** Nothing is reviewed or written. `passed` is whether a job that an event started should be green all the same. */
export interface ClosedPull {
  kind: "closed";
  passed: boolean;
}

/** A host's API can show the previous head for some seconds after a push. */
const CATCH_UP_MS = [500, 1500, 3000];

/** Reviews a pull request as it stands now. One that is closed is left alone when publishing. */
export async function reviewOn(forge: Forge, given: RunOptions): Promise<PullReview | ClosedPull> {
  const options = { ...given, ...forge.job };
  const { commit, signal } = options;
  let pull = await forge.readPull();
  for (const ms of CATCH_UP_MS) {
    if (!commit || pull.head === commit || !pull.open) break;
    await sleep(ms, undefined, { signal });
    pull = await forge.readPull();
  }
  if (options.publish && !pull.open) {
    return { kind: "closed", passed: options.unasked !== undefined && passesClosed({ ...options, ...pull }) };
  }
  await options.onStart?.(pull);
  return withSession(forge, pull, options, async (session) => {
    const read = historyReader(forge, pull, session.settings);
    return outcomeOf(forge, session, await run(forge, session, options, { read, first: await read() }), options);
  });
}

/** Reviews, and publishes if asked to. `first` is the conversation as it stands at the start. */
export async function run(
  forge: Forge,
  session: PullSession,
  options: RunOptions,
  { read, first }: { read(): Promise<Snapshot>; first: Snapshot },
): Promise<Ending> {
  const { pull, settings, remote } = session;
  const unprivileged = options.isUnprivileged?.(pull) ?? false;
  if (options.publish) await forge.checkWriting?.(options);
  const marker = lastMarker(first, pull.subject);
  const predecessors = await predecessorsOf(forge, session, marker);
  const onRecord = { conversation: first, marker, predecessors };
  const { command, skip, record } = await assignmentOf(forge, session, options, onRecord);
  const choices = { ...options, ...command };
  const needsNoKey = skip !== undefined || (options.refresh !== undefined && !options.refresh.question);
  const input = await engineInput(session, choices, needsNoKey);
  // A refresh wants its key only to answer, and the gate must not stay as it was for want of an answer.
  if (input.missingKey && !unprivileged && !options.refresh) throw new DemurError(input.missingKey);

  // A fork's run gets an organisation's variables empty, so it cannot tell whether this one names a model.
  const mayMissModel = unprivileged && pull.fork && options.env.DEMUR_SETTINGS === "";
  const hasModel = input.ports.models.kind !== "none";
  const isKeyless = hasModel ? input.missingKey && unprivileged : mayMissModel;
  // Where the built-in checks are the whole review, there is nothing to be excused from.
  const exemption: Exemption | undefined =
    (hasModel ? skip : undefined) ?? (isKeyless ? { kind: "keyless" } : undefined);
  const request = { ...input.request, subject: pull.subject, settings: settingsUnder(exemption, settings) };
  const reason = exemption && exemptionReason(exemption, forge.dialect);
  const ports = reason ? { ...input.ports, models: { kind: "unavailable" as const, reason } } : input.ports;

  const tracker = forge.issues;
  const issues = tracker && ((): Promise<ClosedIssue[]> => closedIssues(tracker, pull, remote));
  const own = await review({ ...request, predecessors }, { ...ports, issues, history: async () => first });
  // Passes take minutes, in which another run may have posted or a person resolved a thread.
  const snapshot = await read();
  const joined = await joinRuns(own, { before: first, now: snapshot }, request);
  if (unprivileged && pull.fork && marker && liftsByOtherRules(joined, marker, settings)) {
    throw new DemurError(otherRulesFailure(forge.dialect));
  }
  const concluded = recording(joined, record, marker);
  const notices = [
    ...(marker ? [] : inheritanceNotices(concluded.findings)),
    ...dismissalNotices(snapshot, concluded.findings, settings),
  ];
  const ending: Ending = {
    review: { ...withNotices(concluded, notices), excused: exemption && excuseOf(exemption, settings) },
    exemption,
  };

  const superseded = (why: string): Ending => ({
    ...ending,
    review: withNotices(ending.review, [`${why} during the review, so nothing was posted.`]),
    mishap: "superseded",
  });
  const moved = await whatMoved(forge, pull, snapshot);
  if (moved) return superseded(moved);
  if (!options.publish) return ending;

  const page = { ...session, forge, read, style: { ...forge.dialect, links: remote.links, fork: pull.fork } };
  // The reason for a dismissal can come later than the dismissal. Any other reply leaves the review's account as it is.
  const mayGiveReason = options.refresh && concluded.findings.some(({ status }) => status === "dismissed");
  const isCommanded = choices.notices?.length || choices.recheck || choices.waivedBy || choices.raise;
  const remarks = Boolean(skip || mayGiveReason || isCommanded || notices.length);
  try {
    const published = await publish(page, { review: ending.review, snapshot, remarks }, request);
    if (published.kind === "superseded") return superseded(published.why);
    if (published.kind === "overtaken") return { ...ending, review: published.review, mishap: "overtaken" };
    if (input.missingKey && !unprivileged) published.warnings.push(`The reply got no answer. ${input.missingKey}`);
    return { ...ending, review: withNotices(published.review, published.notices), published };
  } catch (error) {
    if (!(error instanceof DemurError)) throw error;
    const isExpected = unprivileged && error instanceof ForgeFailure && error.isDenial;
    if (isExpected)
      return {
        ...ending,
        review: { ...withNotices(ending.review, [readOnlyNotice(pull, forge.dialect)]), readOnly: true },
      };
    return { ...ending, mishap: "failed", failure: error.message };
  }
}

/** Adds to the marker what only the host knows. */
function recording(review: Review, { pushedBy, obeyed }: Assignment["record"], last?: Marker): Review {
  const isNews = pushedBy !== last?.pushedBy || obeyed !== last?.obeyed;
  return { ...review, marker: { ...review.marker, pushedBy, obeyed }, stateChanged: review.stateChanged || isNews };
}
