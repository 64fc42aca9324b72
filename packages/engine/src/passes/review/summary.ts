import type { Marker, Summary } from "@demur/marker";
import type { Patch, PathMatcher } from "@demur/scope";
import type { Outcome } from "../../calls/pass.js";
import type { Change } from "../../change/read-change.js";
import { owedMatcher } from "../../change/scoped-change.js";
import type { Part } from "../../change/unread-parts.js";
import type { Masker } from "../../secrets/masker.js";
import { shortened } from "../../wording.js";
import type { ReviewPass } from "./pass.js";

const MAX_PARTS = 5;
const LONGEST_PART = 400;

/** What a run may add to the summary: up to `room` parts, each about a cluster that holds one of these files. */
export interface SummaryGap {
  /** It stands if the run describes nothing. Otherwise it is replaced, unless `isAddedTo`. */
  earlier?: Summary;
  isAddedTo?: boolean;
  room: number;
  includes: PathMatcher;
}

/** The code that a pass read, and what it says that this does, if it said. */
export interface Description {
  code: readonly Part[];
  text?: string;
}

/** A run that reads the whole change writes the summary afresh. Any other only describes files that were left owed. */
export function summaryGap({ whole, scoped }: Change, marker: Marker | undefined): SummaryGap {
  const earlier = scoped.scope.kind === "delta" && whole.readable.size > 0 ? marker?.summary : undefined;
  // A delta is the whole change too after a draft or a failure, or once all earlier commits have gone into the base.
  const isReadWhole = ({ path, before }: Patch): boolean =>
    scoped.readable.has(path) && scoped.readable.get(path)?.before?.id === before?.id && !scoped.remainders.has(path);
  if ([...whole.readable.values()].every(isReadWhole)) {
    return { earlier, room: MAX_PARTS, includes: (path) => whole.readable.has(path) };
  }
  if (!marker || !earlier?.partial) return { earlier, room: 0, includes: () => false };
  return { earlier, isAddedTo: true, room: MAX_PARTS - earlier.parts.length, includes: owedMatcher(marker) };
}

/** A pass that failed in a later round describes nothing, as the next run reads its code again. */
export async function descriptionsIn(
  outcomes: readonly (Outcome<unknown> & { pass: ReviewPass })[],
  masker: Masker,
): Promise<Description[]> {
  const descriptions: Description[] = [];
  for (const { pass, replies, failure } of outcomes) {
    const said = pass.describes && !failure ? replies.map(({ summary }) => summary).findLast(isText) : undefined;
    if (said) await masker.learn(said);
    descriptions.push({ code: pass.parts ?? [], text: said && shortened(masker.mask(said), LONGEST_PART) });
  }
  return descriptions;
}

/** The summary after a run at `head`. `paths` are the files of the whole change that are not skipped. */
export function summaryAfter(
  { earlier, isAddedTo, room, includes }: SummaryGap,
  descriptions: readonly Description[],
  head: string,
  paths: readonly string[],
): Summary | undefined {
  const added = [...new Set(descriptions.flatMap(({ text }) => text ?? []))].slice(0, room);
  if (added.length === 0) return earlier;

  const begun = isAddedTo ? earlier : undefined;
  const described = descriptions.flatMap(({ code, text }) => (text && added.includes(text) ? code : []));
  const keyOf = ({ path, start }: Part): string => `${path}:${start}`;
  const [files, parts] = [new Set(described.map(({ path }) => path)), new Set(described.map(keyOf))];
  const partial =
    paths.some((path) => includes(path) && !files.has(path)) ||
    descriptions.some(({ code }) => code.some((part) => includes(part.path) && !parts.has(keyOf(part))));
  return {
    head: begun?.head ?? head,
    parts: [...new Set([...(begun?.parts ?? []), ...added])],
    partial: partial || undefined,
  };
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
