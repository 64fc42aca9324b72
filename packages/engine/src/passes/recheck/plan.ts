import type { Place } from "@demur/scope";
import { learnSecrets } from "../../change/learn-secrets.js";
import type { Change } from "../../change/read-change.js";
import type { Tracked } from "../../findings/track.js";
import { Trail } from "../../findings/trail.js";
import type { Settings } from "../../settings/schema.js";
import type { Pass } from "../pass.js";
import { paragraphs } from "../prompt-blocks.js";
import type { PromptSources } from "../prompt-sources.js";
import { type Batch, batchesOf } from "./batches.js";
import { type Destination, destinationsOf } from "./destinations.js";
import { windowAround } from "./excerpts.js";
import { RECHECK_INSTRUCTIONS, recheckQuestion } from "./prompt.js";
import { RECHECK_RESULTS, type RecheckResult } from "./reply.js";

/** A finding that is read again. */
export interface Subject extends Tracked {
  destinations: Destination[];
  /** The code that it is to be judged by. */
  windows: Place[];
}

/** It may rule on its own subjects, and no others. */
export interface RecheckPass extends Pass<RecheckResult> {
  subjects: Subject[];
}

/** With the old commit gone, the old line numbers are only a hint of where to look. */
const LINES_AROUND_LOST_PLACE = 200;
const LINES_AROUND_OTHER_CODE = 3;

export async function planRechecks(
  due: readonly Tracked[],
  { whole, scoped }: Pick<Change, "whole" | "scoped">,
  profile: Settings["profile"],
  sources: PromptSources,
): Promise<RecheckPass[]> {
  const { files, allowance, briefing } = sources;
  const change = new Trail(whole.patches, files);
  const subjects = due.map((each): Subject => {
    const { finding, recheck, evidence } = each;
    const destinations = recheck === "lines" ? destinationsOf(each, change, files) : [];
    const edits = (evidence?.changed ?? []).map(({ path, line }) => ({ path, start: line, end: line }));
    const others = [...destinations, ...edits]
      .filter(({ path }) => whole.skipRule(path) === undefined)
      .map((place) => windowAround(place, sources, LINES_AROUND_OTHER_CODE));
    const own = windowAround(finding, sources, evidence?.isPlaceLost ? LINES_AROUND_LOST_PLACE : undefined);
    return { ...each, destinations, windows: distinct([own, ...others]) };
  });

  const batches: Batch<Subject>[] = [];
  // Findings that were raised together are shown the same diff.
  for (const trail of new Set(subjects.flatMap(({ evidence }) => evidence?.trail ?? []))) {
    const group = subjects.filter(({ evidence }) => evidence?.trail === trail);
    const pushed = [...scoped.readable.keys()].flatMap((path) => trail.patchAt(path) ?? []);
    // Lines that were moved and edited out of sight may be in any file of the change.
    const earlier = group.some(({ evidence }) => evidence?.isPlaceLost) ? [...whole.readable.values()] : [];
    const pushedPaths = new Set(pushed.map(({ path }) => path));
    const rest = [...pushed, ...earlier.filter(({ path, after }) => after && !pushedPaths.has(path))];
    for (const path of new Set([...group.flatMap(({ windows }) => windows), ...rest].map((each) => each.path))) {
      await learnSecrets(trail.patchAt(path) ?? { path, hunks: [] }, sources);
    }
    batches.push(
      ...batchesOf(group, rest, { trail, isIgnored: whole.isIgnored, maxBytes: allowance.cluster }, sources),
    );
  }

  return batches.map(({ subjects, sections }) => {
    const paths = [...new Set(subjects.map(({ finding }) => finding.path))];
    return {
      name: "recheck",
      tier: profile === "quick" ? "triage" : "deep",
      instructions: RECHECK_INSTRUCTIONS,
      shape: RECHECK_RESULTS,
      subjects,
      paths,
      prompt: paragraphs(briefing.preamble(paths), recheckQuestion(subjects, sections)),
    };
  });
}

function distinct(places: readonly Place[]): Place[] {
  return [...new Map(places.map((place) => [`${place.start} ${place.end} ${place.path}`, place])).values()];
}
