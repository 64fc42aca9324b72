import type { Marker } from "@demur/marker";
import type { Change } from "../../change/read-change.js";
import { isTestData } from "../../change/roles.js";
import { type Cluster, clustersOf } from "../../excerpts/clusters.js";
import { pathsOf } from "../../excerpts/notation.js";
import { nearChanges, rowsOf } from "../../excerpts/rows.js";
import { sectionsOf } from "../../excerpts/sections.js";
import type { ShownFile } from "../../excerpts/unasked/choose.js";
import { gatherUnasked } from "../../excerpts/unasked/gather.js";
import { BROAD, NARROW, widen } from "../../excerpts/widen.js";
import { blockingRule } from "../../findings/blocking.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Notice } from "../../notices.js";
import type { ModelChoice } from "../../ports.js";
import { type PromptSources, readerOf } from "../prompt-sources.js";
import { isVerified } from "../verify/doubts.js";
import { crossExamination } from "./cross-examination.js";
import { knownOf } from "./known.js";
import { type ReviewPass, type ReviewTask, reviewOf } from "./pass.js";
import { type Lens, REVIEW_INSTRUCTIONS } from "./prompt.js";
import { summaryGap } from "./summary.js";

/** The passes that read what is in scope and not `waived`, the riskiest first. */
export async function planReviews(
  change: Change,
  { marker, tracked, waived }: { marker?: Marker; tracked: readonly Tracked[]; waived: readonly string[] },
  models: ModelChoice,
  { settings, files, masker, allowance, briefing, retrieval }: PromptSources,
): Promise<{ passes: ReviewPass[]; notices: Notice[] }> {
  const { profile, limits } = settings;
  const { readable, remainders } = change.scoped;
  const passedOver = new Set(waived);
  const patches = [...readable.values()].filter(({ path }) => !passedOver.has(path));

  const widened = widen(patches, files, retrieval ? BROAD : NARROW);
  const shown = new Map<string, ShownFile>();
  const sections = patches.flatMap((patch) => {
    const { path } = patch;
    const file = files.get(path);
    const all = rowsOf(patch.hunks, file, widened.get(path) ?? []);
    const rows = isTestData(path) ? nearChanges(all) : all;
    if (retrieval) shown.set(path, { patch, rows });
    return sectionsOf(patch, rows, { file, masker, maxBytes: allowance.cluster, remainder: remainders.get(path) });
  });
  const clusters = clustersOf(sections, allowance.cluster);

  // Half of what the window has left, so that a round still has room.
  const roomOf = ({ sections, bytes }: Cluster): number => {
    const told = briefing.opening(pathsOf(sections), allowance) + briefing.background(sections, allowance);
    const toldBytes = Buffer.byteLength(REVIEW_INSTRUCTIONS + told);
    return (allowance.prompt - bytes - toldBytes - allowance.known - allowance.otherFiles) / 2;
  };
  const unasked = retrieval && (await gatherUnasked(clusters, shown, { retrieval, files }, roomOf));
  const names = [...(unasked?.values() ?? [])].flat().flatMap(({ request, excerpts }) => (excerpts[0] ? request : []));
  const notices: Notice[] = names.length > 0 ? [{ kind: "attached-unasked", names }] : [];

  const blocks = blockingRule(settings);
  const known = tracked.map((each) => knownOf(each, blocks, masker));
  const lenses = (Object.keys(settings.lenses) as Lens[]).filter((lens) => settings.lenses[lens]);
  const task: ReviewTask = { lenses, known, briefing, allowance, tier: readerOf(settings) };
  const gap = summaryGap(change, marker);
  const described = clusters.filter(({ sections }) => pathsOf(sections).some(gap.includes)).slice(0, gap.room);
  const dives = profile === "deep" ? lenses.map((lens) => [lens]) : [lenses];
  const passes = clusters.flatMap((cluster, at) =>
    dives.map((some, index) =>
      reviewOf(cluster.sections, {
        ...task,
        lenses: some,
        tier: at * dives.length + index < limits.deep_calls ? task.tier : "triage",
        unasked: unasked?.get(cluster),
        defers: isVerified(profile) && retrieval?.mayAsk,
        describes: index === 0 && described.includes(cluster),
      }),
    ),
  );
  const past = passes.filter(({ tier }) => tier !== task.tier).length;
  if (past > 0 && models.triage !== models.deep) {
    notices.push({ kind: "past-deep-calls", limit: limits.deep_calls, reviews: past, model: models.triage.name });
  }

  const riskiestFirst = clusters.flatMap(({ sections }) => sections);
  if (profile === "deep" && patches.length > 0) passes.push(crossExamination(patches, riskiestFirst, files, task));
  return { passes, notices };
}
