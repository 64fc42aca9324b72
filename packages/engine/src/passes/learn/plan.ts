import * as z from "zod";
import type { TokenAllowance } from "../../budget/token-allowance.js";
import type { Pass } from "../../calls/pass.js";
import { listOf, namesIn } from "../../calls/reply-shape.js";
import { pathsOf } from "../../excerpts/notation.js";
import { inBatches, inTwo } from "../../excerpts/portions.js";
import { paragraphs, untrusted } from "../../excerpts/prompt-blocks.js";
import { grouped } from "../../grouped.js";
import type { ExplainedDismissal } from "../../learning/dismissals.js";
import { reachOf } from "../../learning/reach.js";
import type { PromptSources } from "../prompt-sources.js";
import { dismissalEntry, LEARN_INSTRUCTIONS } from "./prompt.js";

const texts = z.preprocess(namesIn, z.array(z.string()));
const proposal = z.object({ sources: texts, match: texts, instruction: z.string() });
const shape = listOf("rules", proposal);

export interface LearnPass extends Pass<z.infer<typeof proposal>> {
  /** Its rules may cite no others. */
  dismissals: ExplainedDismissal[];
}

/** The dismissals of one fingerprint. */
type Alike = ExplainedDismissal[];

/** As few passes as hold the dismissals. Those of a folder stay together where they fit, as they may share a cause. */
export function planLearning(
  dismissals: readonly ExplainedDismissal[],
  { briefing, allowance: planned }: Pick<PromptSources, "briefing" | "allowance">,
): LearnPass[] {
  const passOf = (findings: Alike[], allowance: TokenAllowance): LearnPass => {
    const paths = pathsOf(findings.flat().map(({ finding }) => finding));
    const entries = findings.map((alike) => dismissalEntry(alike, allowance.cluster)).join("\n\n");
    return {
      ...{ name: "learn", tier: "deep", instructions: LEARN_INSTRUCTIONS, shape, paths },
      prompt: paragraphs(
        briefing.preamble(paths, allowance),
        `The dismissed findings:\n${untrusted("dismissals", entries)}`,
      ),
      dismissals: findings.flat(),
      within: (smaller) => passesOf(findings, smaller),
      halves: () => inTwo(findings).map((half) => passOf(half, allowance)),
    };
  };
  const passesOf = (findings: Alike[], allowance: TokenAllowance): LearnPass[] =>
    packed(findings, allowance.cluster).map((batch) => passOf(batch, allowance));

  const sorted = dismissals.toSorted((a, b) => Number(folderOf(a) > folderOf(b)) - Number(folderOf(a) < folderOf(b)));
  const findings = groupedBy(sorted, ({ finding }) => finding.fingerprint);
  return passesOf(findings, planned);
}

function packed(findings: readonly Alike[], maxBytes: number): Alike[][] {
  const bytesOf = (some: readonly Alike[]): number =>
    some.reduce((sum, alike) => sum + Buffer.byteLength(dismissalEntry(alike, maxBytes)) + 2, 0);
  const pieces = groupedBy(findings, ([first]) => (first ? folderOf(first) : "")).flatMap((folder) =>
    bytesOf(folder) <= maxBytes ? [folder] : folder.map((alike) => [alike]),
  );
  return inBatches(pieces, maxBytes, bytesOf).map((batch) => batch.flat());
}

function folderOf({ finding }: ExplainedDismissal): string {
  return reachOf(finding.path);
}

function groupedBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  return [...grouped(items, keyOf).values()];
}
