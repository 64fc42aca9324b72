import { overlaps } from "@demur/scope";
import type { TokenAllowance } from "../budget/token-allowance.js";
import { fitGuidelines, type Guidelines } from "../change/guidelines.js";
import type { Section } from "../excerpts/sections.js";
import { takeWithin } from "../excerpts/take-within.js";
import type { Tracked } from "../findings/track.js";
import type { Notice } from "../notices.js";
import type { Masker } from "../secrets/masker.js";
import type { OtherFiles } from "./other-files.js";
import { guidelinesBlock, paragraphs, pullRequestBlock } from "./prompt-blocks.js";
import { DELTA_REMARK, knownBlock, knownLine, otherFilesBlock } from "./review/prompt.js";

interface Facts {
  guidelines: Guidelines;
  title: string;
  description: string;
  isDelta: boolean;
  today: Date;
  otherFiles: OtherFiles;
}

/** What a pass is told besides the code, each part within its allowance. */
export class Briefing {
  readonly #cut = new Set<string>();

  constructor(
    private readonly facts: Facts,
    private readonly masker: Masker,
    private readonly allowance: TokenAllowance,
  ) {}

  get notices(): Notice[] {
    const maxBytes = this.allowance.guidelines;
    const cuts = [...this.#cut].map((source): Notice => ({ kind: "guideline-cut", source, maxBytes }));
    return [...this.facts.guidelines.notices, ...cuts];
  }

  /** What every kind of pass is told. Without the date, a model takes recent dates and versions for mistakes. */
  preamble(paths: readonly string[]): string {
    const masked = this.facts.guidelines
      .applyingTo(paths)
      .map((each) => ({ ...each, text: this.masker.mask(each.text) }));
    const { kept, cut } = fitGuidelines(masked, this.allowance.guidelines);
    for (const source of cut) this.#cut.add(source);
    return paragraphs(`Today is ${this.facts.today.toISOString().slice(0, 10)}.`, guidelinesBlock(kept));
  }

  /** The part that most passes share, so it goes first, where a provider's cache can serve it. */
  opening(paths: readonly string[]): string {
    const { title, description, isDelta } = this.facts;
    return paragraphs(
      this.preamble(paths),
      pullRequestBlock(this.masker.mask(title), this.masker.mask(description), this.allowance.description),
      isDelta && DELTA_REMARK,
    );
  }

  /** The files of the pull request besides `shown`. */
  otherFiles(shown: readonly string[]): string | undefined {
    const { lines, unlisted } = this.facts.otherFiles.besides(shown, this.allowance.otherFiles);
    return otherFilesBlock(lines, unlisted);
  }

  /** The known findings of these files, those within the lines shown first. */
  known(sections: readonly Section[], earlier: readonly Tracked[]): string | undefined {
    const paths = new Set(sections.map(({ path }) => path));
    const isShown = ({ finding }: Tracked): boolean =>
      sections.some((section) => section.path === finding.path && overlaps(section, finding));
    const known = earlier
      .filter(
        ({ finding, lines }) =>
          paths.has(finding.path) && (finding.state !== "fixed" || lines === "unchanged" || finding.fixedBy),
      )
      .sort((a, b) => Number(isShown(b)) - Number(isShown(a)))
      .map(({ finding, dismissedBy, dismissalReason }) => ({
        finding,
        isDismissed: dismissedBy !== undefined,
        dismissalReason: dismissalReason && this.masker.mask(dismissalReason),
      }));
    return knownBlock(takeWithin(known, this.allowance.known, (each) => Buffer.byteLength(knownLine(each))));
  }
}
