import { editsOf, type Patch } from "@demur/scope";
import type { Pass } from "../passes/pass.js";
import { pathLabel, visible } from "../prompts/code.js";
import { paragraphs } from "../prompts/frame.js";
import { callersBlock } from "../prompts/retrieval.js";
import {
  CROSS_EXAMINE_TASK,
  changeBlock,
  definitionsBlock,
  type Lens,
  lensesBlock,
  REVIEW_INSTRUCTIONS,
} from "../prompts/review.js";
import { FINDINGS, type ReportedFinding } from "../replies/shapes.js";
import type { Run } from "../run.js";
import { count } from "../wording.js";
import type { Bench } from "./bench.js";
import { type Briefing, takeWithin } from "./briefing.js";
import { callersFor } from "./callers.js";
import { type Cluster, clustersOf } from "./clusters.js";
import { rowsOf } from "./rows.js";
import { sectionsOf } from "./sections.js";
import { widen } from "./widen.js";

type ReviewPass = Pass<ReportedFinding>;

/** The passes that read `patches`, the riskiest first. */
export async function planReviews(
  patches: readonly Patch[],
  run: Run,
  bench: Bench,
  briefing: Briefing,
): Promise<{ passes: ReviewPass[]; notices: string[] }> {
  const { files, masker } = run;
  const { profile, limits, lenses: enabled } = run.request.settings;
  const { room, library, models } = bench;

  const widened = widen(patches, files);
  const sections = patches.flatMap((patch) => {
    const file = files.get(patch.path);
    const rows = rowsOf(patch.hunks, file, widened.get(patch.path) ?? []);
    return sectionsOf(patch, rows, { file, masker, maxBytes: room.cluster });
  });
  const clusters = clustersOf(sections, room.cluster);
  const callers = library && (await callersFor(clusters, patches, library, run));

  const lenses = (Object.keys(enabled) as Lens[]).filter((lens) => enabled[lens]);
  const dives = clusters.flatMap((cluster) =>
    (profile === "deep" ? lenses.map((lens) => [lens]) : [lenses]).map((some) => ({ cluster, lenses: some })),
  );
  const notices: string[] = [];
  const passes = dives.map(({ cluster, lenses }, index): ReviewPass => {
    const paths = [...new Set(cluster.sections.map(({ path }) => path))];
    const code = paragraphs(briefing.opening(paths), changeBlock(cluster.sections), briefing.known(cluster.sections));
    const spare = (room.prompt - Buffer.byteLength(code + REVIEW_INSTRUCTIONS)) / 2;
    const unasked = library?.takeUnasked(callers?.get(cluster) ?? [], spare) ?? [];
    if (unasked.length > 0) {
      notices.push(`Attached unasked, for changed signatures: ${unasked.map(({ request }) => request).join(", ")}.`);
    }
    return {
      name: "review",
      lens: lenses.join(", "),
      paths,
      tier: profile !== "quick" && index < limits.deep_calls ? "deep" : "triage",
      instructions: REVIEW_INSTRUCTIONS,
      prompt: paragraphs(code, callersBlock(unasked), lensesBlock(lenses)),
      shape: FINDINGS,
    };
  });

  const past = passes.length - limits.deep_calls;
  if (profile !== "quick" && past > 0 && models.triage !== models.deep) {
    notices.push(
      `Past limits.deep_calls (${limits.deep_calls}), the least risky ${count(past, "review")} went to the triage model, ${models.triage.name}.`,
    );
  }
  if (profile === "deep" && patches.length > 0)
    passes.push(crossExamination(patches, clusters, lenses, run, bench, briefing));
  return { passes, notices };
}

function crossExamination(
  patches: readonly Patch[],
  clusters: readonly Cluster[],
  lenses: readonly Lens[],
  run: Run,
  { room }: Bench,
  briefing: Briefing,
): ReviewPass {
  const definitions = changedDefinitions(patches, run, room.cluster / 2);
  // The parts of a large file fill a cluster each, so a short list takes nothing from their room.
  const excess = Buffer.byteLength(definitions.join("\n")) - room.cluster / 25;
  const spare = room.cluster - (clusters.length > 1 ? Math.max(0, excess) : 0);
  const riskiest = takeWithin(
    clusters.flatMap(({ sections }) => sections),
    spare,
    ({ bytes }) => bytes,
  );
  return {
    name: "cross_examine",
    paths: patches.map(({ path }) => path),
    tier: "deep",
    instructions: REVIEW_INSTRUCTIONS,
    prompt: paragraphs(
      briefing.opening(riskiest.map(({ path }) => path)),
      definitionsBlock(definitions),
      changeBlock(riskiest),
      briefing.known(riskiest),
      CROSS_EXAMINE_TASK,
      lensesBlock(lenses),
    ),
    shape: FINDINGS,
  };
}

/** A line for each file. When they do not all fit, constants give way to functions and types. */
function changedDefinitions(patches: readonly Patch[], run: Run, maxBytes: number): string[] {
  const listed = (withValues: boolean): string[] => {
    const lines = patches.map(({ path, hunks }) => {
      const symbols = new Set(
        editsOf(hunks).flatMap(({ newStart, added }) => touchedSymbols(run, path, newStart, added.length)),
      );
      for (const { kind, parents, name } of withValues ? [] : (run.files.get(path)?.definitions ?? [])) {
        if (kind === "value") symbols.delete([...parents, name].join("."));
      }
      return `${pathLabel(path)}: ${visible([...symbols].join(", "))}`;
    });
    return takeWithin(lines, maxBytes, (line) => Buffer.byteLength(line) + 1);
  };
  const all = listed(true);
  return all.length === patches.length ? all : listed(false);
}

function touchedSymbols({ files }: Run, path: string, start: number, length: number): string[] {
  const file = files.get(path);
  return Array.from({ length: Math.max(1, length) }, (_, offset) => file?.symbolAt(start + offset) ?? "").filter(
    Boolean,
  );
}
