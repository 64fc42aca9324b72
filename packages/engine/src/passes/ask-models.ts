import { capOf, highestRaise } from "../budget/cap.js";
import { FULL_CLUSTER_BYTES } from "../budget/token-allowance.js";
import type { Deadline } from "../calls/deadline.js";
import { outcomeNotices } from "../calls/outcome.js";
import { listedWindow } from "../calls/request.js";
import { PassRunner } from "../calls/runner.js";
import { Servers } from "../calls/servers.js";
import { showable } from "../change/disclosure.js";
import type { Change } from "../change/read-change.js";
import { waivedPaths } from "../change/scoped-change.js";
import type { Debt } from "../notices.js";
import type { Ports } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { answerIn, planAnswer } from "./answer/plan.js";
import { openPromptSources, readerOf } from "./prompt-sources.js";
import { debts, type Groundwork, type Reading } from "./reading.js";
import { runPasses } from "./run-passes.js";

/** Asks what this run calls for: nothing, an answer in a thread, or the passes of a review. */
export async function askModels(
  request: ReviewRequest,
  ports: Ports,
  change: Change,
  groundwork: Groundwork,
  deadline: Deadline,
): Promise<Reading> {
  const { settings } = request;
  const { repository, models, onProgress } = ports;
  const { memory, earlier, checked: sightings } = groundwork;
  const { tracked } = earlier;
  const nothing: Reading = { tracked, sightings, rulings: new Map(), owed: new Map(), outcomes: [], notices: [] };
  if (models.kind === "none") return { ...nothing, notices: [{ kind: "no-model" }] };
  const owing = (debt: Debt): Reading => ({
    ...nothing,
    owed: new Map(debts([...change.scoped.readable.keys()], debt)),
  });
  const question = request.refresh?.question;
  if (request.refresh && (!question || models.kind !== "ready")) return owing({ kind: "not-yet-read" });
  if (models.kind === "unavailable") {
    const unread = owing({ kind: "failed", detail: models.reason });
    return { ...unread, notices: unread.owed.size > 0 ? [{ kind: "model-unavailable", reason: models.reason }] : [] };
  }

  const waived = waivedPaths(request, memory.marker, change.scoped);
  const servers = new Servers(deadline);
  const reader = models[readerOf(settings)];
  // Without code to read there may be no call at all, and any that there is gets fitted when it is made.
  const hasCode = !question && change.scoped.readable.size > waived.length;
  const window = hasCode ? await servers.windowOf(reader) : listedWindow(reader);
  const sources = await openPromptSources(request, ports, window, change, { withIssues: hasCode });
  const capUsd = capOf(settings.budget, highestRaise(request.raise, memory.spend.raised)) ?? Number.POSITIVE_INFINITY;
  const runner = new PassRunner({ models, sources, servers, onProgress }, capUsd - memory.spend.totalUsd);
  if (question) {
    const mayShow = showable(request, repository, change);
    const outcomes = await runner.submit(await planAnswer(question, tracked, { ...change, mayShow }, sources));
    const answer = answerIn(outcomes);
    return { ...owing({ kind: "not-yet-read" }), outcomes, ...answer, notices: outcomeNotices(outcomes, models) };
  }

  const reading = await runPasses(request, repository, change, { ...groundwork, waived }, runner, sources);
  // A window that nobody chose is worth pointing out, as it is easily raised.
  const isCramped = window < listedWindow(reader) && sources.allowance.cluster < FULL_CLUSTER_BYTES;
  if (isCramped) reading.notices.push({ kind: "small-window", model: reader.name, window });
  return reading;
}
