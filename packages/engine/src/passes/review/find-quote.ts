import { type SourceText, squash } from "@demur/fingerprint";
import { asQuoted } from "@demur/outline";
import { editsOf, type LineRange, type Patch } from "@demur/scope";
import { linesWithoutData } from "../../excerpts/embedded-rows.js";
import type { Masker } from "../../secrets/masker.js";

export interface Quoted extends LineRange {
  /** "removed" cites what replaced the quoted line, or both sides of the gap that it left. */
  match: "whole" | "part" | "removed";
}

interface QuoteCandidate extends Quoted {
  /** The number that a model would give for it. */
  line: number;
  text: string;
}

/** A shorter fragment turns up in too many lines to outweigh the number given. */
const LEAST_FRAGMENT = 8;
/** How far from a hunk a line can be and still have been in the prompt. */
const NEAR_HUNK = 60;
const FAR_FROM_HUNKS = 1e9;

/** Finds quoted lines in one file, as the model saw it: masked, without embedded data, and with its removed lines. */
export class QuoteFinder {
  readonly #rows: QuoteCandidate[];
  readonly #abridged: boolean[];
  readonly #firstShown: number;
  readonly #remoteness: Int32Array;

  constructor(file: SourceText | undefined, patch: Patch | undefined, masker: Masker) {
    const path = file?.path ?? patch?.path ?? "";
    const seen = (text: string): string => squash(masker.mask(asQuoted(path, text)));
    const present = linesWithoutData(file?.lines ?? []);
    this.#abridged = present.map((text, index) => text !== file?.lines[index]);
    this.#rows = present.map((text, at) => ({
      start: at + 1,
      end: at + 1,
      line: at + 1,
      match: "whole",
      text: seen(text),
    }));
    for (const { oldStart, newStart, removed, added } of editsOf(patch?.hunks ?? [])) {
      for (const [index, text] of linesWithoutData(removed).entries()) {
        // With nothing added, this is the line before the gap. A deleted file is cited by its old lines.
        const start = file ? newStart + Math.min(index, added.length - 1) : oldStart + index;
        const line = file ? newStart : start;
        this.#rows.push({ start, end: Math.max(start, line), line, match: "removed", text: seen(text) });
      }
    }
    this.#firstShown = patch?.hunks[0]?.newStart ?? 1;
    this.#remoteness = remotenessFrom(patch?.hunks ?? []);
  }

  /** Whether embedded data was left out of any of these lines. */
  abridges({ start, end }: LineRange): boolean {
    return this.#abridged.slice(start - 1, end).includes(true);
  }

  /** The place of `quote`'s first line. Among equal lines, `near` decides. */
  find(quote: string, near: number | undefined): Quoted | undefined {
    const first = quote.split("\n").find((line) => line.trim() !== "" && !line.startsWith("```")) ?? "";
    const bare = first.trim().replace(/^`(.*)`$/, "$1");
    const forms = [first, bare, bare.replace(/^(?:\d+ ?[+:| ]|[+-])/, "")].map(squash).filter(Boolean);

    for (const form of forms) {
      const whole = this.#rows.filter(({ text }) => text === form);
      if (whole.length > 0) return this.#best(whole, near);
    }
    for (const form of forms.map((each) => each.replace(/(?:\.\.\.|…)$/, ""))) {
      const holding = this.#rows.filter(
        ({ text, line }) => (form.length >= LEAST_FRAGMENT || line === near) && text.includes(form),
      );
      const best = this.#best(holding, near);
      if (best) return { ...best, match: best.match === "whole" ? "part" : best.match };
    }
    return undefined;
  }

  #best(candidates: readonly QuoteCandidate[], near: number | undefined): Quoted | undefined {
    const target = near ?? this.#firstShown;
    const rank = ({ line }: QuoteCandidate): number =>
      line === near ? 0 : Math.abs(line - target) + (this.#remoteness[line] ?? FAR_FROM_HUNKS);
    return candidates.reduce<QuoteCandidate | undefined>(
      (best, each) => (best && rank(best) <= rank(each) ? best : each),
      undefined,
    );
  }
}

/** By line, what counts against it as the one that was quoted: nothing inside a hunk, and a little near one. */
function remotenessFrom(hunks: Patch["hunks"]): Int32Array {
  const last = hunks.reduce((most, { newStart, lines }) => Math.max(most, newStart + lines.length), 0);
  const remoteness = new Int32Array(last + NEAR_HUNK + 1).fill(FAR_FROM_HUNKS);
  for (const margin of [NEAR_HUNK, 0]) {
    for (const { newStart, lines } of hunks) {
      remoteness.fill(margin, Math.max(0, newStart - margin), newStart + lines.length + margin + 1);
    }
  }
  return remoteness;
}
