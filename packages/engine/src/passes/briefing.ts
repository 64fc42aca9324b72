import type { TokenAllowance } from "../budget/token-allowance.js";
import { fitGuidelines, type Guidelines, readGuidelines } from "../change/guidelines.js";
import type { Change } from "../change/read-change.js";
import type { Part } from "../change/unread-parts.js";
import { pathsOf } from "../excerpts/notation.js";
import { guidelinesBlock, paragraphs, pullRequestBlock } from "../excerpts/prompt-blocks.js";
import type { Notice } from "../notices.js";
import type { Ports } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { maskedAlone } from "../secrets/masker.js";
import { DEFAULT_LANGUAGE } from "../settings/schema.js";
import { issuesBlock, readIssues } from "./closed-issues.js";
import { readLanguageVersions, versionsBlock } from "./language-versions.js";
import { MovedCode } from "./moved-code.js";
import { otherFilesLister } from "./other-files.js";

/** What a pass is told besides the code, each part within the pass's allowance. */
export interface Briefing {
  guidelines: Guidelines;
  notices(): Notice[];
  /** What every kind of pass is told. Without the date, a model takes recent dates and versions for mistakes. */
  preamble(paths: readonly string[], allowance: TokenAllowance): string;
  /** The part that most passes share, so it goes first, where a provider's cache can serve it. */
  opening(paths: readonly string[], allowance: TokenAllowance): string;
  /** What the code shown does not say of itself: its language's version, and which of it only moved. Often empty. */
  background(shown: readonly Part[], allowance: TokenAllowance): string;
  /** The files of the pull request besides `shown`. */
  otherFiles(shown: readonly string[], allowance: TokenAllowance): string | undefined;
}

const DELTA_REMARK = "Earlier pushes to this change were already reviewed. Below is what is new since.";

export interface BriefingExtras {
  withIssues?: boolean;
  /** Files outside the change whose guidelines are wanted. */
  otherPaths?: readonly string[];
}

export async function openBriefing(
  request: ReviewRequest,
  ports: Ports,
  { whole, scoped, masker }: Change,
  { withIssues = false, otherPaths = [] }: BriefingExtras,
): Promise<Briefing> {
  const { settings, today = new Date(), excluded = [] } = request;
  const title = await maskedAlone(request.title ?? "");
  const description = await maskedAlone(request.description ?? "");
  const guidelines = await readGuidelines(request, ports, { whole, scoped }, otherPaths);
  for (const { text } of guidelines.all) await masker.learn(text);
  const moved = new MovedCode(scoped.readable, whole.readable);
  const versions = await readLanguageVersions([...scoped.readable.keys()], request, ports.repository);
  const issues = await readIssues(withIssues && !request.fork ? ports.issues : undefined);
  /** By source, the least room that guidelines were cut to. */
  const cuts = new Map<string, number>();

  const preamble: Briefing["preamble"] = (paths, { guidelines: maxBytes }) => {
    const masked = guidelines.applyingTo(paths).map((each) => ({ ...each, text: masker.mask(each.text) }));
    const { kept, cut } = fitGuidelines(masked, maxBytes);
    for (const source of cut) cuts.set(source, Math.min(maxBytes, cuts.get(source) ?? maxBytes));
    const date = today.toISOString().slice(0, 10);
    return paragraphs(`Today is ${date}.`, languageRemark(settings.language), guidelinesBlock(kept));
  };
  const roomForIssues = ({ intent, description: most }: TokenAllowance): number =>
    Math.min(most, intent - Math.min(most, Buffer.byteLength(title + description)));

  return {
    guidelines,
    notices: () => [
      ...guidelines.notices,
      ...issues.notices,
      ...[...cuts].map(([source, maxBytes]): Notice => ({ kind: "guideline-cut", source, maxBytes })),
    ],
    preamble,
    opening: (paths, allowance) =>
      paragraphs(
        preamble(paths, allowance),
        pullRequestBlock(masker.mask(title), masker.mask(description), allowance.description),
        // After a refusal a pass is told nothing from elsewhere, or one issue's text could leave every file unread.
        allowance.otherFiles > 0 && issuesBlock(issues.texts.map(masker.mask), roomForIssues(allowance)),
        scoped.scope.kind === "delta" && DELTA_REMARK,
      ),
    // Both come from other files, so a pass that is told nothing of those is not told these.
    background: (shown, { otherFiles }) =>
      paragraphs(versionsBlock(versions, pathsOf(shown), otherFiles / 4), moved.block(shown, otherFiles)),
    otherFiles: otherFilesLister([...whole.patches, ...excluded], whole.readable, scoped.readable),
  };
}

/** Prompts are in English, so a model needs no telling to write it. */
function languageRemark(language: string): string | undefined {
  if (language.toLowerCase() === DEFAULT_LANGUAGE.toLowerCase()) return undefined;
  return `Write all prose that people will read in this language: ${language}. Leave quotes, code, names, paths, ids, \
JSON keys and enum values untranslated. What was said earlier in another language counts as said.`;
}
