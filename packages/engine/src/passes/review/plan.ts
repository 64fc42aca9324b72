import type { Patch } from "@demur/scope";
import { isTestData } from "../../change/roles.js";
import { type Cluster, clustersOf } from "../../excerpts/clusters.js";
import { nearChanges, rowsOf } from "../../excerpts/rows.js";
import { sectionsOf } from "../../excerpts/sections.js";
import { gatherUnasked, type ShownFile } from "../../excerpts/unasked/gather.js";
import { BROAD, NARROW, widen } from "../../excerpts/widen.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Notice } from "../../notices.js";
import type { Settings } from "../../settings/schema.js";
import type { PromptSources } from "../prompt-sources.js";
import { isVerified } from "../verify/doubts.js";
import { crossExamination } from "./cross-examination.js";
import { pathsOf, type ReviewPass, reviewOf } from "./pass.js";
import { type Lens, REVIEW_INSTRUCTIONS } from "./prompt.js";
import type { SummaryGap } from "./summary.js";

/** The passes that read `patches`, the riskiest first. */
export async function planReviews(
  patches: readonly Patch[],
  earlier: readonly Tracked[],
  { profile, limits, lenses: enabled }: Pick<Settings, "profile" | "limits" | "lenses">,
  sources: PromptSources,
  gap: SummaryGap,
): Promise<{ passes: ReviewPass[]; notices: Notice[] }> {
  const { files, masker, allowance, briefing, retrieval } = sources;

  const widened = widen(patches, files, retrieval ? BROAD : NARROW);
  const shown = new Map<string, ShownFile>();
  const sections = patches.flatMap((patch) => {
    const file = files.get(patch.path);
    const all = rowsOf(patch.hunks, file, widened.get(patch.path) ?? []);
    const rows = isTestData(patch.path) ? nearChanges(all) : all;
    if (retrieval) shown.set(patch.path, { patch, rows });
    return sectionsOf(patch, rows, {
      file,
      masker,
      maxBytes: allowance.cluster,
      remainder: sources.remainders.get(patch.path),
    });
  });
  const clusters = clustersOf(sections, allowance.cluster);
  // Half of what the window has left, so that a round still has room.
  const roomOf = ({ sections, bytes }: Cluster): number => {
    const told = Buffer.byteLength(
      REVIEW_INSTRUCTIONS + briefing.opening(pathsOf(sections)) + briefing.background(sections),
    );
    return (allowance.prompt - bytes - told - allowance.known - allowance.otherFiles) / 2;
  };
  const unasked = retrieval && (await gatherUnasked(clusters, shown, { retrieval, files }, roomOf));
  const names = [...(unasked?.values() ?? [])]
    .flat()
    .flatMap(({ request, excerpts }) => (excerpts[0] ? [request] : []));
  const notices: Notice[] = names.length > 0 ? [{ kind: "attached-unasked", names }] : [];

  const lenses = (Object.keys(enabled) as Lens[]).filter((lens) => enabled[lens]);
  const described = clusters.filter(({ sections }) => pathsOf(sections).some(gap.includes)).slice(0, gap.room);
  const dives = clusters.flatMap((cluster) =>
    (profile === "deep" ? lenses.map((lens) => [lens]) : [lenses]).map((some, index) => ({
      cluster,
      lenses: some,
      describes: index === 0 && described.includes(cluster),
    })),
  );
  const passes = dives.map(({ cluster, lenses, describes }, index) =>
    reviewOf(cluster.sections, {
      ...{ lenses, earlier, briefing, describes },
      tier: profile !== "quick" && index < limits.deep_calls ? "deep" : "triage",
      unasked: unasked?.get(cluster),
      defers: isVerified(profile) && retrieval?.mayAsk,
    }),
  );

  if (profile === "deep" && patches.length > 0) {
    const all = clusters.flatMap(({ sections }) => sections);
    passes.push(crossExamination(patches, all, { lenses, earlier, briefing, files }));
  }
  return { passes, notices };
}
