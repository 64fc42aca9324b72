import { overlaps } from "@demur/scope";
import { fitGuidelines } from "../change/guidelines.js";
import type { Tracked } from "../findings/track.js";
import { guidelinesBlock, paragraphs, pullRequestBlock } from "../prompts/frame.js";
import { DELTA_REMARK, knownBlock, knownLine } from "../prompts/review.js";
import type { Run } from "../run.js";
import type { Room } from "./room.js";
import type { Section } from "./sections.js";

/** What a pass is told besides the code, each part within its room. */
export class Briefing {
  readonly #cut = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly room: Room,
    private readonly earlier: readonly Tracked[],
  ) {}

  get notices(): string[] {
    const kilobytes = Math.round(this.room.guidelines / 1000);
    return [...this.#cut].map((source) => `${source} was cut, to keep a pass's guidelines within ${kilobytes} KB.`);
  }

  guidelines(paths: readonly string[]): string | undefined {
    const { guidelines, masker } = this.run;
    const masked = guidelines.applyingTo(paths).map((each) => ({ ...each, text: masker.mask(each.text) }));
    const { kept, cut } = fitGuidelines(masked, this.room.guidelines);
    for (const source of cut) this.#cut.add(source);
    return guidelinesBlock(kept);
  }

  /** The part that most passes share, so it goes first, where a provider's cache can serve it. */
  opening(paths: readonly string[]): string {
    const { request, masker, scoped } = this.run;
    return paragraphs(
      this.guidelines(paths),
      pullRequestBlock(masker.mask(request.title ?? ""), masker.mask(request.description ?? ""), this.room.description),
      scoped.scope.kind === "delta" && DELTA_REMARK,
    );
  }

  /** The known findings of these files, those within the lines shown first. */
  known(sections: readonly Section[]): string | undefined {
    const paths = new Set(sections.map(({ path }) => path));
    const isShown = ({ finding }: Tracked): boolean =>
      sections.some((section) => section.path === finding.path && overlaps(section, finding));
    const lines = this.earlier
      .filter(({ finding, lines }) => paths.has(finding.path) && (finding.state !== "fixed" || lines === "unchanged"))
      .sort((a, b) => Number(isShown(b)) - Number(isShown(a)))
      .map(({ finding, dismissedBy }) => knownLine({ ...finding, state: dismissedBy ? "dismissed" : "open" }));
    return knownBlock(takeWithin(lines, this.room.known, (line) => Buffer.byteLength(line)));
  }
}

/** The items that fit in `maxBytes` together, preferring the earlier. */
export function takeWithin<T>(items: readonly T[], maxBytes: number, bytesOf: (item: T) => number): T[] {
  let left = maxBytes;
  return items.filter((item) => {
    const bytes = bytesOf(item);
    if (bytes > left) return false;
    left -= bytes;
    return true;
  });
}
