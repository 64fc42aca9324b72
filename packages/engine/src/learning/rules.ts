import type { Guidelines } from "../change/guidelines.js";
import { confined } from "./reach.js";
import { holdsRule, type LearntRule, LONGEST_INSTRUCTION, wordsOf } from "./rules-file.js";

/**
 * "unfounded": it cites no dismissal that its pass was shown. "too-wide": it names no path, or one beyond their folders.
 * "unwieldy": it has no words, or too many. "known": the guidelines hold its words.
 */
export interface DroppedRule extends Pick<LearntRule, "match" | "instruction"> {
  why: "unfounded" | "too-wide" | "unwieldy" | "known";
}

/** Parts what a model proposed into the rules that stand and those that do not. Rules in the same words become one. */
export function sifted(
  proposed: readonly LearntRule[],
  guidelines: Pick<Guidelines, "applyingTo">,
): { rules: LearntRule[]; dropped: DroppedRule[] } {
  const rules = new Map<string, LearntRule>();
  const dropped: DroppedRule[] = [];
  for (const rule of proposed) {
    const { instruction, sources } = rule;
    const paths = sources.map(({ finding }) => finding.path);
    const match = rule.match.flatMap((pattern) => confined(pattern, paths) ?? []);
    const words = wordsOf(instruction);
    const drop = (why: DroppedRule["why"]): unknown => dropped.push({ match: rule.match, instruction, why });

    if (sources.length === 0) drop("unfounded");
    else if (match.length === 0 || match.length < rule.match.length) drop("too-wide");
    // Cutting it short could take off what still has to be reported.
    else if (words === "" || instruction.length > LONGEST_INSTRUCTION) drop("unwieldy");
    else if (guidelines.applyingTo(paths).some(({ text }) => holdsRule(text, { match, instruction }))) drop("known");
    else {
      const twin = rules.get(words) ?? { instruction, match: [], sources: [] };
      rules.set(words, { ...twin, match: union(twin.match, match), sources: union(twin.sources, sources) });
    }
  }
  return { rules: [...rules.values()], dropped };
}

function union<T>(some: readonly T[], others: readonly T[]): T[] {
  return [...new Set([...some, ...others])];
}
