import { normalize } from "node:path/posix";
import { bySeverity } from "@demur/marker";
import { editsOf, type Patch } from "@demur/scope";
import { labelOf, type Outcome } from "../passes/pass.js";
import type { ReportedFinding } from "../replies/shapes.js";
import type { Run } from "../run.js";
import { count, shortened } from "../wording.js";
import { anchorAt } from "./anchor.js";
import { type Quoted, QuoteFinder } from "./find-quote.js";
import { MODEL_SOURCE, type Sighting } from "./sighting.js";

const MAX_FINDINGS = 100;
const LONGEST_MESSAGE = 300;
const LONGEST_HARM = 1_000;
const LONGEST_SUGGESTION = 8_000;

/** Turns what the passes reported into sightings at real lines. A finding is moved, but never lost, for a bad place. */
export async function placeFindings(
  outcomes: readonly Outcome<ReportedFinding>[],
  run: Run,
): Promise<{ sightings: Sighting[]; notices: string[] }> {
  const notices: string[] = [];
  const reports = outcomes.flatMap(({ pass, items }) => {
    const excess = items.length - MAX_FINDINGS;
    if (excess <= 0) return items.map((finding) => ({ finding, shown: pass.paths }));
    notices.push(`${labelOf(pass)}: dropped the least severe ${count(excess, "finding")}, past the limit of 100.`);
    const kept = items.toSorted((a, b) => bySeverity(a.severity, b.severity)).slice(0, MAX_FINDINGS);
    return kept.map((finding) => ({ finding, shown: pass.paths }));
  });

  const named = reports.flatMap(({ finding }) => spellingsOf(finding.path));
  await run.files.load(named.filter((path) => !run.isIgnored(path)));
  for (const { finding } of reports)
    await run.masker.learn([finding.message, finding.harm, finding.suggestion].join("\n"));

  const placer = new Placer(run);
  return { sightings: reports.map(({ finding, shown }) => placer.place(finding, shown)), notices };
}

class Placer {
  readonly #patches: Map<string, Patch>;
  readonly #finders = new Map<string, QuoteFinder>();

  constructor(private readonly run: Run) {
    this.#patches = new Map([...run.changed, ...run.scoped.readable.map((patch) => [patch.path, patch] as const)]);
  }

  place(finding: ReportedFinding, shown: readonly string[]): Sighting {
    const { files, masker } = this.run;
    const { path, quoted, named } = this.#locate(finding, shown);
    const [file, patch] = [files.get(path), this.#patches.get(path)];

    const numbers = [finding.start_line, finding.end_line].filter((line) => line !== undefined);
    const span = numbers.length > 0 ? Math.max(...numbers) - Math.min(...numbers) : 0;
    const given = named && numbers.length > 0 ? Math.min(...numbers) : undefined;
    const fallback = given !== undefined && given <= (file?.lines.length ?? given) ? given : undefined;
    const start = quoted?.start ?? fallback ?? editsOf(patch?.hunks ?? []).at(given ? -1 : 0)?.newStart ?? 1;
    const end = quoted?.match === "removed" ? quoted.end : start + (quoted || fallback ? span : 0);
    const anchor = anchorAt(path, { start: Math.max(1, start), end }, file, patch, this.run.changed.get(path));

    // A suggestion replaces its lines unseen, so it needs both ends to be beyond doubt.
    const exact =
      quoted?.match === "whole" && anchor.start === start && anchor.end === end && (span === 0 || given === start);
    return {
      ...anchor,
      source: MODEL_SOURCE,
      symbol: file?.symbolAt(anchor.start) ?? "",
      severity: finding.severity,
      message: shortened(masker.mask(finding.message), LONGEST_MESSAGE),
      harm: shortened(masker.mask(finding.harm), LONGEST_HARM),
      suggestion: exact ? this.#usable(finding.suggestion) : undefined,
      sameAs: finding.same_as,
      approximate: !quoted && anchor.missing !== "file",
    };
  }

  #locate(finding: ReportedFinding, shown: readonly string[]): { path: string; quoted?: Quoted; named: boolean } {
    const named = this.#resolve(finding.path, shown);
    const quoted = named === undefined ? undefined : this.#finder(named).find(finding.quote, finding.start_line);
    if (named !== undefined && quoted) return { path: named, quoted, named: true };

    for (const path of shown) {
      const elsewhere = this.#finder(path).find(finding.quote, finding.start_line);
      if (elsewhere && (named === undefined || elsewhere.match === "whole"))
        return { path, quoted: elsewhere, named: false };
    }
    return { path: named ?? shown[0] ?? finding.path, named: named !== undefined };
  }

  #resolve(reported: string, shown: readonly string[]): string | undefined {
    const spellings = spellingsOf(reported);
    const fold = (path: string): string => path.normalize().toLowerCase();
    const alike = (path: string): boolean =>
      spellings.some(
        (spelling) =>
          spelling === this.#patches.get(path)?.oldPath ||
          `/${fold(path)}`.endsWith(`/${fold(spelling)}`) ||
          fold(spelling).endsWith(`/${fold(path)}`),
      );
    const [only, another] = shown.filter(alike);
    return (
      spellings.find((path) => this.#patches.has(path)) ??
      spellings.find((path) => this.run.files.get(path)) ??
      (another === undefined ? only : undefined)
    );
  }

  #finder(path: string): QuoteFinder {
    const { files, masker } = this.run;
    const finder = this.#finders.get(path) ?? new QuoteFinder(files.get(path), this.#patches.get(path), masker);
    this.#finders.set(path, finder);
    return finder;
  }

  /** Committing a masked value, or the null that a model spelt out, would break the code. */
  #usable(suggestion: string | undefined): string | undefined {
    if (!suggestion || suggestion.length > LONGEST_SUGGESTION || suggestion.trim() === "null") return undefined;
    return this.run.masker.mask(suggestion).includes("[masked]") ? undefined : suggestion;
  }
}

/** A path as given, then without the decorations that models add. Only ones that could name a tracked file. */
function spellingsOf(reported: string): string[] {
  const plain = normalize(unquoted(reported.trim()).replaceAll("\\", "/")).replace(/^\/+/, "");
  const spellings = [reported, unquoted(reported), plain, plain.replace(/^[ab]\//, "")];
  return [...new Set(spellings)].filter(
    (path) => path.length < 4_096 && !path.includes("\0") && path.split("/").every((part) => !/^\.{0,2}$/.test(part)),
  );
}

function unquoted(path: string): string {
  try {
    return path.startsWith('"') ? String(JSON.parse(path)) : path.replace(/^`(.*)`$/, "$1");
  } catch {
    return path;
  }
}
