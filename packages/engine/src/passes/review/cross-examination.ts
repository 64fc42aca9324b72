import { qualifiedName } from "@demur/outline";
import { editsOf, type Patch } from "@demur/scope";
import { LEAST_HALVED_BYTES, type TokenAllowance } from "../../budget/token-allowance.js";
import type { HeadFiles } from "../../change/head-files.js";
import { numbersOf } from "../../change/line-ranges.js";
import { pathLabel, pathsOf, visible } from "../../excerpts/notation.js";
import { linesWithin, takeWithin, totalBytes } from "../../excerpts/portions.js";
import { paragraphs, untrusted } from "../../excerpts/prompt-blocks.js";
import type { Section } from "../../excerpts/sections.js";
import { knownBlock } from "./known.js";
import { changeBlock, leaner, type ReviewPass, type ReviewTask } from "./pass.js";
import { CROSS_EXAMINE_TASK, lensesBlock, REVIEW_INSTRUCTIONS } from "./prompt.js";
import { findingsShape } from "./reply.js";

/** One pass over the whole change. `sections` are all of it, the riskiest first. */
export function crossExamination(
  patches: readonly Patch[],
  sections: readonly Section[],
  files: HeadFiles,
  task: ReviewTask,
): ReviewPass {
  const { lenses, known, briefing, allowance, tier } = task;
  const definitions = changedDefinitions(patches, files, allowance.cluster / 2);
  // The parts of a large file fill a cluster each, so a short list takes nothing from their allowance.
  const excess = Buffer.byteLength(definitions.join("\n")) - allowance.cluster / 25;
  const spare = allowance.cluster - (totalBytes(sections) <= allowance.cluster ? 0 : Math.max(0, excess));
  const riskiest = takeWithin(sections, spare, ({ bytes }) => bytes);
  const code = paragraphs(
    `The definitions that the change touches, by file:\n${untrusted("definitions", definitions.join("\n"))}`,
    changeBlock(riskiest, task),
  );
  const paths = patches.map(({ path }) => path);

  const within = (smaller: TokenAllowance): ReviewPass[] => {
    const pieces = riskiest.flatMap((section) => section.cut(smaller.cluster / 2));
    return [crossExamination(patches, pieces, files, { ...task, allowance: smaller })];
  };
  const bytes = Buffer.byteLength(code);
  return {
    name: "cross_examine",
    tier,
    instructions: REVIEW_INSTRUCTIONS,
    prompt: paragraphs(
      briefing.opening(riskiest.length > 0 ? pathsOf(riskiest) : paths, allowance),
      code,
      knownBlock(known, riskiest, allowance.known),
      CROSS_EXAMINE_TASK,
      lensesBlock(lenses),
    ),
    shape: findingsShape(),
    ...{ paths, within, task, shown: riskiest },
    // The reviews find out which files are at fault. Only if it is refused without those is it taken for too long.
    halves: () =>
      task.untold && bytes >= LEAST_HALVED_BYTES ? within({ ...allowance, cluster: Math.floor(bytes / 2) }) : [],
    besides: (refused) => {
      const isAccepted = ({ path }: { path: string }): boolean => !refused.has(path);
      const rest = patches.filter(isAccepted);
      return rest.length > 0 ? [crossExamination(rest, sections.filter(isAccepted), files, leaner(task))] : [];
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
    return linesWithin(lines, maxBytes);
  };
  const all = listed(true);
  return all.length === patches.length ? all : listed(false);
}
