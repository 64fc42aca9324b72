import type { StoredFinding } from "@demur/marker";
import type { PathMatcher } from "@demur/scope";
import { LEAST_HALVED_BYTES, type TokenAllowance } from "../../budget/token-allowance.js";
import type { Pass } from "../../calls/pass.js";
import { Diff } from "../../change/diff.js";
import type { Change } from "../../change/read-change.js";
import { bytesOfPlaces, Exhibit, learnSecretsIn } from "../../excerpts/exhibit.js";
import { claimOf, pathsOf, withShortHarm } from "../../excerpts/notation.js";
import { inBatches, inTwo } from "../../excerpts/portions.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import type { Notice } from "../../notices.js";
import type { PromptSources } from "../prompt-sources.js";
import type { Doubt } from "./doubts.js";
import { type ClaimEvidence, EvidenceFinder, evidenceBytesOf } from "./evidence.js";
import { lookUpFor, type Settling } from "./look-up.js";
import { VERIFY_INSTRUCTIONS, verifyQuestion } from "./prompt.js";
import { VERIFY_RESULTS, type VerifyResult } from "./reply.js";

/** It may rule on its own findings, and no others. */
export type VerifyPass = Pass<VerifyResult> & { findings: StoredFinding[] };
type BackedClaim = ClaimEvidence & Pick<Doubt, "finding" | "needsAnswer"> & { settling?: Settling };

const MAX_CLAIMS = 40;
/** Where a pass has named what settles a claim, little else is needed. */
const BESIDE_SETTLING_BYTES = 1_000;
/** Enough of the description to tell what the author meant to do. */
const INTENT_BYTES = 1_000;

/** One pass for all of them, so that it can tell which have one cause. Only what one prompt cannot hold is split off. */
export async function planVerification(
  doubts: readonly Doubt[],
  { whole, scoped, mayShow }: Pick<Change, "whole" | "scoped"> & { mayShow: PathMatcher },
  sources: PromptSources,
): Promise<{ passes: VerifyPass[]; notices: Notice[] }> {
  if (doubts.length === 0) return { passes: [], notices: [] };
  // A file in scope is shown as its pass saw it: since the last review.
  const diff = new Diff([...new Map([...whole.readable, ...scoped.readable]).values()], sources.files);
  const findings = doubts.map(({ finding }) => finding);
  const finder = new EvidenceFinder(diff, mayShow, findings);
  const { settling, notices } = await lookUpFor(doubts, { diff, finder }, sources);
  const claims = doubts.map((doubt) => ({ ...doubt, ...finder.of(doubt), settling: settling.get(doubt) }));
  const places = claims.flatMap(({ own, more, settling }) => [...own, ...more, ...(settling?.places ?? [])]);
  await learnSecretsIn(diff, pathsOf(places), sources);
  return { passes: passesFor(claims, diff, sources), notices };
}

function passesFor(claims: readonly BackedClaim[], diff: Diff, sources: PromptSources): VerifyPass[] {
  const { briefing, allowance } = sources;
  const intent = Math.min(allowance.intent, INTENT_BYTES);
  const brief = claims.map((claim) => withShortHarm(claim, allowance.cluster));
  const bytesOf = ({ finding, own }: BackedClaim): number =>
    Buffer.byteLength(claimOf(finding)) + bytesOfPlaces(diff, own, allowance.recheck);
  return inBatches(brief, allowance.recheck, bytesOf, MAX_CLAIMS).map((batch) => {
    const findings = batch.map(({ finding }) => finding);
    const paths = pathsOf(findings);
    const room = allowance.recheck - Buffer.byteLength(findings.map(claimOf).join("\n"));
    const exhibit = exhibitOf(batch, diff, Math.min(room, allowance.cluster), room);
    const sections = exhibit.sections(sources, allowance.cluster, room);
    const within = (smaller: TokenAllowance): VerifyPass[] =>
      passesFor(batch, diff, { ...sources, allowance: smaller });
    const unanswered = batch.flatMap(({ settling }) => settling?.unanswered ?? []);
    const half = Math.ceil(Math.min(exhibit.bytes, room) / 2);
    return {
      name: "verify",
      tier: "deep",
      instructions: VERIFY_INSTRUCTIONS,
      shape: VERIFY_RESULTS,
      ...{ findings, paths, within },
      prompt: paragraphs(
        briefing.opening(paths, { ...allowance, description: intent, intent }),
        briefing.background(sections, allowance),
        verifyQuestion(findings, sections, unanswered),
      ),
      halves: () => {
        if (batch.length > 1) return inTwo(batch).flatMap((some) => passesFor(some, diff, sources));
        // Other code would be refused on every run, and keep a file owed that is not at fault.
        const bare = batch.map((claim) => ({ ...claim, more: [], settling: undefined }));
        if (exhibitOf(bare, diff, 0, room).bytes < exhibit.bytes) return passesFor(bare, diff, sources);
        return 2 * half < LEAST_HALVED_BYTES ? [] : within({ ...allowance, cluster: half, recheck: half });
      },
    };
  });
}

/** Every claim gets its own lines, and then an equal share of what is left of `usualBytes`. */
function exhibitOf(claims: readonly BackedClaim[], diff: Diff, usualBytes: number, mostBytes: number): Exhibit {
  const exhibit = new Exhibit(diff);
  for (const { own } of claims) if (own[0]) exhibit.pin(own[0]);
  for (const { own } of claims) exhibit.add(own, mostBytes);
  for (const [index, claim] of claims.entries()) {
    const { settling, more } = claim;
    const share = (usualBytes - exhibit.bytes) / (claims.length - index);
    const limit = exhibit.bytes + Math.min(share, evidenceBytesOf(claim));
    const named = exhibit.add(settling?.places ?? [], limit);
    exhibit.add(more, named.length > 0 ? Math.min(limit, exhibit.bytes + BESIDE_SETTLING_BYTES) : limit);
  }
  return exhibit;
}
