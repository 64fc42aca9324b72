// Reading what reviews left on a repository's latest pull requests. It calls no model and writes nothing.
import { type PullSummary, recordOf, type Settings, type Survey, type SurveyedPull, sameName } from "@demur/engine";
import pLimit from "p-limit";
import { asForgeFailure, type Conversation, ForgeFailure, type ForgeReader, type Pull } from "./forge.js";
import { type FindingThread, historyReader, isOurs, lastMarker, repliesOfPeople, untrustedWriters } from "./history.js";
import { saysFixed } from "./marks.js";
import { RequestFailure } from "./request-failure.js";

/** One repository's pull requests on one host. A member that the host refuses throws a `ForgeFailure`. */
export interface ForgeArchive {
  /** `owner/name` */
  repository: string;
  /** What the host calls one: "pull request". */
  noun: string;
  /** The last changed first, a page at a time. It may go back further than `since`, which is in milliseconds. */
  list(since: number): AsyncIterable<ListedPull[]>;
  /** On a host that can answer for several at once: the same pull requests, as groups that take one request each. */
  batch?(pulls: readonly ListedPull[]): PullBatch[];
}

export interface ListedPull {
  summary: PullSummary;
  /** Each call may start from nothing, so that a long list does not hold every conversation. */
  open(): ForgeReader;
}

export interface PullBatch {
  pulls: ListedPull[];
  /** By number. One that it leaves out is asked for by itself. */
  read(trusted: readonly string[]): Promise<Map<number, Conversation>>;
}

export interface SurveyOptions {
  settings: Settings;
  /** Takes the pull requests that were merged or closed since then, and the open ones that changed since. */
  since: Date;
  limit?: number;
  /** Takes only the merged ones, and gives each dismissal by someone with write access its `lesson`. */
  forLearning?: boolean;
  onProgress?: (progress: { read: number; listed: number; noun: string }) => void;
}

/** Someone is waiting, and what was read so far is worth having. */
export const SURVEY_WAIT_MS = 10_000;
const CONCURRENCY = 3;
/** After so many, the fault is not with the pull requests. */
const MAX_FAILURES = 10;

export function summaryOf(
  pull: Pull,
  { name, url, activeAt }: Pick<PullSummary, "name" | "url" | "activeAt">,
): PullSummary {
  const { subject, title, author, head, baseRef, open, merged } = pull;
  return {
    name,
    url,
    activeAt,
    subject,
    title,
    author,
    head,
    baseRef,
    state: open ? "open" : merged ? "merged" : "closed",
  };
}

export async function surveyOn(archive: ForgeArchive, options: SurveyOptions): Promise<Survey> {
  const { settings, since, onProgress } = options;
  const { repository, noun } = archive;
  const { pulls, isLimited, failure } = await listLatest(archive, options);
  const outcomes = new Map<ListedPull, Awaited<ReturnType<typeof readRecord>> | ForgeFailure>();
  const writers = new Map<string, Promise<boolean>>();
  let stop: ForgeFailure | undefined = isRateLimit(failure) ? failure : undefined;
  let failures = 0;

  async function readBatch({ pulls: some, read }: PullBatch): Promise<void> {
    if (stop) return;
    const together = await read(settings.state.trusted).catch(asForgeFailure);
    if (isRateLimit(together)) stop ??= together;
    for (const pull of some) {
      const known = together instanceof ForgeFailure ? undefined : together.get(pull.summary.subject.pull);
      if (stop && !known) continue;
      const outcome = await readRecord(pull, known, writers, options).catch(asForgeFailure);
      if (outcome instanceof ForgeFailure && (isRateLimit(outcome) || ++failures >= MAX_FAILURES)) stop ??= outcome;
      if (!isRateLimit(outcome)) outcomes.set(pull, outcome);
    }
    onProgress?.({ read: outcomes.size, listed: pulls.length, noun });
  }

  onProgress?.({ read: 0, listed: pulls.length, noun });
  const batches = archive.batch?.(pulls) ?? pulls.map((pull) => ({ pulls: [pull], read: async () => new Map() }));
  const inTurn = pLimit(CONCURRENCY);
  await Promise.all(batches.map((batch) => inTurn(readBatch, batch)));

  const limit = isLimited ? options.limit : undefined;
  const survey: Survey = { repository, noun, since: since.getTime(), limit, records: [], failures: [], untrusted: [] };
  const cause = stop ?? failure;
  const advice = cause instanceof RequestFailure ? cause.advice.replaceAll("\n", " ") : "";
  if (cause) survey.stopped = { detail: cause.detail, advice, rest: [] };
  for (const listed of pulls) {
    const [pull, outcome] = [listed.summary, outcomes.get(listed)];
    if (!outcome) survey.stopped?.rest.push(pull);
    else if (outcome instanceof ForgeFailure) survey.failures.push({ pull, detail: outcome.detail });
    else {
      survey.records.push(outcome.record);
      if (outcome.untrusted.length > 0) survey.untrusted.push({ pull, logins: outcome.untrusted });
    }
  }
  return survey;
}

/** It throws only if not even the first page can be read. */
async function listLatest(
  archive: ForgeArchive,
  { since, limit = Number.POSITIVE_INFINITY, forLearning }: SurveyOptions,
): Promise<{ pulls: ListedPull[]; isLimited: boolean; failure?: ForgeFailure }> {
  // One that changes while the pages are read pushes another onto two of them.
  const listed = new Map<number, ListedPull>();
  let failure: ForgeFailure | undefined;
  try {
    for await (const page of archive.list(since.getTime())) {
      for (const pull of page) {
        const { activeAt, state, subject } = pull.summary;
        if (activeAt >= since.getTime() && (state === "merged" || !forLearning)) listed.set(subject.pull, pull);
      }
      if (listed.size > limit) break;
    }
  } catch (error) {
    if (listed.size === 0) throw error;
    failure = asForgeFailure(error);
  }
  return { pulls: [...listed.values()].slice(0, limit), isLimited: listed.size > limit, failure };
}

/** `untrusted` names the other logins that wrote state for it. */
async function readRecord(
  { summary, open }: ListedPull,
  known: Conversation | undefined,
  writers: Map<string, Promise<boolean>>,
  { settings, forLearning }: SurveyOptions,
): Promise<{ record: SurveyedPull; untrusted: string[] }> {
  const { subject } = summary;
  const forge = open();
  const conversation = known ?? (await forge.readConversation(settings.state.trusted));
  const { unreadable } = conversation;
  if (unreadable !== undefined) throw new ForgeFailure(unreadable, unreadable, false);

  const lookUps: Promise<boolean>[] = [];
  const isWriter = (login: string): Promise<boolean> => {
    const lookUp = writers.get(login) ?? forge.isWriter(login);
    writers.set(login, lookUp);
    lookUps.push(lookUp);
    return lookUp;
  };
  // The rule may have changed since, or come from shared settings that this machine lacks.
  const rules = {
    ...settings,
    dismissal: { by: lastMarker(conversation, subject)?.dismissalBy ?? settings.dismissal.by },
  };
  const history = await historyReader({ readConversation: async () => conversation, isWriter }, summary, rules)();
  // A review takes what it cannot look up for "not dismissed". Here that would accuse someone of merging over a blocker.
  await Promise.all(lookUps);

  const reviews = history.reviews.filter((review) => !review.tampered || isOurs(review, subject));
  const fixedThreads = new Set(history.threads.filter(saysFixed).map(({ url }) => url));
  const threads = history.threads.map((thread) => ({ ...thread, reason: reasonIn(thread) }));
  const record = recordOf(summary, { reviews, threads, fixedThreads }, settings);
  for (const { dismissal, url } of forLearning ? record.findings : []) {
    const thread = dismissal && threads.find((each) => each.url === url);
    if (thread) dismissal.lesson = await lessonIn(thread, isWriter);
  }
  return { record, untrusted: untrustedWriters(conversation, subject) };
}

/** All that the person who dismissed it wrote, as a last reply is often "thanks, resolving". Or else what they went by. */
function reasonIn(thread: FindingThread): string | undefined {
  const replies = repliesOfPeople(thread);
  const own = replies.filter(({ login }) => sameName(login, thread.dismissedBy));
  const last = replies.at(-1);
  return own.length > 0
    ? own.map(({ body }) => body).join("\n\n")
    : last && `(no reply; ${last.login} had written) ${last.body}`;
}

/** What writers wrote in a thread that one of them resolved. Often one explains, and another agrees in silence. */
async function lessonIn(thread: FindingThread, isWriter: ForgeReader["isWriter"]): Promise<string | undefined> {
  const replies = repliesOfPeople(thread);
  if (replies.length === 0 || !thread.dismissedBy || !(await isWriter(thread.dismissedBy))) return undefined;
  const said: string[] = [];
  for (const { login, body } of replies) if (await isWriter(login)) said.push(body);
  return said.join("\n\n").trim() || undefined;
}

function isRateLimit(failure: unknown): failure is RequestFailure {
  return failure instanceof RequestFailure && failure.cause.kind === "rate-limited";
}
