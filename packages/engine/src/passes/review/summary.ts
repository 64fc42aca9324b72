import type { Marker, Summary } from "@demur/marker";
import type { Patch, PathMatcher } from "@demur/scope";
import type { Outcome } from "../../calls/outcome.js";
import type { Change } from "../../change/read-change.js";
import { owedMatcher } from "../../change/scoped-change.js";
import type { Part } from "../../change/unread-parts.js";
import type { Masker } from "../../secrets/masker.js";
import { shortened } from "../../wording.js";
import type { ReviewPass } from "./pass.js";

const MAX_PARTS = 5;
const LONGEST_PART = 400;

/** What a run may add to the summary: up to `room` parts, each about a cluster that holds one of these files. */
interface SummaryGap {
  /** What a delta builds on. It stands if the run describes nothing. Otherwise it is replaced, unless `isAddedTo`. */
  earlier?: Summary;
  /** The last summary, which outlasts even a full review if no pass that was asked for a new one answers. */
  fallback?: Summary;
  isAddedTo?: boolean;
  room: number;
  includes: PathMatcher;
}

/** The code that a pass read, and what it says that this does, if it said. */
export interface Description {
  code: readonly Part[];
  /** It was asked what the code does, and its call did not fail. */
  hasAnswered: boolean;
  text?: string;
}

/** A run that reads the whole change writes the summary afresh. Any other only describes files that were left owed. */
export function summaryGap({ whole, scoped }: Change, marker: Marker | undefined): SummaryGap {
  const fallback = whole.readable.size > 0 ? marker?.summary : undefined;
  const earlier = scoped.scope.kind === "delta" ? fallback : undefined;
  // A delta is the whole change too after a draft or a failure, or once all earlier commits have gone into the base.
  const isReadWhole = ({ path, before }: Patch): boolean =>
    scoped.readable.has(path) && scoped.readable.get(path)?.before?.id === before?.id && !scoped.remainders.has(path);
  if ([...whole.readable.values()].every(isReadWhole)) {
    return { earlier, fallback, room: MAX_PARTS, includes: (path) => whole.readable.has(path) };
  }
  if (!marker || !earlier?.partial) return { earlier, fallback, room: 0, includes: () => false };
  return { earlier, fallback, isAddedTo: true, room: MAX_PARTS - earlier.parts.length, includes: owedMatcher(marker) };
}

/** A pass that failed in a later round describes nothing, as the next run reads its code again. */
export async function descriptionsIn(outcomes: readonly Outcome<ReviewPass>[], masker: Masker): Promise<Description[]> {
  const descriptions: Description[] = [];
  for (const { pass, answers, failure } of outcomes) {
    const hasAnswered = Boolean(pass.task.describes) && !failure && answers.length > 0;
    const said = hasAnswered ? answers.map(({ fields }) => fields.summary).findLast(isText) : undefined;
    if (said) await masker.learn(said);
    descriptions.push({
      code: pass.parts ?? [],
      hasAnswered,
      text: said && shortened(masker.mask(said), LONGEST_PART),
    });
  }
  return descriptions;
}

/** The summary after a run at `head`. `paths` are the files of the whole change that are not skipped. */
export function summaryAfter(
  { earlier, fallback, isAddedTo, room, includes }: SummaryGap,
  descriptions: readonly Description[],
  head: string,
  paths: readonly string[],
): Summary | undefined {
  const added = [...new Set(descriptions.flatMap(({ text }) => text ?? []))].slice(0, room);
  if (added.length === 0) return descriptions.some(({ hasAnswered }) => hasAnswered) ? earlier : fallback;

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
