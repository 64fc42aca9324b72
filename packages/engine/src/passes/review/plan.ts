import { qualifiedName } from "@demur/outline";
import { editsOf, type Patch } from "@demur/scope";
import type { Pass } from "../../calls/pass.js";
import { unaskedBlock } from "../../calls/retrieval-prompt.js";
import type { HeadFiles } from "../../change/head-files.js";
import { numbersOf } from "../../change/line-ranges.js";
import { type Cluster, clustersOf } from "../../excerpts/clusters.js";
import { pathLabel, visible } from "../../excerpts/notation.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import { rowsOf } from "../../excerpts/rows.js";
import { type Section, sectionsOf } from "../../excerpts/sections.js";
import { takeWithin } from "../../excerpts/take-within.js";
import { gatherUnasked, type ShownFile } from "../../excerpts/unasked/gather.js";
import { BROAD, NARROW, widen } from "../../excerpts/widen.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Notice } from "../../notices.js";
import type { Settings } from "../../settings/schema.js";
import type { PromptSources } from "../prompt-sources.js";
import {
  CROSS_EXAMINE_TASK,
  changeBlock,
  definitionsBlock,
  type Lens,
  lensesBlock,
  REVIEW_INSTRUCTIONS,
} from "./prompt.js";
import { FINDINGS, type ReportedFinding } from "./reply.js";

export interface ReviewPass extends Pass<ReportedFinding> {
  /** The part of the prompt that is code, for `verify` to be given too. */
  code: string;
  shown: readonly Section[];
}

/** The passes that read `patches`, the riskiest first. */
export async function planReviews(
  patches: readonly Patch[],
  earlier: readonly Tracked[],
  { profile, limits, lenses: enabled }: Pick<Settings, "profile" | "limits" | "lenses">,
  sources: PromptSources,
): Promise<{ passes: ReviewPass[]; notices: Notice[] }> {
  const { files, masker, allowance, briefing, retrieval } = sources;

  const widened = widen(patches, files, retrieval ? BROAD : NARROW);
  const shown = new Map<string, ShownFile>();
  const sections = patches.flatMap((patch) => {
    const file = files.get(patch.path);
    const rows = rowsOf(patch.hunks, file, widened.get(patch.path) ?? []);
    shown.set(patch.path, { patch, rows });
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
    const told = Buffer.byteLength(REVIEW_INSTRUCTIONS + briefing.opening(pathsOf(sections)));
    return (allowance.prompt - bytes - told - allowance.known - allowance.otherFiles) / 2;
  };
  const unasked = retrieval && (await gatherUnasked(clusters, shown, { retrieval, files }, roomOf));
  const names = [...(unasked?.values() ?? [])]
    .flat()
    .flatMap(({ request, excerpts }) => (excerpts[0] ? [request] : []));
  const notices: Notice[] = names.length > 0 ? [{ kind: "attached-unasked", names }] : [];

  const lenses = (Object.keys(enabled) as Lens[]).filter((lens) => enabled[lens]);
  const dives = clusters.flatMap((cluster) =>
    (profile === "deep" ? lenses.map((lens) => [lens]) : [lenses]).map((some) => ({ cluster, lenses: some })),
  );
  const passes = dives.map(({ cluster, lenses }, index): ReviewPass => {
    const paths = pathsOf(cluster.sections);
    const code = paragraphs(
      changeBlock(cluster.sections),
      briefing.otherFiles(paths),
      unaskedBlock(unasked?.get(cluster) ?? []),
    );
    return {
      name: "review",
      lens: lenses.join(", "),
      paths,
      parts: cluster.sections,
      tier: profile !== "quick" && index < limits.deep_calls ? "deep" : "triage",
      instructions: REVIEW_INSTRUCTIONS,
      prompt: paragraphs(briefing.opening(paths), code, briefing.known(cluster.sections, earlier), lensesBlock(lenses)),
      shape: FINDINGS,
      code,
      shown: cluster.sections,
    };
  });

  if (profile === "deep" && patches.length > 0)
    passes.push(crossExamination(patches, clusters, lenses, earlier, sources));
  return { passes, notices };
}

function crossExamination(
  patches: readonly Patch[],
  clusters: readonly Cluster[],
  lenses: readonly Lens[],
  earlier: readonly Tracked[],
  { files, allowance, briefing }: PromptSources,
): ReviewPass {
  const definitions = changedDefinitions(patches, files, allowance.cluster / 2);
  // The parts of a large file fill a cluster each, so a short list takes nothing from their allowance.
  const excess = Buffer.byteLength(definitions.join("\n")) - allowance.cluster / 25;
  const spare = allowance.cluster - (clusters.length > 1 ? Math.max(0, excess) : 0);
  const riskiest = takeWithin(
    clusters.flatMap(({ sections }) => sections),
    spare,
    ({ bytes }) => bytes,
  );
  const code = paragraphs(definitionsBlock(definitions), changeBlock(riskiest), briefing.otherFiles(pathsOf(riskiest)));
  const paths = patches.map(({ path }) => path);
  return {
    name: "cross_examine",
    paths,
    tier: "deep",
    instructions: REVIEW_INSTRUCTIONS,
    prompt: paragraphs(
      briefing.opening(riskiest.length > 0 ? pathsOf(riskiest) : paths),
      code,
      briefing.known(riskiest, earlier),
      CROSS_EXAMINE_TASK,
      lensesBlock(lenses),
    ),
    shape: FINDINGS,
    code,
    shown: riskiest,
  };
}

function pathsOf(sections: readonly Section[]): string[] {
  return [...new Set(sections.map(({ path }) => path))];
}

/** A line for each file. When they do not all fit, constants give way to functions and types. */
function changedDefinitions(patches: readonly Patch[], files: HeadFiles, maxBytes: number): string[] {
  const listed = (withValues: boolean): string[] => {
    const lines = patches.map(({ path, hunks }) => {
      const file = files.get(path);
      const edited = editsOf(hunks).flatMap(({ newStart: start, added }) =>
        numbersOf({ start, end: start + Math.max(0, added.length - 1) }),
      );
      const symbols = new Set(edited.flatMap((line) => file?.symbolAt(line) || []));
      for (const definition of withValues ? [] : (file?.definitions ?? [])) {
        if (definition.kind === "value") symbols.delete(qualifiedName(definition));
      }
      return `${pathLabel(path)}: ${visible([...symbols].join(", "))}`;
    });
    return takeWithin(lines, maxBytes, (line) => Buffer.byteLength(line) + 1);
  };
  const all = listed(true);
  return all.length === patches.length ? all : listed(false);
}
