// Which code a recheck is shown, and which findings share one.

import type { StoredLead } from "@demur/marker";
import { withoutEmbeddedData } from "@demur/outline";
import type { PathMatcher, Place } from "@demur/scope";
import type { TokenAllowance } from "../../budget/token-allowance.js";
import type { Diff } from "../../change/diff.js";
import { widened } from "../../change/line-ranges.js";
import { bytesOfPlaces, Exhibit, editedPlaces, windowAround } from "../../excerpts/exhibit.js";
import { claimOf } from "../../excerpts/notation.js";
import { GUTTER_BYTES } from "../../excerpts/rows.js";
import { commentsCount } from "../../findings/anchors.js";
import type { EditsSince } from "../../findings/fixes.js";
import type { Tracked } from "../../findings/tracked.js";

export interface Batch {
  subjects: Tracked[];
  exhibit: Exhibit;
}

export interface Showing extends EditsSince {
  mayShow: PathMatcher;
  /** The change's other files, those of this push first. Their edits fill some of the room that is left. */
  others: readonly string[];
  allowance: TokenAllowance;
}

type SizedLead = StoredLead & { bytes: number };

/** A push of no more than this is shown whole to each recheck, and so much of any other. */
export const OTHER_EDITS_BYTES = 12_000;
const MAX_FINDINGS = 40;
const LINES_AROUND_FINDING = 20;
const LINES_AROUND_EDIT = 3;
/** A lead of fewer lines is shown even where it holds no edit: it is where some code seems to have gone. */
const SHORT_LEAD = 40;

/** Findings share a recheck as long as their own lines, and the edits that bear on them, fit together. */
export function batchesOf(subjects: readonly Tracked[], showing: Showing): Batch[] {
  const { diff, allowance } = showing;
  const sized = sizer(showing);
  const groups: { subjects: Tracked[]; leads: Set<SizedLead>; ownBytes: number; leadBytes: number }[] = [];
  for (const subject of subjects) {
    const own = bytesOfPlaces(diff, ownPlaces(subject, showing), allowance.cluster) + claimOf(subject.finding).length;
    const leads = leadsOf(subject).map(sized);
    const addedTo = (known: ReadonlySet<SizedLead>): number =>
      leads.reduce((sum, lead) => sum + (known.has(lead) ? 0 : lead.bytes), 0);
    let group = groups.at(-1);
    const added = group ? addedTo(group.leads) : 0;
    const isFull =
      !group ||
      group.subjects.length === MAX_FINDINGS ||
      group.ownBytes + own > allowance.cluster ||
      (added > own && group.ownBytes + group.leadBytes + added > allowance.recheck);
    if (!group || isFull) {
      group = { subjects: [], leads: new Set(), ownBytes: 0, leadBytes: 0 };
      groups.push(group);
    }
    group.subjects.push(subject);
    group.ownBytes += own;
    group.leadBytes += addedTo(group.leads);
    for (const lead of leads) group.leads.add(lead);
  }
  return groups.map(({ subjects, leads }) => ({ subjects, exhibit: exhibitFor(subjects, [...leads], showing) }));
}

/** Many findings can have one lead. It is measured once, and is then one object for them all. */
function sizer(showing: Showing): (lead: StoredLead) => SizedLead {
  const known = new Map<string, SizedLead>();
  const { diff, allowance } = showing;
  return (lead) => {
    const key = `${lead.lines?.start}-${lead.lines?.end} ${lead.path}`;
    const sized = known.get(key) ?? {
      ...lead,
      bytes: bytesOfPlaces(diff, placesOf(lead, false, showing), allowance.cluster),
    };
    known.set(key, sized);
    return sized;
  };
}

/** What matters most goes in first: the findings' lines, the edits that bear on them, and then what is around those. */
function exhibitFor(subjects: readonly Tracked[], leads: SizedLead[], showing: Showing): Exhibit {
  const { diff, allowance, others } = showing;
  const room = subjects.reduce((left, { finding }) => left - Buffer.byteLength(claimOf(finding)), allowance.recheck);
  const verbatim = subjects.some(({ finding }) => commentsCount(finding));
  const exhibit = new Exhibit(diff);
  const add = (places: Iterable<Place>, more: number): Place[] =>
    exhibit.add(places, Math.min(room, exhibit.bytes + more));

  const cited = subjects
    .flatMap(({ finding }) => [finding, ...(finding.also ?? [])])
    .filter(({ path }) => showing.mayShow(path));
  for (const place of cited) exhibit.pin(place);
  for (const subject of subjects) add(ownPlaces(subject, showing), allowance.cluster);
  leads.sort((a, b) => a.bytes - b.bytes);
  // An edit of its own file only makes a recheck due, so it gets no more room than a review would give it.
  const isOwnFile = ({ path, lines }: StoredLead): boolean =>
    lines?.start === 0 && cited.some((each) => each.path === path);
  for (const lead of leads) add(placesOf(lead, verbatim, showing), isOwnFile(lead) ? allowance.cluster : room);

  const limit = exhibit.bytes + OTHER_EDITS_BYTES;
  for (const lead of leads) {
    for (const place of placesOf(lead, verbatim, showing)) {
      if (exhibit.bytes < limit) add([windowAround(place, diff, 0)], limit - exhibit.bytes);
    }
  }
  let spare = subjects.some(({ isAsked }) => isAsked) ? allowance.cluster : OTHER_EDITS_BYTES;
  const shown = new Set(exhibit.paths);
  for (const path of others.filter((each) => !shown.has(each))) {
    const before = exhibit.bytes;
    // Half of an edit that nobody named would only mislead.
    if (bytesOfPatch(diff, path) <= spare) add(placesOf({ path }, verbatim, showing), room);
    spare -= exhibit.bytes - before;
  }
  return exhibit;
}

/** Its own files come last, as leads that span every line. */
function leadsOf({ finding }: Tracked): StoredLead[] {
  const lines = { start: 0, end: Number.MAX_SAFE_INTEGER };
  return [...(finding.leads ?? []), ...[...(finding.also ?? []), finding].map(({ path }) => ({ path, lines }))];
}

function ownPlaces({ finding, was }: Tracked, { diff, mayShow }: Showing): Place[] {
  const fix = was.kind === "fixed" && was.by ? [windowAround(was.by, diff, LINES_AROUND_EDIT)] : [];
  const cited = [finding, ...(finding.also ?? [])];
  const around = cited.map((place) => windowAround(place, diff, LINES_AROUND_FINDING));
  return [...cited, ...around, ...fix].filter(({ path }) => mayShow(path));
}

function* placesOf({ path, lines }: StoredLead, verbatim: boolean, { diff, mayShow }: Showing): Generator<Place> {
  if (!mayShow(path)) return;
  if (lines && lines.end - lines.start < SHORT_LEAD) yield { path, ...lines };
  for (const place of editedPlaces(diff, path, verbatim, lines)) yield { path, ...widened(place, LINES_AROUND_EDIT) };
}

function bytesOfPatch(diff: Pick<Diff, "patchAt">, path: string): number {
  let bytes = 0;
  for (const { lines } of diff.patchAt(path)?.hunks ?? []) {
    for (const line of lines) bytes += withoutEmbeddedData(line).length + GUTTER_BYTES;
    if (bytes > OTHER_EDITS_BYTES * 8) break;
  }
  return bytes;
}
