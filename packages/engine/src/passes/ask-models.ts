import type { Memory } from "@demur/marker";
import { capOf, highestRaise } from "../budget/cap.js";
import type { Deadline } from "../calls/deadline.js";
import { outcomeNotices } from "../calls/outcome-notices.js";
import { PassRunner } from "../calls/runner.js";
import { showable } from "../change/disclosure.js";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { Change } from "../change/read-change.js";
import { waivedPaths } from "../change/scoped-change.js";
import type { Earlier } from "../earlier.js";
import type { Sighting } from "../findings/sighting.js";
import type { Debt } from "../notices.js";
import type { Ports } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { planAnswer } from "./answer/plan.js";
import { openPromptSources } from "./prompt-sources.js";
import { debts, type Reading } from "./reading.js";
import { RecheckPlanner } from "./recheck/plan.js";
import { newsOf } from "./review/naming.js";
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

  const sources = await openPromptSources(request, ports, models, change);
  const capUsd = capOf(settings.budget, highestRaise(request.raise, memory.spend.raised)) ?? Number.POSITIVE_INFINITY;
  const limits = { availableUsd: capUsd - memory.spend.totalUsd, settings, deadline };
  const runner = new PassRunner(models, limits, sources, ports);
  if (question) {
    const mayShow = showable(request, ports.repository, change);
    const outcomes = await runner.submit(
      await planAnswer(question, tracked, { whole: change.whole, mayShow }, sources),
    );
    const [answer] = outcomes.flatMap(({ items }) => items);
    return { ...owing({ kind: "not-yet-read" }), outcomes, answer, notices: outcomeNotices(outcomes, models) };
  }

  const waived = waivedPaths(request, memory.marker, change.scoped);
  const isNews = await newsOf(change.scoped, memory.marker, diffs);
  const rechecker = new RecheckPlanner(request, ports.repository, change, { diffs, memory }, sources);
  return runPasses(change, { tracked, checked, waived, isNews }, { settings, models, runner, rechecker }, sources);
}
