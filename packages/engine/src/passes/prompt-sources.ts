import { createResolver } from "@demur/retrieval";
import { allowanceFor, LEAST_WINDOW, type TokenAllowance } from "../budget/token-allowance.js";
import type { CallSources } from "../calls/request.js";
import { RetrievalSession } from "../calls/retrieval-session.js";
import { retrievalTree } from "../change/disclosure.js";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { Change } from "../change/read-change.js";
import type { Ports } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import type { Settings } from "../settings/schema.js";
import { type Briefing, type BriefingExtras, openBriefing } from "./briefing.js";

/** What prompts are written from. */
export interface PromptSources extends MaskedFiles, CallSources {
  allowance: TokenAllowance;
  briefing: Briefing;
}

/** Prompts are sized for this model. A pass that comes to another with a smaller window is fitted to that then. */
export function readerOf({ profile }: Settings): "deep" | "triage" {
  return profile === "quick" ? "triage" : "deep";
}

export async function openPromptSources(
  request: ReviewRequest,
  ports: Ports,
  window: number,
  change: Change,
  extras: BriefingExtras = {},
): Promise<PromptSources> {
  const { settings, privatePaths } = request;
  const { whole, files, masker } = change;
  // Passes that the window cannot hold fail one by one, so that the checks and the fallback model still have their say.
  const allowance = allowanceFor(Math.max(window, LEAST_WINDOW), settings.limits.max_tokens);
  const briefing = await openBriefing(request, ports, change, extras);
  const tree = retrievalTree(request, ports.repository);
  const resolver = tree && createResolver({ tree, isIgnored: whole.isIgnored, privatePaths });
  const retrieval = resolver && new RetrievalSession(resolver, change, settings.retrieval);
  return { settings, files, masker, allowance, briefing, retrieval };
}
