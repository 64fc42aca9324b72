import type { Answer } from "@demur/retrieval";
import { numbersOf } from "../../change/line-ranges.js";
import type { AnsweredLead, FileAt, Offer } from "./offers.js";
import { bytesOf, offersOf } from "./offers.js";

/** For each file, the lines that a pass can already see. */
export type ShownLines = Map<string, Set<number>>;

/** An excerpt of less merit is noise, even where there is room for it. */
const LEAST_MERIT = 0.035;
/** An excerpt that is partly in sight must bring at least this share of new lines, beyond its margins. */
const LEAST_NEW_SHARE = 0.5;
const MARGIN_LINES = 2;

/**
 * The excerpts that tell most for their size, within `maxBytes`, none cut and none already shown. An answer comes back
 * without excerpts when all the uses of an edited definition are in sight, which is worth knowing too.
 */
export function chooseContext(
  found: readonly AnsweredLead[],
  shown: ShownLines,
  fileAt: FileAt,
  maxBytes: number,
): Answer[] {
  const seen: ShownLines = new Map([...shown].map(([path, lines]) => [path, new Set(lines)]));
  const isSeen = ({ path, line }: Offer["excerpt"]): boolean => seen.get(path)?.has(line) ?? false;
  const offers = found
    .flatMap((each) => offersOf(each, isSeen, fileAt))
    .filter(({ merit }) => merit >= LEAST_MERIT)
    .sort((a, b) => b.merit - a.merit);

  const chosen = new Map<Answer, Offer["excerpt"][]>();
  let left = maxBytes;
  for (const { answer, excerpt } of offers) {
    const lines = seen.get(excerpt.path) ?? new Set<number>();
    const all = numbersOf(excerpt);
    const newLines = all.filter((line) => !lines.has(line)).length;
    if (bytesOf(excerpt) > left || (isSeen(excerpt) && newLines - MARGIN_LINES < all.length * LEAST_NEW_SHARE))
      continue;
    left -= bytesOf(excerpt);
    for (const line of all) lines.add(line);
    seen.set(excerpt.path, lines);
    chosen.set(answer, [...(chosen.get(answer) ?? []), excerpt]);
  }

  return found.flatMap(({ lead, answer }): Answer[] => {
    const excerpts = chosen.get(answer) ?? [];
    const more = lead.kind === "symbol" ? 0 : answer.more + answer.excerpts.filter((each) => !isSeen(each)).length;
    const isAllInSight = lead.isEdited && more === 0;
    return excerpts.length > 0 || isAllInSight ? [{ ...answer, status: "attached", excerpts, more }] : [];
  });
}
