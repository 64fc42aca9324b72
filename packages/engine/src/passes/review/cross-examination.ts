import { qualifiedName } from "@demur/outline";
import { editsOf, type Patch } from "@demur/scope";
import { LEAST_HALVED_BYTES, type TokenAllowance } from "../../budget/token-allowance.js";
import type { HeadFiles } from "../../change/head-files.js";
import { numbersOf } from "../../change/line-ranges.js";
import { pathLabel, visible } from "../../excerpts/notation.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import type { Section } from "../../excerpts/sections.js";
import { takeWithin } from "../../excerpts/take-within.js";
import { leaner, pathsOf, type ReviewPass, type ReviewTask } from "./pass.js";
import { CROSS_EXAMINE_TASK, changeBlock, definitionsBlock, lensesBlock, REVIEW_INSTRUCTIONS } from "./prompt.js";
import { findingsShape } from "./reply.js";

/** One pass over the whole change. `sections` are all of it, the riskiest first. */
export function crossExamination(
  patches: readonly Patch[],
  sections: readonly Section[],
  task: ReviewTask & { files: HeadFiles },
): ReviewPass {
  const { lenses, earlier, briefing, files } = task;
  const { allowance } = briefing;
  const definitions = changedDefinitions(patches, files, allowance.cluster / 2);
  // The parts of a large file fill a cluster each, so a short list takes nothing from their allowance.
  const excess = Buffer.byteLength(definitions.join("\n")) - allowance.cluster / 25;
  const isOneCluster = sections.reduce((sum, { bytes }) => sum + bytes, 0) <= allowance.cluster;
  const spare = allowance.cluster - (isOneCluster ? 0 : Math.max(0, excess));
  const riskiest = takeWithin(sections, spare, ({ bytes }) => bytes);
  const code = paragraphs(
    definitionsBlock(definitions),
    changeBlock(riskiest),
    briefing.background(riskiest),
    briefing.otherFiles(pathsOf(riskiest)),
  );
  const paths = patches.map(({ path }) => path);

  const within = (smaller: TokenAllowance): ReviewPass[] => {
    const pieces = riskiest.flatMap((section) => section.cut(smaller.cluster / 2));
    return [crossExamination(patches, pieces, { ...task, briefing: briefing.within(smaller) })];
  };
  const bytes = Buffer.byteLength(code);
  return {
    name: "cross_examine",
    tier: "deep",
    instructions: REVIEW_INSTRUCTIONS,
    prompt: paragraphs(
      briefing.opening(riskiest.length > 0 ? pathsOf(riskiest) : paths),
      code,
      briefing.known(riskiest, earlier),
      CROSS_EXAMINE_TASK,
      lensesBlock(lenses),
    ),
    shape: findingsShape(),
    ...{ paths, within, shown: riskiest, unasked: [], untold: [] },
    // The reviews find out which files are at fault. Only if it is refused without those is it taken for too long.
    halves: () =>
      task.untold && bytes >= LEAST_HALVED_BYTES ? within({ ...allowance, cluster: Math.floor(bytes / 2) }) : [],
    besides: (refused) => {
      const isAccepted = ({ path }: { path: string }): boolean => !refused.has(path);
      const rest = patches.filter(isAccepted);
      const lean = { ...leaner(task, () => false), files };
      return rest.length > 0 ? [crossExamination(rest, sections.filter(isAccepted), lean)] : [];
    },
  };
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
