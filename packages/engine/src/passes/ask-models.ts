import type { Memory } from "@demur/marker";
import { capOf, highestRaise } from "../budget/cap.js";
import { FULL_CLUSTER_BYTES } from "../budget/token-allowance.js";
import type { Deadline } from "../calls/deadline.js";
import { outcomeNotices } from "../calls/outcome-notices.js";
import { PassRunner } from "../calls/runner.js";
import { listedWindow, Windows } from "../calls/windows.js";
import { showable } from "../change/disclosure.js";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { Change } from "../change/read-change.js";
import { waivedPaths } from "../change/scoped-change.js";
import type { Earlier } from "../earlier.js";
import type { Sighting } from "../findings/sighting.js";
import type { Debt } from "../notices.js";
import type { Ports } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { answerIn, planAnswer } from "./answer/plan.js";
import { openPromptSources, readerOf } from "./prompt-sources.js";
import { debts, type Reading } from "./reading.js";
import { RecheckPlanner } from "./recheck/plan.js";
import { newsOf } from "./review/naming.js";
import { summaryGap } from "./review/summary.js";
import { runPasses } from "./run-passes.js";

/** Asks what this run calls for: nothing, an answer in a thread, or the passes of a review. */
export async function askModels(
  request: ReviewRequest,
  ports: Ports,
  change: Change & MaskedFiles,
  {
    memory,
    earlier: { tracked, diffs },
    checked,
    deadline,
  }: { memory: Memory; earlier: Earlier; checked: Sighting[]; deadline: Deadline },
): Promise<Reading> {
  const { settings } = request;
  const { models } = ports;
  const nothing: Reading = {
    tracked,
    sightings: checked,
    rulings: new Map(),
    owed: new Map(),
    outcomes: [],
    notices: [],
  };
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
  const windows = new Windows(deadline, ports.signal);
  const reader = readerOf(models, settings);
  // Without code to read there may be no call at all, and any that there is gets fitted when it is made.
  const hasCode = !question && change.scoped.readable.size > waived.length;
  const window = hasCode ? await windows.of(reader) : listedWindow(reader);
  const sources = await openPromptSources(request, ports, window, change, { withIssues: hasCode });
  const capUsd = capOf(settings.budget, highestRaise(request.raise, memory.spend.raised)) ?? Number.POSITIVE_INFINITY;
  const { onProgress, signal } = ports;
  const calls = { models, settings, sources, deadline, windows, onProgress, signal };
  const runner = new PassRunner(calls, capUsd - memory.spend.totalUsd);
  const mayShow = showable(request, ports.repository, change);
  if (question) {
    const outcomes = await runner.submit(
      await planAnswer(question, tracked, { whole: change.whole, mayShow }, sources),
    );
    const answer = answerIn(outcomes);
    return { ...owing({ kind: "not-yet-read" }), outcomes, ...answer, notices: outcomeNotices(outcomes, models) };
  }

  const isNews = await newsOf(change.scoped, memory.marker, diffs);
  const rechecker = new RecheckPlanner(request, ports.repository, change, { diffs, memory }, sources);
  const known = { tracked, checked, waived, gap: summaryGap(change, memory.marker), isNews, mayShow };
  const reading = await runPasses(change, known, { settings, models, runner, rechecker }, sources);
  // A window that nobody chose is worth pointing out, as it is easily raised.
  const isCramped = window < listedWindow(reader) && sources.allowance.cluster < FULL_CLUSTER_BYTES;
  if (isCramped) reading.notices.push({ kind: "small-window", model: reader.name, window });
  return reading;
}
