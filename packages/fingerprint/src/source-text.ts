import { createHash } from "node:crypto";
import {
  type Definition,
  enclosingFinder,
  notebookScript,
  outline,
  qualifiedName,
  withoutComments,
} from "@demur/outline";
import { exactLines, NOTEBOOK_AS } from "./exact-lines.js";
import { type Lines, significantLines } from "./line-hash.js";
import { symbolFinder } from "./symbol-finder.js";

/** How much of the code on each side stands in for a definition, where there is none. */
const LINES_WITHOUT_DEFINITION = 20;

/** One version of a text file. Whatever is derived from it is worked out once, when first needed. */
export class SourceText {
  #lines?: string[];
  #uncommented?: string[];
  #significant: { code?: string[]; verbatim?: string[] } = {};
  #digests: { code?: string; verbatim?: string } = {};
  #definitions?: Definition[];
  #byName?: Map<string, Definition>;
  #symbolAt?: (line: number) => string;
  #holderAt?: (line: number) => Definition | undefined;

  /** `otherReadings` are ways in which the same bytes may have been decoded when a stored hash was made. */
  constructor(
    readonly path: string,
    readonly text: string,
    private readonly otherReadings: () => string[] = (): string[] => [],
  ) {}

  get lines(): string[] {
    this.#lines ??= split(this.text);
    return this.#lines;
  }

  get otherLines(): string[][] {
    return this.otherReadings().map(split);
  }

  /** The lines with their comments blanked out. Of a notebook, only its cells' code is left. */
  get uncommented(): string[] {
    if (this.#uncommented) return this.#uncommented;
    const script = notebookScript(this.path, this.text);
    const code = withoutComments(script === undefined ? this.path : NOTEBOOK_AS, script ?? this.text);
    this.#uncommented = code === this.text ? this.lines : split(code);
    return this.#uncommented;
  }

  /** Each line with nothing left that an edit could change without effect. With `verbatim`, comments count. */
  significant(verbatim = false): string[] {
    if (verbatim) this.#significant.verbatim ??= significantLines(this.path, this.lines);
    else this.#significant.code ??= exactLines(this.path, this.uncommented);
    return this.#significant[verbatim ? "verbatim" : "code"] ?? [];
  }

  /** Eight characters that change exactly when the significant text does, wherever its lines break. */
  digest(verbatim = false): string {
    const key = verbatim ? "verbatim" : "code";
    this.#digests[key] ??= createHash("sha256")
      .update(this.significant(verbatim).join(""))
      .digest("base64url")
      .slice(0, 8);
    return this.#digests[key];
  }

  get definitions(): Definition[] {
    this.#definitions ??= outline(this.path, this.text);
    return this.#definitions;
  }

  /** The first definition with this qualified name. */
  definitionOf(symbol: string | undefined): Definition | undefined {
    this.#byName ??= new Map(this.definitions.toReversed().map((each) => [qualifiedName(each), each]));
    return symbol === undefined ? undefined : this.#byName.get(symbol);
  }

  /** Whether there is such a definition. A file that lacks the word is not outlined for it. */
  defines(symbol: string): boolean {
    return this.text.includes(symbol.slice(symbol.lastIndexOf(".") + 1)) && this.definitionOf(symbol) !== undefined;
  }

  symbolAt(line: number): string {
    this.#symbolAt ??= symbolFinder(this.path, this.text, this.definitions);
    return this.#symbolAt(line);
  }

  /** The outermost function around a line. Failing that, the innermost type, or the value that it is part of. */
  holderAt(line: number): Definition | undefined {
    this.#holderAt ??= holderFinder(this.definitions);
    return this.#holderAt(line);
  }

  /** The function or type around some lines, or else the lines near them. */
  around(lines: Lines): Lines {
    const holder = this.holderAt(lines.start);
    const margin = holder && holder.kind !== "value" ? 0 : LINES_WITHOUT_DEFINITION;
    const { start, end } = holder ?? lines;
    return this.clamp({ start: Math.min(start, lines.start - margin), end: Math.max(end, lines.end + margin) });
  }

  /** Those of the file's lines, or of another form of them, that `range` spans. */
  slice({ start, end }: Lines, lines: readonly string[] = this.lines): string[] {
    return lines.slice(start - 1, end);
  }

  clamp({ start, end }: Lines): Lines {
    const within = (line: number): number => Math.max(1, Math.min(line, this.lines.length));
    return { start: within(start), end: within(Math.max(start, end)) };
  }
}

function holderFinder(definitions: readonly Definition[]): (line: number) => Definition | undefined {
  const finderOf = (kind: Definition["kind"]): ((line: number) => Definition | undefined) => {
    let reached = 0;
    const isOutermost = ({ end }: Definition): boolean => {
      const isInside = end <= reached;
      reached = Math.max(reached, end);
      return !isInside;
    };
    return enclosingFinder(definitions.filter((each) => each.kind === kind && (kind === "type" || isOutermost(each))));
  };
  const [functionAt, typeAt, valueAt] = [finderOf("function"), finderOf("type"), finderOf("value")];
  return (line) => functionAt(line) ?? typeAt(line) ?? valueAt(line);
}

/** As git counts lines: at line feeds only. */
function split(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
