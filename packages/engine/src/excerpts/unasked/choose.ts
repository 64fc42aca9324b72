import type { Answer, Excerpt } from "@demur/retrieval";
import type { Patch } from "@demur/scope";
import { numbersOf } from "../../change/line-ranges.js";
import type { Row } from "../rows.js";
import { type AnsweredLead, bytesOf, type FileAt, offersOf } from "./offers.js";

/** A file's patch, and the rows that are shown of it. */
export interface ShownFile {
  patch: Patch;
  rows: Row[];
}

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
  shown: readonly ShownFile[],
  fileAt: FileAt,
  maxBytes: number,
): Answer[] {
  const keyOf = (path: string, line: number): string => `${line} ${path}`;
  const seen = new Set(
    shown.flatMap(({ patch, rows }) => rows.flatMap(({ sign, line }) => (sign === "-" ? [] : keyOf(patch.path, line)))),
  );
  const isSeen = ({ path, line }: Excerpt): boolean => seen.has(keyOf(path, line));
  const offers = found
    .flatMap((each) => offersOf(each, isSeen, fileAt))
    .filter(({ merit }) => merit >= LEAST_MERIT)
    .sort((a, b) => b.merit - a.merit);

  const chosen = new Map<Answer, Excerpt[]>();
  let left = maxBytes;
  for (const { answer, excerpt } of offers) {
    const all = numbersOf(excerpt).map((line) => keyOf(excerpt.path, line));
    const newLines = all.filter((line) => !seen.has(line)).length;
    if (bytesOf(excerpt) > left || (isSeen(excerpt) && newLines - MARGIN_LINES < all.length * LEAST_NEW_SHARE))
      continue;
    left -= bytesOf(excerpt);
    for (const line of all) seen.add(line);
    chosen.set(answer, [...(chosen.get(answer) ?? []), excerpt]);
  }

  return found.flatMap(({ lead, answer }): Answer[] => {
    const excerpts = chosen.get(answer) ?? [];
    const more = lead.kind === "symbol" ? 0 : answer.more + answer.excerpts.filter((each) => !isSeen(each)).length;
    const isAllInSight = lead.isEdited && more === 0;
    return excerpts.length > 0 || isAllInSight ? [{ ...answer, status: "attached", excerpts, more }] : [];
  });
}
