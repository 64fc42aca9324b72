import { overlaps } from "@demur/scope";
import type { TokenAllowance } from "../budget/token-allowance.js";
import { fitGuidelines, type Guidelines } from "../change/guidelines.js";
import type { Part } from "../change/unread-parts.js";
import { guidelinesBlock, paragraphs, pullRequestBlock } from "../excerpts/prompt-blocks.js";
import type { Section } from "../excerpts/sections.js";
import { takeWithin } from "../excerpts/take-within.js";
import type { BlockingRule } from "../findings/blocking.js";
import { MODEL_SOURCE } from "../findings/sighting.js";
import { isRecheckable, type Tracked } from "../findings/tracked.js";
import { grouped } from "../grouped.js";
import type { Notice } from "../notices.js";
import type { Masker } from "../secrets/masker.js";
import { issuesBlock } from "./closed-issues.js";
import { languageRemark } from "./language-remark.js";
import { type LanguageVersions, versionsBlock } from "./language-versions.js";
import type { MovedCode } from "./moved-code.js";
import type { OtherFiles } from "./other-files.js";
import { DELTA_REMARK, knownBlock, knownLine, otherFilesBlock } from "./review/prompt.js";

interface BriefingFacts {
  blocks: BlockingRule;
  guidelines: Guidelines;
  title: string;
  description: string;
  isDelta: boolean;
  today: Date;
  language: string;
  otherFiles: OtherFiles;
  moved: MovedCode;
  versions: LanguageVersions;
  issues: { texts: readonly string[]; notices: readonly Notice[] };
}

/** What a pass is told besides the code, each part within its allowance. */
export class Briefing {
  constructor(
    private readonly facts: BriefingFacts,
    private readonly masker: Masker,
    readonly allowance: TokenAllowance,
    /** By source, the least room that guidelines were cut to. */
    private readonly cut = new Map<string, number>(),
  ) {}

  /** The same briefing, for a pass that has another allowance. */
  within(allowance: TokenAllowance): Briefing {
    return new Briefing(this.facts, this.masker, allowance, this.cut);
  }

  get notices(): Notice[] {
    const cuts = [...this.cut].map(([source, maxBytes]): Notice => ({ kind: "guideline-cut", source, maxBytes }));
    return [...this.facts.guidelines.notices, ...this.facts.issues.notices, ...cuts];
  }

  /** What every kind of pass is told. Without the date, a model takes recent dates and versions for mistakes. */
  preamble(paths: readonly string[]): string {
    const masked = this.facts.guidelines
      .applyingTo(paths)
      .map((each) => ({ ...each, text: this.masker.mask(each.text) }));
    const maxBytes = this.allowance.guidelines;
    const { kept, cut } = fitGuidelines(masked, maxBytes);
    for (const source of cut) this.cut.set(source, Math.min(maxBytes, this.cut.get(source) ?? maxBytes));
    const { today, language } = this.facts;
    return paragraphs(`Today is ${today.toISOString().slice(0, 10)}.`, languageRemark(language), guidelinesBlock(kept));
  }

  /** The part that most passes share, so it goes first, where a provider's cache can serve it. */
  opening(paths: readonly string[]): string {
    const { title, description, isDelta } = this.facts;
    return paragraphs(
      this.preamble(paths),
      pullRequestBlock(this.masker.mask(title), this.masker.mask(description), this.allowance.description),
      this.#issues(),
      isDelta && DELTA_REMARK,
    );
  }

  #issues(): string | undefined {
    const { title, description, issues } = this.facts;
    const { intent, description: most, otherFiles } = this.allowance;
    // After a refusal a pass is told nothing from elsewhere, or one issue's text could leave every file unread.
    if (otherFiles === 0) return undefined;
    const left = Math.min(most, intent - Math.min(most, Buffer.byteLength(title + description)));
    return issuesBlock(
      issues.texts.map((text) => this.masker.mask(text)),
      left,
    );
  }

  /** What the code shown does not say of itself: its language's version, and which of it only moved. Often empty. */
  background(shown: readonly Part[]): string {
    // Both come from other files, so a pass that is told nothing of those is not told these.
    const { otherFiles } = this.allowance;
    const paths = shown.map(({ path }) => path);
    return paragraphs(
      versionsBlock(this.facts.versions, paths, otherFiles / 4),
      this.facts.moved.block(shown, otherFiles),
    );
  }

  /** The files of the pull request besides `shown`. */
  otherFiles(shown: readonly string[]): string | undefined {
    const { lines, unlisted } = this.facts.otherFiles.besides(shown, this.allowance.otherFiles);
    return otherFilesBlock(lines, unlisted);
  }

  /**
   * The findings that the code shown may bear on, which are the open ones and the fixed blockers of all files, and those
   * that it might repeat. Blockers come first, and among equals those within the lines shown.
   */
  known(sections: readonly Section[], earlier: readonly Tracked[]): string | undefined {
    const { blocks } = this.facts;
    const byPath = grouped(sections, ({ path }) => path);
    const known = earlier.flatMap((each) => {
      const { finding, was, event, thread, lines } = each;
      const isFixed = staysFixed(each);
      const isHere = [finding, ...(finding.also ?? [])].some(({ path }) => byPath.has(path));
      const mayRepeat = isHere && event !== "left-change" && (!isFixed || lines === "intact");
      if (!mayRepeat && !this.#mayBeNamed(each)) return [];
      const dismissal = was.kind !== "fixed" && thread.kind === "resolved" ? thread : undefined;
      const standing = isFixed ? "fixed" : dismissal ? "dismissed" : "open";
      const isShown = byPath.get(finding.path)?.some((section) => overlaps(section, finding)) === true;
      const rank = 4 * Number(blocks(finding)) + 2 * Number(!isFixed) + Number(isShown);
      return [
        { finding, standing, rank, dismissalReason: dismissal?.reason && this.masker.mask(dismissal.reason) } as const,
      ];
    });
    known.sort((a, b) => b.rank - a.rank);
    return knownBlock(takeWithin(known, this.allowance.known, (each) => Buffer.byteLength(knownLine(each)) + 1));
  }

  /** The fingerprints of those that a pass may name in `bears_on`. */
  nameable(earlier: readonly Tracked[]): string[] {
    return earlier.filter((each) => this.#mayBeNamed(each)).map(({ finding }) => finding.fingerprint);
  }

  #mayBeNamed(tracked: Tracked): boolean {
    const { finding } = tracked;
    return (
      finding.source === MODEL_SOURCE && isRecheckable(tracked) && (!staysFixed(tracked) || this.facts.blocks(finding))
    );
  }
}

function staysFixed({ was, event }: Tracked): boolean {
  return was.kind === "fixed" && event !== "put-back";
}
