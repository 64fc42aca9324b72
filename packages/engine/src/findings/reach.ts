import type { StoredFinding } from "@demur/marker";
import { roleOf } from "@demur/retrieval";
import type { LineRange, PathMatcher } from "@demur/scope";
import type { HeadFile, HeadFiles } from "../change/head-files.js";
import { codeOf, hasWord, squash, wordsIn } from "./code-lines.js";
import { MovedLines } from "./moved-lines.js";
import { isInTest, isTestPath } from "./same-code.js";
import {
  callableName,
  definitionsAround,
  enclosingRange,
  isWithin,
  markOf,
  marksIn,
  neighboursOf,
} from "./surroundings.js";
import type { ChangedLine, Trail } from "./trail.js";

/** The changed lines of one definition, or of one stretch outside any. */
interface Site {
  path: string;
  lines: ChangedLine[];
  /** The names of the definitions that it is in. */
  defines: string[];
  /** The words of that definition. */
  mentions: Set<string>;
  /** The lines that were removed from it, without their white space. */
  removed: { code: string; words: Set<string> }[];
  /** Only a pass's `related` brings it within reach. */
  isAside: boolean;
}

/** Around an edit outside any definition, the lines that may show it to be about a call. */
const LINES_AROUND_LOOSE_EDIT = 3;
const MOST_LINES_OF_BLOCK = 60;
const IMPORT = /^\s*(?:import|from|use|using|#\s*include)\b|^\s*export\s*[{*]|\brequire\(/;

/**
 * Tells which of a trail's changed lines could have fixed a finding whose own lines stand. It works back from the edits
 * and never searches the tree, so its cost follows the size of the push.
 */
export class Reach {
  readonly #moved: MovedLines;
  #sites?: Site[];

  constructor(
    private readonly trail: Trail,
    private readonly files: HeadFiles,
    private readonly isReadable: PathMatcher,
  ) {
    this.#moved = new MovedLines(trail, files);
  }

  changesFor(finding: StoredFinding): ChangedLine[] {
    const file = this.files.get(finding.path);
    if (!file) return [];
    const own = enclosingRange(file, finding);
    const { historyLost } = this.trail;
    const changed = historyLost ? unknownNeighbours(finding, file) : this.#editsTiedTo(finding, file, own);
    if (changed.length === 0) return changed;

    // Adding or removing a copy of lines that stand, however it is wrapped, does nothing for the lines themselves.
    const cited = finding.awaitsRecheck ? [] : codeOf(file).slice(finding).map(squash);
    const definition = codeOf(file).slice(own).map(squash);
    const isCopy = (each: ChangedLine): boolean => {
      const code = squash(each.code);
      const isAtHome = each.path === finding.path && isInside(each, own);
      // One of a function's two equal lines can be the fault, as with an unlock that comes too early.
      const hasTwin = isAtHome && definition.includes(code) && !cited.join("").includes(code);
      if (each.sign === "-") return !hasTwin && definition.join("").includes(code);
      if (cited.includes(code) || cited.join("") === code) return true;
      return !isAtHome && definition.includes(code);
    };
    return changed.filter((each) => hasWord(each.code) && !isCopy(each) && (historyLost || !this.#moved.has(each)));
  }

  #editsTiedTo(finding: StoredFinding, file: HeadFile, own: LineRange): ChangedLine[] {
    const cited = codeOf(file).slice(finding);
    const named = wordsIn(cited);
    const movedHere = this.trail.isAdded(finding) ? cited.map(squash) : [];
    const around = definitionsAround(file, finding.start);
    const functions = around.filter(({ kind }) => kind === "function");
    const ownNames = (functions.length > 0 ? functions : around.slice(-1)).map(callableName);
    const related = new Set(finding.related?.map((path) => this.trail.pathNow(path)));
    const namesOwn = (words: Set<string>): boolean => ownNames.some((name) => spells(words, name));
    // The finding's own lines make no caller of the place that they have moved away from.
    const isCaller = ({ mentions, removed }: Site): boolean =>
      namesOwn(mentions) || removed.some(({ code, words }) => namesOwn(words) && !movedHere.includes(code));

    this.#sites ??= this.trail.patches.flatMap(({ path }) => (this.isReadable(path) ? this.#sitesIn(path) : []));
    return this.#sites.flatMap((site) => {
      const { path, lines, defines, isAside } = site;
      const isTied = defines.some((name) => spells(named, name)) || isCaller(site);
      if (related.has(path) || (isTied && !isAside)) return lines;
      return path === finding.path ? lines.filter((each) => isInside(each, own)) : [];
    });
  }

  #sitesIn(path: string): Site[] {
    const file = this.files.get(path);
    const isAside = isTestPath(path) || roleOf(path) === "text";
    const sites = new Map<string, Site>();
    for (const changed of this.trail.changedLines(path)) {
      const around = file ? definitionsAround(file, changed.line) : [];
      // A gap that a definition only follows is not in it.
      const inside = around.filter((definition) => changed.sign === "+" || definition.start < changed.line);
      const holder = inside.find(({ kind }) => kind === "function") ?? inside.at(-1);
      const key = holder ? `${inside.at(-1)?.line}` : `near ${changed.line}`;
      const site: Site = sites.get(key) ?? {
        path,
        lines: [],
        defines: inside.flatMap((definition) => [definition.name, callableName(definition)]),
        mentions: file ? mentionsIn(file, holder, changed.line) : new Set<string>(),
        removed: [],
        isAside: isAside || (file !== undefined && isInTest(file, changed.line)),
      };
      sites.set(key, site);
      site.lines.push(changed);
      if (changed.sign === "-" && !IMPORT.test(changed.code))
        site.removed.push({ code: squash(changed.code), words: wordsIn([changed.code]) });
    }
    return [...sites.values()];
  }
}

/** A name such as `allowed?` or `wipe-dir` is more than one word, or has more than words in it. */
function spells(words: ReadonlySet<string>, name: string): boolean {
  if (words.has(name)) return true;
  const parts = /[-?!]/.test(name) ? [...wordsIn([name])] : [];
  return parts.length > 0 && parts.every((part) => words.has(part));
}

function isInside({ line, sign }: ChangedLine, { start, end }: LineRange): boolean {
  return sign === "+" ? start <= line && line <= end : start <= line && line <= end + 1;
}

/** Leaves out imports and the lines on which names are defined, since neither is a use. */
function mentionsIn(file: HeadFile, holder: LineRange | undefined, line: number): Set<string> {
  const range = holder ?? looseRange(file, line);
  const defined = new Map(
    file.definitions
      .filter((each) => range.start <= each.line && each.line <= range.end)
      .map((each) => [each.line, each.name]),
  );
  const uses = codeOf(file)
    .slice(range)
    .map((code, offset) => (IMPORT.test(code) ? "" : code.replace(defined.get(range.start + offset) ?? "", "")));
  return wordsIn(uses);
}

/** A nameless function, such as a route's handler, is no definition. It shows as one indented block around the line. */
function looseRange(file: HeadFile, line: number): LineRange {
  const { lines } = codeOf(file);
  const edge = (step: number): number => {
    let far = 0;
    while (far < MOST_LINES_OF_BLOCK && /^(?:\s|$)/.test(lines[line + far * step - 1] ?? "end")) far++;
    return line + step * Math.max(far, LINES_AROUND_LOOSE_EDIT);
  };
  return file.clamp({ start: edge(-1), end: edge(1) });
}

/** With the old commit gone, the only lines known to be new are those near the finding that its marks do not list. */
function unknownNeighbours(finding: StoredFinding, file: HeadFile): ChangedLine[] {
  const { path, surroundings } = finding;
  // In another definition every neighbour is unknown, and none need be new.
  if (!surroundings || !isWithin(file, finding.start, surroundings.symbol)) return [];
  const known = new Set(marksIn(surroundings.above + surroundings.below));
  const neighbours = neighboursOf(file, finding);
  return (["above", "below"] as const).flatMap((side) => {
    const lines = neighbours[side].map(
      (line): ChangedLine => ({ path, line, sign: "+", code: codeOf(file).lines[line - 1] ?? "" }),
    );
    // Past the farthest line that is known, a line may only have come into view.
    const farthest = lines.findLastIndex(({ code }) => known.has(markOf(path, code)));
    return lines.slice(0, Math.max(0, farthest)).filter(({ code }) => !known.has(markOf(path, code)));
  });
}
