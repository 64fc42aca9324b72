// The code that a claim rests on: its own lines, and whatever it names.
import { basename } from "node:path/posix";
import type { StoredFinding } from "@demur/marker";
import type { Answer } from "@demur/retrieval";
import type { PathMatcher, Place } from "@demur/scope";
import type { Diff } from "../../change/diff.js";
import { numbersOf, widened } from "../../change/line-ranges.js";
import { isTestPath } from "../../change/roles.js";
import { editedPlaces } from "../../excerpts/exhibit.js";
import { isDistinctive } from "../../excerpts/unasked/mentions.js";
import type { Doubt } from "./doubts.js";

export interface ClaimEvidence {
  /** Without these the claim cannot be judged at all. */
  own: Place[];
  /** What its words and lines point to, the most telling first. */
  more: Place[];
}

const LINES_AROUND_CLAIM = 6;
const LINES_AROUND_MENTION = 4;
/** Of a longer definition, only the lines around the claim's names are shown. */
const MODEST_LINES = 40;
/** A name with more definitions or uses than this points nowhere. */
const MOST_PLACES = 6;
const LONGEST_LINE = 400;

/** Beyond its own lines. A blocker stands unless it is disproved, and a doubt blocks only once it is borne out. */
export function evidenceBytesOf({ needsAnswer }: { needsAnswer: boolean }): number {
  return needsAnswer ? 6_000 : 1_500;
}

const WORD = /[A-Za-z_$][\w$]*/g;
/** A plain word is a name where it is written as code: called, quoted, or beside a dot or an arrow. */
const AS_CODE = /(?<![\w$])[\w$]+(?=\(|`|\.\w|::|->)|(?<=[.`]|::|->)[\w$]+/g;

export class EvidenceFinder {
  /** Both are by name, over the whole change. */
  readonly #definitions = new Map<string, Place[]>();
  readonly #edits = new Map<string, Place[]>();

  constructor(
    private readonly diff: Diff,
    private readonly mayShow: PathMatcher,
    claims: readonly StoredFinding[],
  ) {
    const wanted = new Set(claims.flatMap((claim) => [...this.#namesIn(claim)]));
    const file = (index: Map<string, Place[]>, name: string, place: Place): void => {
      if (wanted.has(name)) index.get(name)?.push(place) ?? index.set(name, [place]);
    };
    for (const path of new Set(diff.patches.map((patch) => patch.path).filter(mayShow))) {
      for (const { name, start, end } of diff.files.get(path)?.definitions ?? []) {
        file(this.#definitions, name, { path, start, end });
      }
      for (const { newStart, added, removed } of isTestPath(path) ? [] : diff.editsAt(path)) {
        for (const [offset, text] of [removed.join("\n"), ...added].entries()) {
          const line = newStart + Math.max(0, offset - 1);
          for (const word of new Set(text.match(WORD))) file(this.#edits, word, { path, start: line, end: line });
        }
      }
    }
  }

  of({ finding: claim, unasked, asked }: Doubt): ClaimEvidence {
    const { diff } = this;
    const { path } = claim;
    const said = `${claim.message} ${claim.harm ?? ""}`;
    const names = this.#namesIn(claim);
    const focused = (place: Place): Place[] => this.#focused(place, names);
    const few = (places: Place[] = []): Place[] =>
      places.length <= MOST_PLACES ? places : places.filter((each) => each.path === path).slice(0, MOST_PLACES);
    const isNamed = (text = ""): boolean => names.has(text.match(WORD)?.at(-1) ?? "");
    const named = [...asked, ...unasked].flatMap(({ request, excerpts }) =>
      request.startsWith("symbol:") && isNamed(request)
        ? excerpts
        : excerpts.filter((each) => isNamed(each.within) || said.includes(basename(each.path))),
    );

    // What an edit removed stands at its first line, which may be far above the cited ones.
    const edit = diff.editReaching(path, claim.start);
    const replaced = edit && edit.removed.length > 0 && claim.start < edit.newStart + edit.added.length;
    const namedFiles = diff.patches.filter((each) => each.path !== path && said.includes(basename(each.path)));
    const more = [
      ...(replaced ? [{ path, start: edit.newStart, end: edit.newStart }] : []),
      ...[...names].flatMap((name) => few(this.#definitions.get(name))).flatMap(focused),
      ...named.flatMap(focused),
      ...focused({ path, ...(diff.files.get(path)?.around(claim) ?? claim) }),
      // A pass asks only for what decides a defect.
      ...asked.flatMap(({ excerpts }) => excerpts).flatMap(focused),
      ...[
        ...[...names].filter(isDistinctive).flatMap((name) => few(this.#edits.get(name))),
        ...namedFiles.flatMap((each) => [...editedPlaces(diff, each.path, false)]),
      ].map((place) => ({ ...place, ...widened(place, LINES_AROUND_MENTION) })),
    ];
    const own = [claim, { path, ...widened(claim, LINES_AROUND_CLAIM) }];
    const mayShow = (place: Place): boolean => this.mayShow(place.path);
    return { own: own.filter(mayShow), more: more.filter(mayShow) };
  }

  /** The code that was looked up under one name, and the part of it that matters most to `claim`. */
  inAnswer(claim: StoredFinding, { request, excerpts }: Answer): { gist: Place[]; whole: Place[] } {
    const names = this.#namesIn(claim);
    const isDefinition = request.startsWith("symbol:");
    // Further definitions are mostly namesakes.
    const whole = excerpts.slice(0, isDefinition ? 1 : MOST_PLACES).filter(({ path }) => this.mayShow(path));
    const gist = whole.flatMap((each) => this.#focused(isDefinition ? { ...each, start: each.line } : each, names));
    return { gist, whole };
  }

  /** Those that it speaks of, and then those that its lines use. */
  #namesIn(claim: StoredFinding): Set<string> {
    const cited = this.diff.files.get(claim.path)?.slice(claim).slice(0, MODEST_LINES) ?? [];
    const texts = [claim.message, claim.harm ?? "", ...cited.map((line) => line.slice(0, LONGEST_LINE))];
    return new Set(
      texts.flatMap((text) => [...(text.match(WORD) ?? []).filter(isDistinctive), ...(text.match(AS_CODE) ?? [])]),
    );
  }

  #focused({ path, start, end }: Place, names: ReadonlySet<string>): Place[] {
    if (end - start < MODEST_LINES) return [{ path, start, end }];
    const lines = this.diff.files.get(path)?.lines ?? [];
    const mentions = (line: number): boolean =>
      lines[line - 1]?.match(WORD)?.some((word) => names.has(word) && isDistinctive(word)) === true;
    return numbersOf({ start, end })
      .filter((line) => line === start || mentions(line))
      .map((line) => ({ path, ...widened({ start: line, end: line }, LINES_AROUND_MENTION) }));
  }
}
