import { createResolver } from "@demur/retrieval";
import { allowanceFor, LEAST_WINDOW, type TokenAllowance } from "../budget/token-allowance.js";
import type { CallSources } from "../calls/request.js";
import { RetrievalSession } from "../calls/retrieval-session.js";
import { allowlistOf, retrievalTree } from "../change/disclosure.js";
import { type Guidelines, readGuidelines } from "../change/guidelines.js";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { Change } from "../change/read-change.js";
import { blockingRule } from "../findings/blocking.js";
import type { Model, ModelChoice, Ports } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { maskedAlone } from "../secrets/masker.js";
import { Briefing } from "./briefing.js";
import { readIssues } from "./closed-issues.js";
import { readLanguageVersions } from "./language-versions.js";
import { MovedCode } from "./moved-code.js";
import { OtherFiles } from "./other-files.js";

/** What prompts are written from. */
export interface PromptSources extends MaskedFiles, CallSources {
  allowance: TokenAllowance;
  briefing: Briefing;
  guidelines: Guidelines;
  remainders: Change["scoped"]["remainders"];
}

/** Prompts are sized for this model. A pass that comes to another with a smaller window is fitted to that then. */
export function readerOf({ deep, triage }: ModelChoice, { profile }: ReviewRequest["settings"]): Model {
  return profile === "quick" ? triage : deep;
}

export async function openPromptSources(
  request: ReviewRequest,
  ports: Ports,
  window: number,
  { whole, scoped, files, masker }: Change & MaskedFiles,
  { withIssues = false, otherPaths = [] }: { withIssues?: boolean; otherPaths?: readonly string[] } = {},
): Promise<PromptSources> {
  const { settings, privatePaths, today = new Date() } = request;
  const title = await maskedAlone(request.title ?? "");
  const description = await maskedAlone(request.description ?? "");
  // Passes that the window cannot hold fail one by one, so that the checks and the fallback model still have their say.
  const allowance = allowanceFor(Math.max(window, LEAST_WINDOW), settings.limits.max_tokens);

  const guidelines = await readGuidelines(request, ports, { whole, scoped }, otherPaths);
  for (const { text } of guidelines.all) await masker.learn(text);
  const isDelta = scoped.scope.kind === "delta";
  const otherFiles = new OtherFiles([...whole.patches, ...(request.excluded ?? [])], whole.readable, scoped.readable);
  const moved = new MovedCode(scoped.readable, whole.readable);
  const tree = retrievalTree(request, ports.repository);
  const versions = tree
    ? await readLanguageVersions([...scoped.readable.keys()], tree, () => allowlistOf(request, ports.repository))
    : new Map();
  const issues = await readIssues(withIssues && !request.fork ? ports.issues : undefined);
  const briefing = new Briefing(
    {
      blocks: blockingRule(settings),
      guidelines,
      title,
      description,
      isDelta,
      today,
      language: settings.language,
      otherFiles,
      moved,
      versions,
      issues,
    },
    masker,
    allowance,
  );

  const resolver = tree && createResolver({ tree, isIgnored: whole.isIgnored, privatePaths });
  const retrieval = resolver && new RetrievalSession(resolver, { files, masker }, settings.retrieval);
  return { files, masker, allowance, briefing, guidelines, retrieval, remainders: scoped.remainders };
}
