import type { StoredFinding } from "@demur/marker";
import { namesOf } from "../change/whole-change.js";
import type { Tracked } from "../findings/track.js";
import type { Pass } from "../passes/pass.js";
import { paragraphs } from "../prompts/frame.js";
import { claimOf, claimsBlock, codeBlock, RECHECK_INSTRUCTIONS, VERIFY_INSTRUCTIONS } from "../prompts/rulings.js";
import { RECHECK_RESULTS, type RecheckResult, VERIFY_RESULTS, type VerifyResult } from "../replies/shapes.js";
import type { Run } from "../run.js";
import { type Batch, batchesOf } from "./batches.js";
import type { Bench } from "./bench.js";
import type { Briefing } from "./briefing.js";

/** A pass that rules on findings, and the findings that it is given. */
export interface RulingPass<Item> {
  pass: Pass<Item>;
  findings: StoredFinding[];
}

export async function planRechecks(
  edited: readonly Tracked[],
  run: Run,
  bench: Bench,
): Promise<RulingPass<RecheckResult>[]> {
  const tier = run.request.settings.profile === "quick" ? "triage" : "deep";
  const subjects = edited.map((each) => {
    // A recheck put off to a later run has no patch since the last one.
    const patch = each.patch ?? run.changed.get(each.finding.path);
    // What an ignored file held stays out of prompts, even once the file is deleted or renamed.
    return { ...each, patch: patch && namesOf(patch).some(run.isIgnored) ? { ...patch, hunks: [] } : patch };
  });
  return (await batchesOf(subjects, run, bench, () => true)).map((batch) => ({
    findings: batch.findings,
    pass: { name: "recheck", tier, instructions: RECHECK_INSTRUCTIONS, shape: RECHECK_RESULTS, ...questionOf(batch) },
  }));
}

export async function planVerification(
  findings: readonly StoredFinding[],
  run: Run,
  bench: Bench,
  briefing: Briefing,
): Promise<RulingPass<VerifyResult>[]> {
  const patches = new Map([...run.scoped.readable.map((patch) => [patch.path, patch] as const), ...run.changed]);
  const subjects = findings.map((finding) => ({ finding, patch: patches.get(finding.path) }));
  return (await batchesOf(subjects, run, bench, run.mayShow)).map((batch) => {
    const { paths, prompt } = questionOf(batch);
    return {
      findings: batch.findings,
      pass: {
        name: "verify",
        tier: "deep",
        instructions: VERIFY_INSTRUCTIONS,
        shape: VERIFY_RESULTS,
        paths,
        // The author's description is left out: only code can refute a finding.
        prompt: paragraphs(briefing.guidelines(paths), prompt),
      },
    };
  });
}

function questionOf({ findings, sections }: Batch): { paths: string[]; prompt: string } {
  return {
    paths: [...new Set(findings.map(({ path }) => path))],
    prompt: paragraphs(codeBlock(sections.map(({ text }) => text)), claimsBlock(findings.map(claimOf))),
  };
}
